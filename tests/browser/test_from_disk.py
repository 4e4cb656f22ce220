"""The zip and the single file, opened from disk with the network off."""

import os

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.drivers import drive, missing_programs
from tests.export.sample import TITLE, export, extracted


@pytest.fixture(scope="module")
def unzipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("offline")
    return extracted(export(folder, "zip", "book.zip"), folder / "Mis cursos" / "regresión")


def work_the_first_lesson(page):
    expect(page.locator("h1")).to_have_text(TITLE)
    expect(page.locator("[data-widget=double]")).to_have_attribute("data-state", "live")
    page.locator("input[name=x]").press("ArrowRight")
    expect(page.locator("[data-readout=twice]")).to_have_attribute("data-value", "6")
    page.locator("[data-cell] [data-action=run]").click()
    expect(page.locator("[data-cell]")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-cell] [data-output]")).to_have_text("</script> total 7.0")
    page.locator("input[value=half]").check()
    page.locator("[data-question=half] [data-action=check]").click()
    expect(page.locator("[data-question=half]")).to_have_attribute("data-result", "right")
    loaded = page.evaluate("[...document.fonts].filter(f => f.status === 'loaded').map(f => f.family).join()")
    assert "KaTeX_Math" in loaded
    assert "Source Serif" in loaded
    assert (
        page.get_by_alt_text("a dot").evaluate("image => image.decode().then(() => image.naturalWidth)") == 9
    )


def test_the_zip_works_by_double_click(unzipped, new_page):
    page = new_page(offline=True)
    page.goto((unzipped / "index.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("PRIME")
    page.locator("dialog a[href*='1-first.html']").first.click()
    work_the_first_lesson(page)
    page.locator("a[rel=next]").click()
    statement = page.locator("[data-statement]")
    before = statement.text_content()
    page.locator("[data-action=another]").click()
    expect(statement).not_to_have_text(before)
    page.locator("[data-activity=coding] [data-action=run]").click()
    expect(page.locator("[data-cases]")).to_contain_text("42")
    page.locator("footer a[href='notices.html']").click()
    for name in ("Pyodide", "NumPy", "KaTeX fonts"):
        expect(page.locator("main")).to_contain_text(name)


def test_one_lesson_in_one_file(tmp_path, new_page):
    page = new_page(offline=True)
    file = export(tmp_path, "html", "lección.html", "--page", "1-first")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(file.as_uri())
    work_the_first_lesson(page)
    assert [url for url in requested if url.startswith("file:")] == [file.as_uri()]
    assert page.locator("a[href$='.html']:not([href^=http])").count() == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="the table").click()
    assert download.value.path().read_text() == "1\n2\n4\n"
    expect(page.locator("footer")).to_contain_text("Mozilla Public License")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_zip_in_other_browsers(unzipped, name):
    if missing := missing_programs(name):
        assert not os.environ.get("TIZA_ALL_BROWSERS"), missing
        pytest.skip(f"{missing} is not installed; .ci/run installs it")
    with drive(name) as driver:
        driver.get((unzipped / "1-first.html").as_uri())

        def wait_for(selector):
            return WebDriverWait(driver, 180).until(lambda _: driver.find_elements("css selector", selector))[
                0
            ]

        wait_for("[data-widget=double][data-state=live]")
        wait_for("input[name=x]").send_keys(webdriver.Keys.ARROW_RIGHT)
        wait_for("[data-readout=twice][data-value='6']")
        wait_for("[data-cell] [data-action=run]").send_keys(webdriver.Keys.ENTER)
        assert wait_for("[data-cell][data-state=done] [data-output]").text == "</script> total 7.0"
