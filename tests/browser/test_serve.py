"""`tiza serve`, as an author sees it."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import live
from tests.support import read_tree, run_tiza, write_files

LONG = "# Lesson\n\n" + "A paragraph.\n\n" * 150
LESSON = (
    LONG + "```{setup}\nfrom sums import total\n```\n\nTotal {eval}`total()`, $\\mine$.\n\n"
    "```{include} _part.md\n```\n"
)
SUMS = "from pathlib import Path\n\ndef total():\n    return int(Path('n.txt').read_text()) * %d\n"


@pytest.fixture
def preview(tmp_path):
    files = {
        "content/a.md": LESSON,
        "content/n.txt": "2",
        "content/_part.md": "Part one.",
        "py/sums.py": SUMS % 1,
    }
    book = write_files(tmp_path / "book", files | {"content/book.toml": "[macros]\nmine = 'p'"})
    command = [sys.executable, "-m", "tiza", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=book, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield book, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def test_each_kind_of_change_reloads_in_place_and_errors_show(preview, page):
    book, address = preview
    page.goto(f"{address}a.html")
    main, messages = page.locator("main"), page.locator("#tiza-messages")
    expect(main).to_contain_text("Total 2")
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    for name, text, seen in [
        ("content/a.md", LESSON.replace("Total", "Sum"), "Sum 2"),
        ("content/n.txt", "5", "Sum 5"),
        ("py/sums.py", SUMS % 3, "Sum 15"),
        ("content/_part.md", "Part two.", "Part two."),
        ("content/book.toml", "[macros]\nmine = '\\text{changed}'", "changed"),
    ]:
        write_files(book, {name: text})
        expect(main).to_contain_text(seen)
    write_files(book, {"theme/css/book.css": "main { color: rgb(1, 2, 3) }"})
    expect(main).to_have_css("color", "rgb(1, 2, 3)")
    page.wait_for_function("Math.abs(scrollY - 1500) < 2")

    write_files(book, {"py/sums.py": "def total(:"})
    expect(messages).to_contain_text("sums.py:1: error: SyntaxError")
    expect(main).to_contain_text("Sum 15")
    write_files(book, {"py/sums.py": SUMS % 4})
    expect(main).to_contain_text("Sum 20")
    expect(messages).to_have_count(0)

    assert not (book / "site").exists()
    assert run_tiza("build", book, "-o", book.parent / "site").returncode == 0
    for name, clean in read_tree(book.parent / "site").items():
        if name != ".tiza-site":
            served = urllib.request.urlopen(address + name).read()
            assert re.sub(rb'<script src="/.tiza/reload.js"[^>]*></script>$', b"", served) == clean, name


def test_the_page_in_view_comes_first_and_no_other_is_served_stale(preview):
    book, address = preview

    def get(name):
        return urllib.request.urlopen(address + name).read().decode()

    def news(after):
        return json.loads(get(f".tiza/state?seen={after['attempt']}"))

    gate = book.parent / "closed"
    wait = f"import os, time\nwhile os.path.exists({str(gate)!r}): time.sleep(0.05)\n"
    state = news({"attempt": ""})
    write_files(book, {"content/0.md": LESSON.replace("{setup}\n", "{setup}\n" + wait)})
    while "0.html" not in get("a.html"):
        state = news(state)
    state = news({"attempt": ""})

    gate.touch()
    write_files(book, {"py/sums.py": SUMS % 3})
    while "Total 6" not in get("a.html"):
        state = news(state)
    early = news({"attempt": ""})
    with ThreadPoolExecutor() as pool:
        other = pool.submit(get, "0.html")
        gate.unlink()
        assert "Total 6" in other.result()
    assert news(early)["built"] == early["built"]


def test_only_the_site_is_served_and_only_under_its_own_name(preview):
    _, address = preview
    for path, headers, status in [("../content/a.md", {}, 404), ("a.html", {"Host": "example.org"}, 403)]:
        with pytest.raises(urllib.error.HTTPError) as refusal:
            urllib.request.urlopen(urllib.request.Request(address + path, headers=headers))
        assert refusal.value.code == status


WIDGET = """from tiza.kit import Readout, Slider, Widget

class Ratio(Widget):
    n = Slider(0, 4, value=2, step=1)

    def view(self):
        print("n is", self.n)
        return Readout("ratio", %s)
"""


def test_a_widget_shows_its_prints_and_its_failing_line_and_a_loop_gives_way(preview, page):
    book, address = preview
    lesson = {"content/w.md": "# W\n\n```{widget} ratio\n```\n", "content/book.toml": "time_limit = 3600"}
    page.goto(f"{address}a.html")
    write_files(book, lesson | {"py/widgets/ratio.py": WIDGET % "8 / self.n"})
    expect(page.locator('a[href="w.html"]').first).to_be_attached()
    page.goto(f"{address}w.html")
    widget = live(page, "ratio")
    widget.field("n").fill("0")
    expect(widget.root.locator("[data-alert]")).to_contain_text("py/widgets/ratio.py:8: ZeroDivisionError")
    expect(widget.root.locator("[data-printed]")).to_have_text("n is 2.0\nn is 0.0")

    looping = book.parent / "looping"
    write_files(book, {"py/widgets/ratio.py": f"open({str(looping)!r}, 'w')\nwhile True:\n    pass\n"})
    while not looping.exists():
        page.wait_for_timeout(100)
    write_files(book, {"py/widgets/ratio.py": WIDGET % "7"})
    expect(page.locator("[data-readout=ratio]")).to_have_text("7")
