"""What the first release stored opens whole.

That release wrote the JSON files here, while `book/` was worked through in a browser. They never change.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lms.stand_in import StandIn
from tests.browser.practice.steps import import_file
from tests.export.sample import export, extracted
from tests.support import read_tree

HERE = Path(__file__).parent


def stored(name):
    return json.loads((HERE / name).read_bytes())


def store(page, items):
    page.evaluate("items => Object.entries(items).forEach((item) => localStorage.setItem(...item))", items)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The book as a package, with its first lesson renumbered since."""
    folder = tmp_path_factory.mktemp("released")
    files = {name.replace("1-waves", "2-waves"): data for name, data in read_tree(HERE / "book").items()}
    extracted(export(folder, "scorm", "package.zip", files=files), folder / "package")
    return folder


@pytest.fixture(scope="module")
def address(folder, serve):
    return serve(folder / "package")


def expect_the_questions(page):
    for name, result in {"medium": "right", "kinds": "wrong", "period": "right", "speed": ""}.items():
        expect(page.locator(f"#question-{name}")).to_have_attribute("data-result", result)
    expect(page.locator("label:has(:checked)")).to_contain_text(["A medium", "Light", "Mass", "True"])
    expect(page.locator("#question-period input")).to_have_value("1/4")


def test_storage_opens(page, address):
    page.goto(address + "notices.html")
    store(page, stored("storage.json"))
    page.goto(address + "2-waves.html")
    expect_the_questions(page)
    page.goto(address + "light.html")
    expect(page.locator(".cm-content")).to_have_text(["n = 7print(n)", "def twice(x): return x + x"])
    expect(page.locator("[data-outdated]:visible")).to_have_count(0)
    expect(page.locator("#drill-square input")).to_have_value("12")
    page.goto(address + "progress.html")
    expect(page.locator("[data-total]")).to_have_text("4 of 6 correct")

    page.get_by_role("button", name="Erase everything").click()
    page.get_by_role("button", name="Yes, erase").click()
    expect(page.locator("[data-total]")).to_have_text("0 of 6 correct")
    page.reload()
    expect(page.locator("[data-total]")).to_have_text("0 of 6 correct")


def test_an_exported_file_opens(page, address):
    page.goto(address + "progress.html")
    expect(import_file(page, (HERE / "exported.json").read_bytes())).to_contain_text("9 of 9")
    expect(page.locator("[data-total]")).to_have_text("4 of 6 correct")
    page.goto(address + "2-waves.html")
    expect_the_questions(page)


def test_an_lms_record_opens_with_the_browsers_answers(page, folder, serve):
    lms, before = StandIn(serve, folder, is_moodle=True), stored("scorm.json")
    activity = lms.add("package")
    lms.record(activity).update(before["record"])
    page.goto(lms.address + "package/notices.html")
    store(page, before["storage"])
    for _ in range(2):
        window = lms.open(page, activity)
        expect(window.score).to_have_text("Score: 33% · 3 of 6 answered")
        expect_the_questions(window.book)
        window.exit()
        assert lms.grade(activity) == 33.33
