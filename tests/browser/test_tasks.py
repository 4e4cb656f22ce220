"""A task in a figure: proved by the build, judged by its own Python, saved, reported and printed."""

import json

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.widgets import live
from tests.support import read_tree, run_tiza, write_files

TUNE = """from tiza.kit import *

class Tune(Task):
    pitch = Slider(400, 480, value=%s, step=2)

    def view(self):
        return Readout("beats", abs(self.pitch - 440))

    def judge(self):
        return %s

    def solution(self):
        self.pitch = %s
        return "Concert pitch is the answer."
"""
JUDGE = 'Verdict(self.pitch == 440, "Too *flat* by $x$." if self.pitch < 440 else "")'
BOOK = {
    "content/index.md": "# Tuning\n\n```{task} tune\nTune the string.\n```\n",
    "py/widgets/tune.py": TUNE % (410, JUDGE, 440),
}
HOST = """<link rel="icon" href="data:,"><script>
  window.records = [];
  window.tizaHost = { student: "s", result() {}, position() {}, record: (each) => records.push(each) };
</script><iframe src="index.html" width="800" height="600"></iframe>"""


def inline(name, start, judge, solution):
    return f":::{{task}} {name}\nDo it.\n\n```{{widget-code}}\n{TUNE % (start, judge, solution)}```\n:::\n"


def test_a_task_is_judged_saved_counted_and_reported(make_site, serve, page):
    site = make_site(BOOK)
    write_files(site, {"host.html": HOST})
    address = serve(site)
    page.goto(f"{address}host.html")
    task = live(page.frame_locator("iframe"), "tune")
    status = task.root.locator("[data-status]")
    task.click("check")
    task.click("check")
    expect(task.root).to_have_attribute("data-result", "wrong")
    expect(status.locator("em")).to_have_text("flat")
    expect(status.locator(".katex")).to_have_count(1)
    task.slide("pitch", 440)
    expect(status).to_be_empty()
    task.click("check")
    expect(status).to_contain_text("Done!")
    reported = [(each["item"], each["result"]) for each in page.evaluate("records")]
    assert reported == [("task-tune", "wrong"), ("task-tune", "right")]
    task.slide("pitch", 460)
    task.click("check")
    expect(status).to_contain_text("Not yet.")
    task.slide("pitch", 470)

    page.reload()
    task = live(page.frame_locator("iframe"), "tune")
    assert task.readout("beats") == 30
    expect(task.root).to_have_attribute("data-result", "right")
    page.locator("iframe").evaluate("(frame) => { frame.src = 'progress.html' }")
    expect(page.frame_locator("iframe").locator("[data-total]")).to_contain_text("1 of 1")


def test_the_build_refuses_what_is_solved_unsolvable_or_out_of_reach(tmp_path):
    tasks = {
        "solved": (inline("solved", 440, JUDGE, 440), 15, "already solved at the start"),
        "wrong": (inline("wrong", 410, JUDGE, 420), 18, 'finds the solution wrong ("Too flat by x.")'),
        "between": (inline("between", 410, "Verdict(self.pitch == 441)", 441), 18, "cannot set pitch"),
        "bare": (inline("bare", 410, "self.pitch == 440", 440), 15, "must return a Verdict"),
        "raising": (inline("raising", 410, "1 / 0", 440), 16, "ZeroDivisionError"),
    }
    pages = {f"content/{name}.md": f"# {name}\n\n{text}" for name, (text, _, _) in tasks.items()}
    result = run_tiza("build", cwd=write_files(tmp_path, pages))
    assert result.returncode == 1
    for name, (_, line, message) in tasks.items():
        (said,) = (each for each in result.stderr.splitlines() if each.startswith(f"content/{name}.md:"))
        assert said.startswith(f"content/{name}.md:{line}: error:") and message in said


@pytest.mark.parametrize("solutions", ["shown", "hidden"])
def test_the_key_is_printed_unless_solutions_are_hidden(tmp_path, solutions):
    lesson = (
        f"---\nsolutions: {solutions}\n---\n{BOOK['content/index.md']}\n{inline('again', 410, JUDGE, 440)}"
    )
    book = write_files(tmp_path / "book", BOOK | {"content/index.md": lesson})
    for format_, output in (("pdf", "book.pdf"), ("ipynb", "notebooks")):
        result = run_tiza("export", format_, book, "-o", tmp_path / output)
        assert result.returncode == 0, result.stderr
    printed = "".join(sheet.extract_text() for sheet in PdfReader(tmp_path / "book.pdf").pages)
    assert printed.count("Tune the string.") == 1
    assert printed.count("Concert pitch") == (2 if solutions == "shown" else 0)
    exported = read_tree(tmp_path / "notebooks")
    assert any(b"Concert pitch" in content for content in exported.values()) == (solutions == "shown")
    assert "class Tune(Task)" in json.dumps(json.loads(exported["index.ipynb"]))
