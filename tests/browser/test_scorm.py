"""The SCORM package under scorm-again, served as Moodle serves it."""

import json
import re
import zipfile
from pathlib import PurePosixPath

import pytest
from lxml import etree
from playwright.sync_api import expect

from tests.export.sample import FILES, TITLE, export, extracted
from tests.support import ROOT, QuietHandler, axe_violations, run_tiza, shared_data, write_files

PLAYER = """<!doctype html><html lang="en"><title>LMS</title><link rel="icon" href="data:,">
<script src="scorm12.js"></script><body style="margin:0"><script>
function launch(address, record) {
  const runtime = new Scorm12API({logLevel: 5});
  runtime.loadFromJSON(record);
  Object.assign(window, {runtime, calls: [], refuse: null, API: {}});
  for (const name of "Initialize Finish GetValue SetValue Commit GetLastError".split(" ")) {
    API["LMS" + name] = (...values) => {
      const reply = refuse?.test(name + values[0]) ? "false" : runtime["LMS" + name](...values);
      calls.push([name, ...values, reply]);
      return reply;
    };
  }
  document.body.innerHTML = `<iframe src="${address}" style="width:100%;height:98vh;border:0"></iframe>`;
}
</script></html>"""


class Moodle(QuietHandler):
    def guess_type(self, path):
        known = {
            ".html": "text/html",
            ".css": "text/css",
            ".js": "application/x-javascript",
            ".svg": "image/svg+xml",
        }
        return known.get(PurePosixPath(path).suffix, "document/unknown")

    def send_head(self):
        return self.send_error(404) if self.path.endswith("/") else super().send_head()


class Lms:
    def __init__(self, page, address):
        self.page = page
        page.goto(f"{address}player.html")
        self.launcher = page.frame_locator("iframe")
        self.book = self.launcher.frame_locator("iframe")

    def launch(self, record=None, student="s1", package="one"):
        record = record or {"core": {"student_id": student}}
        self.page.evaluate("([a, r]) => launch(a, r)", [f"{package}/launch.html", record])
        expect(self.book.locator("main h1")).to_be_visible()

    def answer(self, question, option):
        self.book.locator(f"[data-question={question}] input[value={option}]").check()
        self.book.locator(f"[data-question={question}] [data-action=check]").click()

    def written(self, element):
        return [call[2] for call in self.calls() if call[0] == "SetValue" and re.fullmatch(element, call[1])]

    def calls(self):
        return self.page.evaluate("calls")

    def close(self, refusals=False):
        """Leave, and give what the LMS keeps. Look too for the faults that scorm-again lets by."""
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("calls.some(([name]) => name === 'Finish')")
        calls = self.calls()
        assert [call[0] for call in calls].index("Finish") == len(calls) - 1
        assert refusals or [call for call in calls if call[-1] == "false"] == []
        assert all(len(text) <= 4096 and text.isascii() for text in self.written("cmi.suspend_data"))
        assert all(re.fullmatch(r"\d\d:\d\d:\d\d", text) for text in self.written(r".*[._]time"))
        assert all(re.fullmatch(r"[\w.-]+", text) for text in self.written(r"cmi.interactions.\d+.id"))
        cmi = json.loads(self.page.evaluate("runtime.renderCMIToJSONString()"))["cmi"]
        core = {
            name: cmi["core"][name] for name in ("student_id", "lesson_location", "lesson_status", "score")
        }
        return {"suspend_data": cmi["suspend_data"], "core": core}


def questions(count, start=0):
    return "".join(f":::{{question}} q{n}\n:answer: true\nTrue?\n:::\n" for n in range(start, start + count))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    runtime = (ROOT / "theme/node_modules/scorm-again/dist/scorm12.js").read_bytes()
    write_files(folder, {"player.html": PLAYER, "scorm12.js": runtime})
    extracted(export(folder, "scorm", "one.zip"), folder / "one")
    return folder


@pytest.fixture
def lms(site, serve, page):
    return Lms(page, serve(site, Moodle))


def test_the_manifest_lists_every_file_once(site):
    names = zipfile.ZipFile(site / "one.zip").namelist()
    manifest = etree.parse(site / "one/imsmanifest.xml")
    assert sorted(["imsmanifest.xml", *manifest.xpath("//*[local-name()='file']/@href")]) == sorted(names)
    assert len({PurePosixPath(name).name for name in names}) == len(names)
    assert manifest.find(".//{*}item").get("identifierref") == manifest.find(".//{*}resource").get(
        "identifier"
    )
    assert manifest.find(".//{*}resource").get("href") in names
    assert manifest.findtext(".//{*}item/{*}title") == TITLE
    assert manifest.find(".//{*}masteryscore") is None


def test_the_manifest_validates(site):
    schema = etree.XMLSchema(file=str(shared_data("scorm-xsd") / "validate_scorm12.xsd"))
    schema.assertValid(etree.parse(site / "one/imsmanifest.xml"))


def test_score_and_position_come_back_and_never_drop(lms, site):
    lms.launch()
    assert lms.written("cmi.core.exit")[0] == "suspend"
    lms.book.locator(".start a.primary").click()
    expect(lms.book.locator("[data-widget]")).to_have_attribute("data-state", "live")
    lms.answer("half", "half")
    lms.answer("truth", "true")
    assert lms.written(r"cmi.interactions.\d.(id|student_response|result)") == [
        *("1-first.question-half", "b", "correct"),
        *("1-first.question-truth", "t", "wrong"),
    ]
    lms.book.locator("a[rel=next]").click()
    lms.book.locator("[data-question=sixth] input").fill("1,167")
    lms.book.locator("[data-question=sixth] [data-action=check]").click()
    expect(lms.launcher.locator("[data-score]")).to_have_text("Score: 33% · 3 of 6 answered")
    record = lms.close()
    assert record["core"]["score"] == {"raw": "33.33", "min": "0", "max": "100"}
    assert record["core"]["lesson_status"] == "incomplete"

    # On another computer, in an LMS that gives back no score or status.
    lms.page.evaluate("localStorage.clear()")
    lms.launch({**record, "core": {name: record["core"][name] for name in ("student_id", "lesson_location")}})
    expect(lms.book.locator("h1")).to_have_text("Second")
    expect(lms.book.locator("[data-question=sixth]")).to_have_attribute("data-result", "right")
    lms.book.locator("a[rel=prev]").click()
    lms.book.locator("[data-action=restart]").first.click()
    lms.answer("half", "third")
    assert set(lms.written("cmi.core.score.raw")) == {"33.33"}
    record = lms.close()

    # The teacher uploads the book again with more questions.
    extracted(
        export(site / "again", "scorm", "x.zip", files=FILES | {"content/0.md": questions(4)}), site / "two"
    )
    lms.page.evaluate("localStorage.clear()")
    lms.launch(record, package="two")
    expect(lms.book.locator("[data-question=half]")).to_have_attribute("data-result", "right")
    assert lms.close()["core"]["score"]["raw"] == "33.33"


def test_version_1_of_the_stored_state_opens(lms):
    lms.launch(
        {
            "suspend_data": "1|33.33|IDaAYd3wDx|WENr7|0Ex_Zvaze20-8NW",
            "core": {"student_id": "s1", "lesson_location": "1|0-8NW|en|"},
        }
    )
    expect(lms.launcher.locator("[data-score]")).to_have_text("Score: 33% · 3 of 6 answered")
    expect(lms.book.locator("[data-question=sixth]")).to_have_attribute("data-result", "right")


def test_two_students_share_a_computer_and_a_refusal_is_told(lms):
    lms.launch(student="s1")
    lms.book.locator(".start a.primary").click()
    lms.page.evaluate("refuse = /Commit|interactions/")
    lms.answer("half", "half")
    trouble = lms.launcher.get_by_role("alert")
    expect(trouble).to_contain_text("has not saved")
    assert axe_violations(lms.page.frames[1]) == []
    lms.launcher.locator("[data-action=exit]").click()
    expect(lms.book.locator("h1")).to_be_visible()
    lms.page.evaluate("refuse = /interactions/")
    lms.launcher.locator("[data-action=retry]").click()
    expect(trouble).to_be_empty()
    lms.launcher.locator("[data-action=exit]").click()
    expect(lms.launcher.locator("[data-closed]")).to_contain_text("Your work is saved")
    assert lms.close(refusals=True)["core"]["score"]["raw"] == "16.67"

    lms.launch(student="s2")
    lms.book.locator(".start a.primary").click()
    expect(lms.launcher.locator("[data-score]")).to_have_text("Score: 0% · 0 of 6 answered")
    lms.answer("truth", "false")
    expect(lms.book.locator("[data-score]")).to_have_text("1 / 1")
    expect(lms.book.locator("input[value=half]")).not_to_be_checked()


def test_500_items_fit_and_more_are_told_how_to_split(lms, site, tmp_path):
    lessons = {f"{n}.md": questions(50) for n in range(10)} | {"book.toml": "[scorm]\ncompletion = 'passed'"}
    extracted(export(tmp_path, "scorm", "big.zip", files=lessons), site / "big")
    lms.launch(package="big")
    lms.page.frames[1].evaluate("""() => {
      for (let page = 0; page < 10; page++) for (let n = 0; n < 50; n++) tizaHost.record(
        {page: `${page}`, item: `question-q${n}`, result: n % 5 ? "right" : "wrong", type: "restored"});
    }""")
    record = lms.close()
    assert (record["core"]["score"]["raw"], record["core"]["lesson_status"]) == ("80", "passed")
    lms.launch(record, package="big")
    expect(lms.launcher.locator("[data-score]")).to_have_text("Score: 80% · 500 of 500 answered")

    book = write_files(tmp_path / "book", {f"{n}.md": questions(50) for n in range(20)})
    refused = run_tiza("export", "scorm", book, "-o", tmp_path / "more.zip")
    assert refused.stderr.endswith("export it as 2 packages: --page index..15; --page 16..19\n")
    part = export(tmp_path, "scorm", "more.zip", "--page", "16..19", files={})
    assert {"16.html", "19.html"} <= set(names := zipfile.ZipFile(part).namelist())
    assert "15.html" not in names


def test_the_fullest_record_fits(lms, site, tmp_path):
    """All 816 items have marks, there is one visit to give up, and the score is as long as it can be."""
    files = {"index.md": "# Full\n\n" + questions(816)}
    extracted(export(tmp_path, "scorm", "full.zip", files=files), site / "full")
    lms.launch(package="full")
    lms.page.frames[1].evaluate("""() => {
      for (let n = 0; n < 816; n++) tizaHost.record(
        {page: "index", item: `question-q${n}`, result: n ? "right" : "wrong", type: "restored"});
    }""")
    record = lms.close()
    assert len(record["suspend_data"]) == 4096
    lms.page.evaluate("localStorage.clear()")
    lms.launch(record, package="full")
    expect(lms.launcher.locator("[data-score]")).to_contain_text("816 of 816 answered")


def test_outside_an_lms_it_is_the_book(site, serve, page):
    page.goto((site / "one/launch.html").as_uri())
    page.wait_for_url("**/index.html")
    # Under a parent of another origin, whose window may not be read.
    write_files(
        site, {"host.html": f'<link rel="icon" href="data:,"><iframe src="{serve(site)}one/launch.html">'}
    )
    page.goto(f"{serve(site)}host.html")
    expect(page.frame_locator("iframe").locator("main")).to_contain_text("Welcome.")
