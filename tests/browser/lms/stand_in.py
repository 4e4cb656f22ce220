"""An LMS with Moodle's habits: the record is read once, the last write wins, and done work is reviewed."""

import json
from collections import defaultdict
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser.practice.steps import answer
from tests.support import QuietHandler

_PLAYER = """<!doctype html><html lang="en"><title>LMS</title><link rel="icon" href="data:,">
<body style="margin:0"><header style="height:300px"></header><script>{api}
install({record}, "datamodel.php?a={activity}");
{signature}
</script><iframe id="scorm_object" src="/{package}/launch.html"
style="width:100%;height:680px;border:0"></iframe>"""
_SIGNATURE = """if (window.M)
M.scorm_api.init(Y, {{}}, false, "0", "{activity}", "/", "key", "2", "1", "normal", 1);"""


class StandIn:
    """With `is_moodle` it can be recognised, and shows the stored score in its contents as Moodle does."""

    def __init__(self, serve, folder, *, is_moodle):
        self.is_moodle = is_moodle
        self.packages = []
        self.records = defaultdict(dict)
        self.loses_saves = False
        lms = self

        class Handler(QuietHandler):
            def do_GET(self):
                page = {"player.php": lms._player, "prereqs.php": lms._contents}
                name = urlsplit(self.path).path.rpartition("/")[2]
                if name in page:
                    self.reply(page[name](*self.caller()))
                else:
                    super().do_GET()

            def do_POST(self):
                values = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if not lms.loses_saves:
                    lms.records[self.caller()[:2]] |= {name: str(value) for name, value in values.items()}
                self.reply("true")

            def caller(self):
                query = dict(parse_qsl(urlsplit(self.path).query))
                student = self.headers["Cookie"].removeprefix("student=")
                return int(query["a"]), student, query.get("mode", "normal")

            def reply(self, text):
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(text.encode())

        self.address = serve(folder, Handler)

    def _player(self, activity, student, mode):
        record = self.records[activity, student]
        if mode == "normal" and record.get("cmi.core.lesson_status") in ("completed", "passed"):
            mode = "review"
        fixed = {
            "student_id": student,
            "lesson_mode": mode,
            "credit": "credit" if mode == "normal" else "no-credit",
        }
        return _PLAYER.format(
            api=Path(__file__).with_name("player.js").read_text(encoding="utf-8"),
            record=json.dumps(record | {f"cmi.core.{name}": value for name, value in fixed.items()}),
            activity=activity,
            signature=_SIGNATURE.format(activity=activity) if self.is_moodle else "",
            package=self.packages[activity],
        )

    def _contents(self, activity, student, _):
        score = self.records[activity, student].get("cmi.core.score.raw")
        return f'<a data-scoid="2">Book&nbsp;{f"(Score:&nbsp;{score})" if score else ""}</a>'

    def add(self, package):
        """A new activity, from the name of a folder that holds a package."""
        self.packages.append(package)
        return len(self.packages) - 1

    def upload(self, activity, package):
        self.packages[activity] = package

    def open(self, page, activity, student="ana", mode="normal"):
        page.context.add_cookies([{"name": "student", "value": student, "url": self.address}])
        page.goto(f"{self.address}player.php?a={activity}&mode={mode}")
        return Window(page)

    def record(self, activity, student="ana"):
        return self.records[activity, student]

    def grade(self, activity, student="ana"):
        score = self.record(activity, student).get("cmi.core.score.raw")
        return score and float(score)

    def delete(self, activity, student="ana"):
        del self.records[activity, student]


class Window:
    """A student's view of the player."""

    def __init__(self, page):
        self.page = page
        self.launcher = page.frame_locator("#scorm_object")
        self.book = self.launcher.frame_locator("iframe")
        self.notice = self.launcher.locator("[data-trouble]")
        self.score = self.launcher.locator("[data-score]")
        expect(self.book.locator("main h1")).to_be_visible()

    def go(self, title):
        self.book.locator("a[href$='.html']", has_text=title).first.dispatch_event("click")
        expect(self.book.locator("main h1")).to_have_text(title)
        expect(self.book.locator("[data-mounted]").first).to_be_attached()

    def answer(self, names, choice="true"):
        for name in names.split():
            expect(answer(self.book, name, choice)).not_to_have_attribute("data-result", "")

    def exit(self):
        """Press "Save and exit", and give what the student is then told."""
        self.launcher.locator("[data-action=exit]").click()
        closed = self.launcher.locator("[data-closed]")
        expect(closed).not_to_be_empty()
        return closed.text_content()
