"""Runs each page's activities and values in reading order, and again only when something has changed."""

import sys
from pathlib import Path

import tiza
from tiza.diagnostics import Report
from tiza.execute.practice import run as run_practice
from tiza.execute.session import Session
from tiza.model.book import Book, Page
from tiza.model.draft import Activity, Draft, Eval, Setup, WidgetUse
from tiza.model.outcomes import Outcomes
from tiza.system import cache, spinner
from tiza.system.files import public_files, publishable, stamp
from tiza.system.typesetter import Typesetter


class Runner:
    def __init__(self) -> None:
        self._state: object = None
        self._kept: dict[str, tuple[Draft, dict[Path, object], Outcomes]] = {}
        self._session: Session | None = None

    def run(self, book: Book, typesetter: Typesetter, report: Report) -> dict[Page, Outcomes]:
        state = book.config, book.content, [(file, stamp(file)) for file in public_files(book.root / "py")]
        if state != self._state:
            self.close()
            self._state, self._kept = state, {}
        results = {}
        with spinner.step("Running the book's Python"):
            for page in book.pages:
                results[page] = self._recall(page) or self._run(book, page, typesetter)
                report.items += results[page].trace.report.items
        return results

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _recall(self, page: Page) -> Outcomes | None:
        if page.url not in self._kept:
            return None
        draft, stamps, outcomes = self._kept[page.url]
        return outcomes if draft is page.draft and all(stamp(f) == was for f, was in stamps.items()) else None

    def _run(self, book: Book, page: Page, typesetter: Typesetter) -> Outcomes:
        outcomes = Outcomes()
        slots = [
            (i, slot) for i, slot in enumerate(page.draft.slots) if isinstance(slot, Activity | Eval | Setup)
        ]
        if slots:
            session = self._session = self._session or Session(book, typesetter)
            outcomes.trace = session.begin(page)
            activities = page.activities()
            ready = True
            for index, slot in slots:
                if isinstance(slot, Setup):
                    request = {
                        "op": "value",
                        "code": slot.code,
                        "path": slot.place.path,
                        "line": slot.place.line,
                    }
                    # One failure here would otherwise come back as a NameError in each value that follows.
                    ready = ready and session.ask(request, slot.place) is not None
                elif isinstance(slot, Eval):
                    reply = session.ask({"op": "value", "source": slot.source}, slot.place) if ready else None
                    outcomes.values[index] = reply and reply["text"]
                elif isinstance(slot, WidgetUse):
                    anchor = activities[index][1]
                    request = {"op": "widget", "name": slot.name, "id": anchor, "options": dict(slot.options)}
                    outcomes.values[index] = session.ask(request, slot.place)
                else:
                    outcomes.values[index] = run_practice(slot, session)
            outcomes.files = publishable(book.root, _within(book.root, outcomes.trace.published))
        stamps: dict[Path, object] = {file: stamp(file) for file in _within(book.root, outcomes.trace.read)}
        # A failure may be for want of a file that Python only looked for, so it is not worth keeping.
        if not outcomes.trace.report.failed:
            self._kept[page.url] = page.draft, stamps, outcomes
        return outcomes


def _within(root: Path, names: set[str]) -> list[Path]:
    """Those that are the book's own, even where Python or Tiza is installed inside it."""
    folders = (Path(sys.prefix), Path(tiza.__file__).parent, cache.home())
    installed = [folder for folder in folders if not root.is_relative_to(folder)]
    files = (Path(name) for name in sorted(names))
    return [f for f in files if f.is_relative_to(root) and not any(map(f.is_relative_to, installed))]
