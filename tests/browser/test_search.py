"""Search, from a folder: the place where the fewest ways of loading an index work."""

import pytest
from playwright.sync_api import expect

from tests.browser.sample_book import sample_site


@pytest.fixture
def lesson(tmp_path_factory):
    return (sample_site(tmp_path_factory) / "dos.html").as_uri()


def test_what_a_query_finds_first_and_marks(page, lesson):
    page.goto(lesson)
    page.get_by_role("button", name="Buscar").click()
    first, status = page.locator(".search li a").first, page.locator(".search [role=status]")
    for query, address, marked in [
        ("REGRESION", "uno.html", ["Regresión"]),
        ("ano", "uno.html#el-ano-del-modelo", ["año"]),
        ("beta", "uno.html#el-ano-del-modelo", ["β"]),
        ("β", "uno.html#el-ano-del-modelo", ["β"]),
        ("\\beta", "uno.html#el-ano-del-modelo", ["β"]),
        ("coeficientes pendi", "uno.html#el-ano-del-modelo", ["coeficiente", "pendiente"]),
        ("pendeinte", "uno.html#el-ano-del-modelo", ["pendiente"]),
        ("descenso matrices", "dos.html#pasos", ["matrices"]),
        ("parte 17", "larga.html#parte-17", None),
        ("larga", "larga.html", ["Larga"]),
    ]:
        page.get_by_role("searchbox").fill("(zzz[")
        expect(status).to_have_text("No hay resultados para «(zzz[».")
        page.get_by_role("searchbox").fill(query)
        expect(status).not_to_contain_text("zzz")
        assert first.get_attribute("href") == address, query
        assert marked in (None, first.locator("mark").all_text_contents()), query

    page.get_by_role("searchbox").fill("diente")
    expect(status).to_contain_text("No hay resultados")
    page.get_by_role("searchbox").fill("relleno")
    expect(status).to_have_text("Los 30 mejores de 40 resultados")
    page.get_by_role("searchbox").fill("script")
    expect(first).to_contain_text("junto a las matrices y a </script><img src=x>")


def test_search_loads_when_first_used_and_works_by_keyboard(page, lesson):
    scripts = []
    page.on("request", lambda request: request.resource_type == "script" and scripts.append(request.url))
    page.goto(lesson)
    assert len(scripts) == 1

    link = page.locator("a[rel=next]")
    link.focus()
    page.keyboard.press("/")
    page.keyboard.type("a/b")
    expect(page.get_by_role("searchbox")).to_have_value("a/b")
    page.keyboard.press("Escape")
    expect(link).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type("regresion")
    expect(page.locator(".search [role=status]")).to_have_text("2 resultados")
    assert len(scripts) == 3
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#pasos + p > mark")).to_be_focused()


def test_an_index_that_fails_to_load_is_tried_again(page, lesson):
    page.route("**/index-*.js", lambda route: route.fulfill(body=""))
    page.goto(lesson)
    page.keyboard.press("/")
    expect(page.locator(".search [role=status]")).to_contain_text("No se pudo cargar")
    page.unroute_all()
    page.keyboard.type("pendiente")
    expect(page.locator(".search [role=status]")).to_have_text("1 resultado")
