"""The reader's code is never lost or run unseen, and no output is passed off as that of other code."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import export_file, import_file, run, write
from tests.export.sample import FILES, SECOND


def cells(variable):
    parts = [
        (":name: setup\n:tags: [remove-cell]", "base = 1"),
        (":name: folded\n:tags: [hide-input]", "step = 1"),
        (":name: first", f"{variable} = 2\nprint({variable})"),
        (":name: second", f"print({variable} * 10 + base + step)"),
    ]
    return "# Cells\n\n" + "".join(f"```{{code-cell}} python\n{head}\n{code}\n```\n" for head, code in parts)


BOOK = {
    "content/book.toml": "id = 'code'\nlanguage = 'en'\n[translations.es]",
    "content/cells.md": cells("size"),
    "content/es/cells.md": cells("talla"),
    "content/exercises.md": SECOND,
    "content/es/exercises.md": SECOND,
    "py/widgets/square.py": FILES["py/widgets/square.py"],
}


@pytest.fixture(scope="module")
def book(make_site, serve):
    return serve(make_site(BOOK))


def progress(*entries):
    listed = [{"page": page, "item": item, "work": work} for page, item, work in entries]
    return json.dumps({"format": "tiza-progress", "version": 1, "book": "code", "entries": listed}).encode()


def test_edits_and_their_outputs(page, book):
    page.goto(book + "progress.html")
    edits = {"cell-setup": "base = 999", "cell-folded": "step = 2"}
    unseen = [("cells", item, {"at": 1, "code": code}) for item, code in edits.items()]
    expect(import_file(page, progress(*unseen))).to_contain_text("2 of 2")
    page.goto(book + "cells.html")
    folded, first, second = (page.locator(f"[data-cell={name}]") for name in ("folded", "first", "second"))
    expect(folded.locator(".cm-content")).to_be_visible()
    folded.locator("[data-action=reset]").click()
    expect(page.locator("[data-stale]")).to_have_count(0)

    write(first, "size = 5\nprint(size)")
    page.reload()
    expect(first).to_contain_text("This output is from before the code was changed")
    expect(second).to_contain_text("before a cell above was changed")
    assert run(second).strip() == "52"
    expect(page.locator("[data-stale]")).to_have_count(0)

    page.locator("a[hreflang=es]").first.click()
    expect(first).to_contain_text("talla = 2")
    assert run(second).strip() == "22"
    write(first, "talla = 3")
    page.goto(book + "cells.html")
    expect(first.locator(".cm-content")).to_contain_text("size = 5")
    first.locator("[data-action=reset]").click()
    page.reload()
    first.get_by_role("button", name="Bring back my code").click()
    expect(first.locator(".cm-content")).to_contain_text("size = 5")
    page.goto(book + "es/cells.html")
    expect(first.locator(".cm-content")).to_have_text("talla = 3")


def test_reset_is_not_where_stop_was(new_page, book):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(book + "cells.html")
    cell = page.locator("[data-cell=first]")
    write(cell, "while True: pass")
    cell.locator("[data-action=run]").click()
    stop = cell.locator("[data-action=stop]")
    box = stop.bounding_box()
    stop.click()
    expect(cell).to_have_attribute("data-state", "done")
    stop.blur()
    assert cell.locator("[data-action=reset]").bounding_box()["x"] >= box["x"] + box["width"]


def test_importing_loses_no_pass_and_no_code(page, book):
    passed = {"at": 10, "result": "right", "code": "mine = 1"}
    later = [
        {"at": 20, "revealed": 1},
        {"at": 30, "code": None},
        {"at": 40, "result": "wrong", "code": "try_2 = 2"},
    ]
    for order in ([passed, *later], [*reversed(later), passed]):
        page.goto(book + "progress.html")
        page.evaluate("localStorage.clear()")
        for work in order:
            page.reload()
            expect(import_file(page, progress(("exercises", "coding-twice", work)))).to_contain_text(
                "imported"
            )
        expect(import_file(page, export_file(page))).to_contain_text("0 of 1")
        page.goto(book + "exercises.html")
        exercise = page.locator("#coding-twice")
        expect(exercise).to_have_attribute("data-result", "right")
        expect(exercise.locator(".cm-content")).to_have_text("mine = 1")
        exercise.get_by_role("button", name="Bring back my code").click()
        expect(exercise.locator(".cm-content")).to_have_text("try_2 = 2")


def test_a_drill_keeps_its_answers_if_the_solution_is_opened_while_python_loads(page, book):
    page.goto(book + "progress.html")
    work = {"at": 1, "seed": 5, "typed": {"square": "77"}}
    expect(import_file(page, progress(("exercises", "drill-square", work)))).to_contain_text("1 of 1")
    held = []
    page.route("**/assets/worker-*", lambda route: held.append(route))
    page.goto(book + "exercises.html", wait_until="domcontentloaded")
    drill = page.locator("#drill-square")
    expect(drill).to_have_attribute("aria-busy", "true")
    drill.locator("[data-solution] summary").click()
    page.unroute("**/assets/worker-*")
    expect(drill.locator("input")).to_have_value("77")
    expect(drill.locator("[data-solution]")).to_have_attribute("open", "")


def test_a_drill_shows_no_answer_that_was_given_to_other_numbers(page, book):
    page.goto(book + "exercises.html")
    drill = page.locator("#drill-square")
    expect(drill).to_have_attribute("data-mounted", "")
    drill.locator("input").fill("77")
    page.goto(book + "progress.html")
    saved = json.loads(export_file(page))
    (work,) = (entry["work"] for entry in saved["entries"] if entry["item"] == "drill-square")
    for later, numbers, shown in ((1, "999", ""), (2, work["numbers"], "77")):
        page.goto(book + "progress.html")
        changed = work | {"at": work["at"] + later * 1000, "numbers": numbers}
        expect(import_file(page, progress(("exercises", "drill-square", changed)))).to_contain_text("1 of 1")
        page.goto(book + "exercises.html")
        expect(drill).to_have_attribute("data-mounted", "")
        expect(drill.locator("input")).to_have_value(shown)
