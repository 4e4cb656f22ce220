"""Runs each page's cells and values in reading order, then the rest, and again only after a change."""

import ast
from dataclasses import replace
from pathlib import Path

from tiza.activities.model import Cell
from tiza.activities.practice import Practice
from tiza.activities.syntax_tree import syntax_tree
from tiza.activities.widgets import TaskUse
from tiza.diagnostics import Report
from tiza.execute.cells import Cells
from tiza.execute.packages import BUILT_IN
from tiza.execute.session import Session
from tiza.handlers.dispatch import Json
from tiza.model.book import Book, Page
from tiza.model.draft import Activity, Draft, Eval, Setup, WidgetUse
from tiza.model.outcomes import Notice, Outcomes
from tiza.system import spinner
from tiza.system.files import public_files, publishable, stamp
from tiza.system.pipes import outdated
from tiza.system.python_source import imported
from tiza.system.typesetter import Typesetter


class Runner:
    def __init__(self) -> None:
        self._settings: object = None
        self._code: object = None
        self._kept: dict[str, tuple[Draft, dict[str, object], Outcomes]] = {}
        self._session: Session | None = None
        self.behind: set[str] = set()
        """The addresses of the pages that the last run left with their earlier outcomes."""

    def run(
        self, book: Book, typesetter: Typesetter, report: Report, first: str = ""
    ) -> dict[Page, Outcomes]:
        """Given the address of a page to run `first`, the others are left behind if they can be."""
        settings, code = (book.config, book.content), public_files(book.root / "py")
        if settings != self._settings:
            self.close()
        if (settings, code) != (self._settings, self._code):
            self._settings, self._code, self._kept = settings, code, {}
        self.behind = set()
        results = {page: self._recall(page) or Outcomes() for page in book.pages}
        waiting = [page for page in book.pages if not results[page].values and _runnable(page)]
        if waiting:
            if self._session:
                self._session.use(book)
            session = self._session = self._session or Session(book, typesetter)
            with spinner.step("Running the book's Python") as progress:
                # Pages with the same packages follow one another, so that they share an interpreter.
                for number, page in enumerate(sorted(waiting, key=_packages), 1):
                    may_wait = first not in ("", page.url) or outdated.is_set()
                    if may_wait and (earlier := self._recall(page, current=False)):
                        results[page] = earlier
                        self.behind.add(page.url)
                    else:
                        progress(f"Running {page.path} ({number} of {len(waiting)})")
                        results[page] = self._run(book, page, session)
        for outcomes in results.values():
            report.items += outcomes.trace.report.items
        _report_once([notice for outcomes in results.values() for notice in outcomes.trace.notices], report)
        return results

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _recall(self, page: Page, *, current: bool = True) -> Outcomes | None:
        """What the same lesson gave before. If it must be `current`, with the same files too."""
        if page.url not in self._kept:
            return None
        draft, stamps, outcomes = self._kept[page.url]
        changed = current and any(stamp(file) != was for file, was in stamps.items())
        return outcomes if draft is page.draft and not changed else None

    def _run(self, book: Book, page: Page, session: Session) -> Outcomes:
        outcomes = Outcomes(trace=session.begin(page))
        trace, activities, slots = outcomes.trace, page.activities(), _runnable(page)
        cells = Cells([slot for _, slot in slots if isinstance(slot, Cell)], session)
        ready = True
        for index, slot in sorted(slots, key=lambda each: _group(each[1])):
            session.turn_to(_group(slot))
            if isinstance(slot, Setup):
                request = {"op": "value", "code": slot.code, "path": slot.place.path, "line": slot.place.line}
                # One failure here would otherwise come back as a NameError in each value that follows.
                ready = ready and session.ask(request, slot.place) is not None
            elif isinstance(slot, Eval):
                problems, count = trace.report.items, len(trace.report.items)
                reply = session.ask({"op": "value", "source": slot.source}, slot.place) if ready else None
                outcomes.values[index] = reply and reply["text"]
                if slot.optional:
                    problems[count:] = [replace(item, severity="warning") for item in problems[count:]]
            elif isinstance(slot, WidgetUse):
                outcomes.values[index] = _first_frame(slot, activities[index][1], session)
            elif isinstance(slot, Cell):
                outcomes.values[index] = cells.run(slot)
            elif isinstance(slot, Practice):
                outcomes.values[index] = slot.run(session)
        session.finish()
        published = (Path(name) for name in sorted(trace.published))
        outcomes.files = publishable(
            book.root, (file for file in published if file.is_relative_to(book.root))
        )
        # A failure may be for want of a file that Python only looked for, so it is not worth keeping.
        if not trace.report.failed:
            stamps: dict[str, object] = {file: stamp(file) for file in trace.read | trace.looked_for}
            self._kept[page.url] = page.draft, stamps, outcomes
        return outcomes


def _runnable(page: Page) -> list[tuple[int, Activity | Eval | Setup]]:
    return [(i, slot) for i, slot in enumerate(page.draft.slots) if isinstance(slot, Activity | Eval | Setup)]


def _group(slot: Activity | Eval | Setup) -> str:
    return slot.runs_apart if isinstance(slot, Activity) else ""


def _packages(page: Page) -> list[str]:
    trees = (syntax_tree(slot.code.text) for slot in page.draft.slots if isinstance(slot, Cell))
    names = {name.partition(".")[0] for tree in trees for node in ast.walk(tree) for name in imported(node)}
    return sorted(names - BUILT_IN)


def _report_once(notices: list[Notice], report: Report) -> None:
    """A warning for each cause, at the first place where it arises."""
    causes: dict[object, list[Notice]] = {}
    for notice in notices:
        causes.setdefault(notice.key or notice, []).append(notice)
    for first, *others in causes.values():
        pages = len({notice.place.path for notice in (first, *others)})
        extent = f" ({len(others) + 1} cells{f' in {pages} lessons' if pages > 1 else ''})" if others else ""
        report.warning(first.place, first.message + extent)


def _first_frame(widget: WidgetUse, anchor: str, session: Session) -> Json | None:
    frame = session.ask(widget.request(anchor), widget.place)
    if not (frame and isinstance(widget, TaskUse)):
        return frame
    proof = session.ask_privately(widget.proof_request(anchor), widget.place)
    return proof and frame | {"key": proof["key"]}
