import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.practice.steps import answer, import_file

VERSION_1 = Path(__file__).with_name("progress-1.json")
"""Readers hold files like this one, so it must never change."""

AREA = 'tiza/1/["circles",null]/["questions","question-area"]'

# What Firefox does on file://. The real storage is reached late: Chromium may lose the writes of a file
# that opens it before the page has begun to load.
STORAGE_PER_FILE = """{
  const real = Object.getOwnPropertyDescriptor(globalThis, "localStorage").get.bind(globalThis);
  const own = `${location.pathname}|`;
  const mine = () => Object.keys(real()).filter((key) => key.startsWith(own))
    .map((key) => key.slice(own.length));
  const methods = {
    getItem: (key) => real().getItem(own + key),
    setItem: (key, value) => real().setItem(own + key, value),
    removeItem: (key) => real().removeItem(own + key),
  };
  const value = new Proxy({}, {
    get: (_, name) => methods[name],
    ownKeys: mine,
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  });
  Object.defineProperty(globalThis, "localStorage", { value });
}"""

HOST = """([student, earlier, address]) => {
  window.calls = [];
  window.tizaHost = {
    student,
    result: (page, item) => earlier[`${page}/${item}`],
    record: (graded) => calls.push(graded),
    position: (position) => { window.lastPosition = position; },
  };
  const frame = `<iframe src="${address}" width="900" height="600"></iframe>`;
  document.querySelector("main").insertAdjacentHTML("afterbegin", frame);
}"""


def states(page):
    return page.locator("[data-lesson-state]")


def erase(page):
    page.get_by_role("button", name="Erase everything").click()
    page.get_by_role("button", name="Yes, erase").click()
    expect(page.get_by_text("Your progress was erased.")).to_be_visible()


def test_answers_survive_reordering_and_rewording(page, address):
    page.goto(address + "questions.html")
    answer(page, "area", "perimeter")
    answer(page, "irrational", "pi", "root")
    page.locator("#question-ratio input").fill("7/")
    page.goto(address + "../preguntas.html")
    expect(page.locator("[data-score]")).to_have_text("1 / 2")
    expect(page.locator("#question-area input[value=perimeter]")).to_be_checked()
    expect(page.locator("#question-irrational label:has(:checked)")).to_contain_text(
        ["número pi", "raíz de dos"]
    )
    expect(page.locator("#question-ratio input")).to_have_value("7/")


def test_the_progress_page_leads_back_to_mistakes_and_to_the_readers_place(page, address):
    page.goto(address + "questions.html")
    answer(page, "area", "sphere")
    answer(page, "irrational", "ratio")
    answer(page, "doubling", "false")
    page.evaluate("document.getElementById('end').scrollIntoView()")
    page.wait_for_function("""Object.values(localStorage).some((work) => work.includes('"anchor":"end"'))""")
    page.goto(address + "progress.html")
    expect(states(page)).to_have_text(["In progress", "Not started", "Not started"])
    expect(page.locator("[data-total]")).to_have_text("1 of 6 correct")
    review = page.locator("[data-review] a:visible")
    expect(review).to_have_text(["What is the area of a circle of radius r?", "Which of these … are in …?"])
    assert review.first.evaluate("link => link.href") == address + "questions.html#question-area"
    page.get_by_role("link", name="Continue: Questions").click()
    expect(page.locator("h2#end")).to_be_in_viewport()


def test_version_1_files_import_and_round_trip(page, address):
    page.goto(address + "progress.html")
    expect(import_file(page, b"\xef\xbb\xbf" + VERSION_1.read_bytes())).to_contain_text("6 of 6")
    expect(states(page)).to_have_text(["In progress", "Completed", "Not started"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported, frozen = (json.loads(path.read_bytes()) for path in (download.value.path(), VERSION_1))
    for file in (exported, frozen):
        file["entries"].sort(key=lambda entry: entry["work"]["at"])
    assert exported == frozen

    page.goto(address + "exercises.html")
    expect(page.locator("input[name=area]")).to_have_value("12")
    expect(page.locator(".cm-content")).to_have_text("mean = None")
    page.goto(address + "questions.html")
    expect(page.locator("input[value=sphere]")).to_be_checked()
    page.get_by_role("button", name="Start again").click()
    answer(page, "area", "area")
    page.goto(address + "progress.html")
    expect(import_file(page, VERSION_1.read_bytes())).to_contain_text("0 of 6")

    page.evaluate("""localStorage['tiza/1/["other",null]/["a","b"]'] = '{"at":1}'""")
    erase(page)
    expect(states(page)).to_have_text(["Not started"] * 3)
    assert page.evaluate("Object.keys(localStorage)") == ['tiza/1/["other",null]/["a","b"]']


def test_a_bad_file_is_refused_whole(page, address):
    page.goto(address + "progress.html")
    good = VERSION_1.read_bytes()
    for content, sentence in [
        (good[:300], "damaged or incomplete"),
        (b"name,grade\n", "not a progress file"),
        (good.replace(b'"revealed": 1', b'"revealed": "all"'), "damaged or incomplete"),
        (good.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (good.replace(b'"circles"', b'"squares"'), "another book"),
    ]:
        expect(import_file(page, content)).to_contain_text(sentence)
        assert page.evaluate("localStorage.length") == 0


def test_two_tabs_keep_each_others_work(page, address):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(address + "questions.html")
    answer(page, "area", "area")
    answer(other, "doubling", "true")
    answer(page, "ratio", typed="7/6")
    expect(other.locator("[data-score]")).to_have_text("2 / 3")
    page.reload()
    expect(page.locator("[data-score]")).to_have_text("2 / 3")


def test_full_storage_is_announced_and_caught_up_with(page, address):
    page.goto(address + "questions.html")
    page.wait_for_function("localStorage.length")
    page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; )
        try { localStorage.setItem(`x${n++}`, "x".repeat(size)); } catch { size >>= 1; }
    }""")
    expect(answer(page, "area", "area")).to_have_attribute("data-result", "right")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.evaluate("localStorage.clear()")
    answer(page, "doubling", "false")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator("[data-score]")).to_have_text("2 / 2")


@pytest.mark.parametrize("garbage", ["{", '{"at":1,"chosen":7}'])
def test_a_corrupt_record_costs_only_itself(page, address, garbage):
    page.goto(address + "questions.html")
    answer(page, "doubling", "false")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [AREA, garbage])
    page.goto(address + "progress.html")
    expect(page.locator("[data-trouble]")).to_contain_text("could not be read: 1")
    page.goto(address + "questions.html")
    answer(page, "area", "area")
    expect(page.locator("[data-score]")).to_have_text("2 / 2")
    assert json.loads(page.evaluate("key => localStorage[key]", AREA))["chosen"] == ["area"]


def test_progress_is_gathered_where_each_file_has_its_own_storage(page, practice_site):
    page.context.add_init_script(STORAGE_PER_FILE)
    lesson, summary = ((practice_site / "en" / name).as_uri() for name in ("questions.html", "progress.html"))
    page.goto(lesson)
    answer(page, "doubling", "false")
    page.goto(summary)
    expect(page.locator("[data-total]")).to_have_text("1 of 6 correct")
    erase(page)
    expect(import_file(page, VERSION_1.read_bytes())).to_contain_text("6 of 6")
    page.goto(lesson)
    expect(page.locator("input[value=sphere]")).to_be_checked()
    expect(page.locator("#question-doubling")).to_have_attribute("data-result", "")


def test_a_host_hears_of_results_and_keeps_students_apart(page, address):
    def enter(student, earlier):
        page.goto(address + "progress.html")
        page.evaluate(HOST, [student, earlier, address + "questions.html"])
        page.wait_for_function("window.lastPosition")
        return page.frame_locator("iframe")

    frame = enter("student-1", {"questions/question-doubling": "right"})
    expect(frame.locator("#question-doubling")).to_have_attribute("data-result", "right")
    expect(frame.locator("#question-doubling")).to_contain_text("the course site keeps only the result")
    expect(frame.locator("#question-doubling :checked")).to_have_count(0)
    answer(frame, "area", "sphere")
    graded = {"page": "questions", "item": "question-area", "result": "wrong", "type": "single"}
    assert page.evaluate("calls") == [graded | {"response": "sphere"}]
    assert page.evaluate("lastPosition.url") == address + "questions.html"

    expect(enter("student-2", {}).locator("[data-score]")).to_have_text("0 / 0")
    expect(enter("student-1", {}).locator("input[value=sphere]")).to_be_checked()
    assert page.evaluate("calls") == [graded | {"type": "restored", "response": ""}]
