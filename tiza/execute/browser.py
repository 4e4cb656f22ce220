"""The Python that readers get, under Node, so that what a page shows is what Run gives."""

import base64
import contextlib
import os
import posixpath
from collections.abc import Iterable
from pathlib import Path

from tiza.execute.packages import bare_runtime
from tiza.execute.transcript import Answer
from tiza.handlers.dispatch import Json
from tiza.model.book import Book
from tiza.pyodide.inside import CODE, WORKING
from tiza.pyodide.replay import START_LIMIT, Ended, Replay, replaying
from tiza.system.files import folded

READERS_LIMIT = 30
"""Seconds, as in `theme/js/practice/runner.js`."""

OPENING: list[Json] = [{"op": "seed"}, {"op": "cell", "reset": True}]
"""The requests that start each page."""


def _spelling(path: str) -> str:
    """The same for each way of writing a path that Windows or macOS accepts, as the browser does too."""
    return folded(posixpath.normpath(path.replace("\\", "/")))


class BrowserPython:
    """A step has a `request`, a time `limit`, the `packages` of the page, and the `files` that are new to it.

    One interpreter serves page after page while they have the same packages. If it is lost, or a page turns
    out to need another package, a new one repeats the page's steps. A step that is `retried` takes the place
    of the last.
    """

    def __init__(self, book: Book) -> None:
        self.book = book
        self._stack = contextlib.ExitStack()
        self._replay: Replay | None = None
        self._parts: object = None
        self._packages: list[str] | None = None
        self._steps: list[Json] = []
        self._on_page = False
        self._files: dict[str, set[str]] = {}
        """The book's files, by the `_spelling` of their paths in the browser."""

    def new_page(self) -> None:
        self._steps, self._on_page, self._packages = [], False, None

    def perform(self, step: Json) -> Answer:
        if step.get("retried"):
            step = step | {"files": self._steps.pop()["files"] + step["files"]}
            self._on_page = False
        try:
            answer = self._answer(self._ready(step["packages"]), step)
        except Ended as reason:
            self.close()
            return Answer(reply={"reason": str(reason)}, ended="crash")
        self._steps.append(step)
        return answer

    def close(self) -> None:
        self._stack.close()
        self._replay = None

    def _ready(self, packages: list[str]) -> Replay:
        if not self._replay or packages != self._packages:
            pack = bare_runtime(self.book, set(packages))
            if not self._replay or pack.pages[""] != self._parts:
                self.close()
                self._replay = self._stack.enter_context(replaying(pack, "", complete=True))
                self._parts, self._on_page = pack.pages[""], False
            self._packages = packages
        if not self._on_page:
            self._files = {}
            self._replay.ask({"op": "stage", "start": WORKING, "code": CODE}, START_LIMIT)
            for request in OPENING:
                self._replay.ask(request, START_LIMIT)
            self._on_page = True
            for step in self._steps:
                self._answer(self._replay, step)
        return self._replay

    def _answer(self, replay: Replay, step: Json) -> Answer:
        replay.ask({"op": "stage", "write": self._contents(step["files"])}, START_LIMIT)
        is_cell = step["request"]["op"] == "cell"
        with replay.working_at_most(READERS_LIMIT) if is_cell else contextlib.nullcontext():
            reply = replay.ask(step["request"], step["limit"])
        opened = replay.ask({"op": "stage"}, START_LIMIT).get("opened", [])
        return Answer(
            reply, opened=sorted({f for path in opened for f in self._files.get(_spelling(path), ())})
        )

    def _contents(self, names: Iterable[str]) -> dict[str, str]:
        contents, code = {}, self.book.root / "py"
        for file in map(Path, names):
            start, folder = (CODE, code) if file.is_relative_to(code) else (WORKING, self.book.content)
            path = posixpath.normpath(f"{start}/{Path(os.path.relpath(file, folder)).as_posix()}")
            contents[path] = base64.b64encode(file.read_bytes()).decode()
            self._files.setdefault(_spelling(path), set()).add(str(file))
        return contents
