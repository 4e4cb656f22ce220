"""Books with no id and one title keep their work apart, even where no address tells them apart."""

import contextlib
import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.practice.steps import answer
from tests.export.sample import export
from tests.support import write_files

RELEASED = ['tiza/1/["notes",null]/["a","question-old"]', {"chosen": ["true"], "result": "right", "at": 1}]


def book(text):
    texts = {"first": text, "old": "Is it old?"}
    questions = (f":::{{question}} {name}\n:answer: true\n{words}\n:::\n" for name, words in texts.items())
    return {"book.toml": "language = 'en'", "index.md": "# Notes", "a.md": "# One\n\n" + "\n".join(questions)}


def expect_first(page, url, result):
    page.goto(url)
    expect(page.locator("#question-old")).to_have_attribute("data-result", "right")
    expect(page.locator("#question-first")).to_have_attribute("data-result", result)


def store_released_work(page, url):
    page.goto(url)
    page.evaluate("(item) => localStorage.setItem(...item)", [RELEASED[0], json.dumps(RELEASED[1])])


def test_single_files(page, tmp_path):
    def single(folder, name, text):
        return export(tmp_path / folder, "html", name, "--page", "a", files=book(text)).as_uri()

    sound, heat = single("sound", "a.html", "Is sound a wave?"), single("heat", "a.html", "Is heat energy?")
    store_released_work(page, sound)
    expect_first(page, sound, "")
    answer(page, "first", "true")
    expect_first(page, heat, "")
    answer(page, "first", "false")
    expect_first(page, single("sound", "corrected.html", "Is sound really a wave?"), "right")
    expect_first(page, heat, "wrong")
    expect_first(page, single("moved", "a.html", "Is heat energy?"), "wrong")


@contextlib.contextmanager
def preview(folder, port):
    command = [sys.executable, "-m", "tiza", "serve", "--port", port]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+:(\d+)/", process.stdout.readline())
        finally:
            process.kill()


def test_previews_on_one_port(page, tmp_path):
    sound, heat = (
        write_files(tmp_path / name / "book", book(f"Is it {name}?")) for name in ("sound", "heat")
    )
    port = "0"
    for turn, (folder, result) in enumerate([(sound, ""), (heat, ""), (sound, "right")]):
        with preview(folder, port) as found:
            address, port = found[0], found[1]
            if turn == 0:
                store_released_work(page, address + "notices.html")
            expect_first(page, address + "a.html", result)
            if not result:
                answer(page, "first", "false" if turn else "true")
            page.goto("about:blank")
