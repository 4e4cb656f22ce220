"""A student answers one item of each kind. The LMS hears of them all, and so does the teacher's report."""

import copy
import csv
import json
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.lms.stand_in import StandIn
from tests.browser.practice.steps import answer, run
from tests.export.sample import export, extracted
from tests.support import axe_violations, read_tree, run_tiza, watched_page, write_files

TYPED = {
    "number": "1 1/2",
    "quantity": "90 km/h",
    "formula": "2x cos(x²)",
    "complex": "i",
    "vector": "(1, 2)",
    "word": "Photon",
}
NAME = "Ana Núñez"
HOSTILE = '=HYPERLINK("x");@a <img src=x onerror=alert(1)>'


def answer_the_questions(book):
    for name, typed in TYPED.items():
        expect(answer(book, name, typed=typed)).to_have_attribute("data-result", "right")
    expect(answer(book, "choice", "third")).to_have_attribute("data-result", "wrong")
    book.locator("#question-blanks input").fill("100")
    book.locator("#question-blanks select").select_option(label="steam")
    book.locator("[data-step=wake] [data-move=up]").click()
    book.locator("[data-left=force]").select_option(label="newton")
    book.locator("[data-left=power]").select_option(label="watt")
    for name in ("blanks", "order", "match"):
        expect(answer(book, name)).to_have_attribute("data-result", "right")
    book.locator("#question-open textarea").fill("Air scatters blue light.")
    answer(book, "open")


def do_the_exercises(book):
    drill, task = book.locator("#drill-square"), book.locator("#task-tune")
    statement = drill.locator("[data-statement]")
    drill.locator("[data-action=another]").click()
    expect(statement).not_to_have_text("Square 3.")
    drawn = statement.text_content().strip()
    drill.locator("input").fill(str(int(drawn.split()[1].rstrip(".")) ** 2))
    drill.locator("[data-action=check]").click()
    expect(drill).to_have_attribute("data-result", "right")
    drill.locator("[data-action=another]").click()
    expect(statement).not_to_have_text(drawn)
    expect(task).to_have_attribute("data-state", "live")
    task.locator("input[type=range]").fill("440")
    task.locator("[data-check]").click()
    expect(task).to_have_attribute("data-result", "right")
    run(book.locator("#coding-twice"), "def twice(x): return x + x")


def hand_in(window, button):
    window.book.get_by_role("button", name=button, exact=True).click()
    save = window.book.get_by_role("button", name="Save the file")
    save.click()
    expect(window.book.get_by_role("dialog")).to_contain_text("Write your name first")
    window.book.get_by_label("Your full name").fill(NAME)
    with window.page.expect_download() as download:
        save.click()
    window.page.keyboard.press("Escape")
    return download.value.suggested_filename, json.loads(download.value.path().read_bytes())


@pytest.fixture(scope="module")
def ana(browser, serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = read_tree(Path(__file__).parent / "book")
    extracted(export(folder, "scorm", "package.zip", files=files), folder / "package")
    lms = StandIn(serve, folder, is_moodle=True)
    activity = lms.add("package")
    with watched_page(browser, viewport={"width": 1280, "height": 1000}) as page:
        window = lms.open(page, activity)
        window.go("Questions")
        answer_the_questions(window.book)
        lesson = hand_in(window, "Hand in this lesson")
        window.go("Exercises")
        do_the_exercises(window.book)
        window.book.locator("a[href='progress.html']").first.dispatch_event("click")
        total = window.book.locator("[data-total]")
        expect(total).not_to_be_empty()
        progress, whole = total.text_content(), hand_in(window, "Hand in")
        window.exit()
    return SimpleNamespace(
        book=folder / "book", record=lms.record(activity), progress=progress, lesson=lesson, whole=whole
    )


def variant(file, student, **changes):
    """The same work under another name, with some fields of some questions and exercises replaced."""
    made = copy.deepcopy(file) | {"student": student}
    for entry in made["entries"]:
        entry["work"] |= {"at": zlib.crc32(student.encode())} | changes.get(
            entry["item"].partition("-")[2], {}
        )
    return made


def report(book, folder, files):
    """The command's result, and the spreadsheet's rows by name."""
    texts = {name: file if isinstance(file, bytes) else json.dumps(file) for name, file in files.items()}
    result = run_tiza("report", write_files(folder / "in", texts), "-o", folder / "grades.csv", cwd=book)
    assert result.returncode == 0, result.stderr
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return result, {row["Student"]: row for row in csv.DictReader(sheet)}


def test_every_kind_counts_and_is_an_interaction(ana):
    assert (ana.progress, ana.record["cmi.core.score.raw"]) == ("12 of 13 correct", "92.31")
    fields = ("id", "type", "student_response", "correct_responses.0.pattern", "result")
    told = [[ana.record.get(f"cmi.interactions.{n}.{field}") for field in fields] for n in range(14)]
    by_name = {name.rpartition("-")[2]: rest for name, *rest in told}
    assert by_name["choice"] == ["choice", "a", "b", "wrong"]
    assert by_name["open"] == ["fill-in", "Air scatters blue light.", None, "neutral"]
    assert by_name["twice"] == ["performance", "def twice(x): return x + x", None, "correct"]
    assert by_name["tune"] == ["performance", "pitch = 440", "pitch = 440", "correct"]
    types = {"number": "numeric", "order": "sequencing", "match": "matching", "square": "performance"}
    for name in (*TYPED, "blanks", "order", "match", "square"):
        kind, response, correct, result = by_name[name]
        assert (kind, result) == (types.get(name, "fill-in"), "correct")
        assert response
        assert correct


def test_a_class_is_marked_again_from_the_sources(ana, tmp_path, page):
    name, whole = ana.whole
    assert name == "Ana-Núñez-kinds.json"
    forged = {
        "choice": {"result": "right"},
        "formula": {"typed": {"answer": "cos(x^2)"}},
        "square": {"solved": {"seed": 4, "typed": {"square": "48"}}},
        "tune": {"solved": {"typed": {"state": "nonsense"}}},
    }
    ran = tmp_path / "ran"
    hostile = {
        "word": {"typed": {"answer": HOSTILE}, "result": "wrong"},
        "number": {"typed": {"answer": "9^9^9\ud800"}, "result": "wrong"},
        "twice": {"code": f"open({str(ran)!r}, 'w') # </pre><script>alert(1)</script>"},
    }
    slip = {"quantity": {"typed": {"answer": "25 km/h"}, "result": "wrong"}}
    files = {f"{n}.json": variant(whole, f"Student {n}", **(slip if n < 9 else {})) for n in range(27)}
    files |= {
        name: whole,
        "again/Ana-Núñez-kinds (1).json": whole,
        "early.json": variant(whole, "ANA  NUÑEZ", **slip) | {"saved": 1},
        "forged.json": json.dumps(variant(whole, "Forger", **forged), ensure_ascii=False).encode("utf-16"),
        "hostile.json": variant(whole, HOSTILE, **hostile),
        "cut.json": json.dumps(whole).encode()[:500],
        "other.json": whole | {"book": "optics"},
        "newer.json": whole | {"version": 2},
        "photo.png": b"\x89PNG\r\n\x1a\n\0\0\0",
    }
    result, rows = report(ana.book, tmp_path, files)
    assert "Marked 30 students" in result.stdout
    skipped = {Path(line.partition(":1: ")[0]).name: line for line in result.stderr.splitlines()}
    for file, reason in {
        "Ana-Núñez-kinds (1).json": "it repeats",
        "early.json": "is a later file of",
        "cut.json": "damaged",
        "other.json": "another book",
        "newer.json": "a newer Tiza",
        "photo.png": "is skipped",
        "forged.json": "the book marks otherwise",
    }.items():
        assert reason in skipped[file]
    assert [rows[NAME][key] for key in ("Score", "Out of", "Percent", "Questions (10)")] == [
        "12",
        "13",
        "92",
        "9",
    ]
    assert (rows["Forger"]["Score"], rows["Student 0"]["Score"]) == ("9", "11")
    guarded = "'" + HOSTILE.replace(";@", ";'@")
    assert rows[guarded]["Answer to questions/question-word"] == guarded
    assert rows[NAME]["Answer to questions/question-quantity"] == "'90 km/h"
    assert not ran.exists()

    page.goto((tmp_path / "grades.html").as_uri())
    first, second = page.locator(".questions > li").all()[:2]
    expect(first).to_contain_text("Right: 0 · Wrong: 30")
    expect(first.locator("td")).to_have_text(["30", "1/3"])
    expect(second.locator("td")).to_have_text(["9", "25 km/h"])
    expect(page.locator("img, script")).to_have_count(0)
    work = page.locator(".student", has_text=NAME)
    work.locator("summary").click()
    expect(work.get_by_text("Air scatters blue light.")).to_be_visible()
    expect(work.locator("pre")).to_have_text("def twice(x): return x + x")
    assert axe_violations(page) == []


def test_one_lesson_is_marked_by_the_mended_key(ana, tmp_path):
    files = read_tree(ana.book)
    mended = files.pop("content/questions.md").replace(b"[ ] {#third}", b"[x] {#third}")
    files["content/quiz.md"] = mended.replace(b"[x] {#half}", b"[ ] {#half}")
    book = write_files(tmp_path / "book", files)
    _, rows = report(book, tmp_path, dict([ana.lesson]))
    assert (rows[NAME]["Score"], rows[NAME]["Out of"]) == ("10", "10")


def test_a_file_of_the_first_release_is_marked(tmp_path):
    released = Path(__file__).parent.parent / "released"
    exported = (released / "exported.json").read_bytes()
    files = {"Luis/progress.json": exported, "Eva/progress.json": exported.replace(b"1/4", b"1/3")}
    _, rows = report(released / "book", tmp_path, files)
    assert {name: row["Score"] for name, row in rows.items()} == {"Eva/progress": "3", "Luis/progress": "4"}


def test_nothing_is_written_if_no_file_can_be_used(tmp_path):
    book = write_files(tmp_path, {"a.md": "# A", "grades.csv": "earlier", "_in/x.json": "{}"})
    result = run_tiza("report", "_in", "-o", "grades.csv", cwd=book)
    assert (result.returncode, (book / "grades.csv").read_text()) == (1, "earlier")
    assert "x.json:1: warning: this file is skipped" in result.stderr
    assert "no file holds work on the book" in result.stderr
