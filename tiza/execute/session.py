"""The build's end of the conversation with the book's Python."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from tiza.diagnostics import Place, Report, TizaError
from tiza.execute.advice import advised
from tiza.execute.blame import blame
from tiza.execute.folder import working_folder
from tiza.execute.modules import missing_module, own_modules
from tiza.handlers.dispatch import Json
from tiza.model.book import Book, Page
from tiza.model.outcomes import Exchange, Trace
from tiza.pyodide import desktop_path, provided_modules
from tiza.strings import translator
from tiza.system.pipes import converse
from tiza.system.typesetter import Typesetter

_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
"""With these, the same code gives the same bytes."""

_LOST_BACKSLASH = re.compile(
    r"(?:<tiza-math[ a-z]*>|\$)[^<$]{0,500}?"
    r"(?:[\a\b\f\v\r][a-z]|\t(?:heta|imes|ext|op|au|an|ilde|frac|o)|\n(?:abla|eq|u)\b)"
)
"""What Python makes of `\\frac`, `\\theta` or `\\beta` in a string that is not raw."""

_IN_PY = ("widget", "drill")
"""Requests for a module of `py/widgets/`, which any page may use."""

OPENING: list[Json] = [{"op": "seed"}, {"op": "cell", "reset": True}]
"""The requests that start each page."""


class Session:
    """The process starts with the first request, and again on the next page if it had to be ended."""

    def __init__(self, book: Book, typesetter: Typesetter) -> None:
        self._book, self._typesetter = book, typesetter
        self._process: subprocess.Popen[bytes] | None = None
        packages = book.config.packages, book.root, book.config.pyodide_url
        own = own_modules(book)
        try:
            self._allowed = {*sys.stdlib_module_names, "numpy", "tiza", *own, *provided_modules(*packages)}
            self._path = [str(path) for path in desktop_path(*packages)]
        except TizaError as error:
            raise TizaError(error.message, book.config_places["packages"]) from error

    def begin(self, page: Page) -> Trace:
        self._page, self._trace, self._lost = page, Trace(working_folder(self._book, page)), False
        for request in OPENING:
            self.ask(request, Place(page.path))
        return self._trace

    @property
    def report(self) -> Report:
        return self._trace.report

    def importable(self, name: str) -> bool:
        return name.partition(".")[0] in self._allowed

    def advised(self, message: str) -> str:
        return advised(message, self._book, self._trace.folder)

    def ask(self, request: Json, place: Place) -> Json | None:
        """The reply, or None once a failure has been reported. `reply["emitted"]` has what was sent ahead."""
        phrases = translator(self._page.language, self._book.root).sent_to("python")
        request = {**request, "language": self._page.language, "phrases": phrases}
        if self._trace.folder and request["op"] not in _IN_PY:
            request["folder"] = self._trace.folder
        if self._lost or not self._has_module(request, place) or not (line := self._exchange(request, place)):
            return None
        reply, imports, opened = json.loads(line)
        self._trace.read.update(opened)
        if "error" in reply:
            self._explain(reply["error"], place, request.get("folder", ""))
            return None
        if request["op"] != "value":
            self._trace.imports.update(imports)
            self._trace.published.update(opened)
            self._trace.exchanges.append(Exchange(self._page.url, request, reply, place))
        _rewrite(reply, lambda key, text: self._expect(text) if key == "html" else text)
        typeset: Json = _rewrite(
            reply, lambda key, text: self._typeset(text, place) if key == "html" else text
        )
        return typeset

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def _has_module(self, request: Json, place: Place) -> bool:
        if request["op"] not in _IN_PY:
            return True
        if problem := missing_module(self._book, request["op"], request["name"]):
            self.report.error(place, problem)
        return not problem

    def _exchange(self, request: Json, place: Place) -> bytes:
        lines: list[object] = [request]
        if not self._process:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tiza.execute.child"],
                cwd=self._book.content,
                env={**os.environ, **_ENVIRONMENT},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            lines.insert(
                0, {"code": str(self._book.root / "py"), "allowed": [*self._allowed], "path": self._path}
            )
        limit = self._book.config.time_limit
        try:
            # Starting Python and importing NumPy is not the author's time.
            if reply := converse(self._process, lines, None if request["op"] == "seed" else limit):
                return reply
            self.report.error(place, "Python ended while running this code; it may have run out of memory")
        except TimeoutError:
            fix = "look for a loop that never ends, or raise 'time_limit' in book.toml"
            self.report.error(place, f"this code did not finish in {limit:g} seconds; {fix}")
        self.close()
        self._lost = True
        return b""

    def _explain(self, error: Json, place: Place, folder: str) -> None:
        where, used = blame(error, place, self._book.root / "py")
        message = advised(" ".join(error["message"].split()), self._book, folder)
        if message.startswith("NameError") and not used:
            message += "; define or import it in a {setup} block above"
        self.report.error(where, message + used)

    def _expect(self, html: str) -> str:
        if "<tiza-math" in html:
            self._typesetter.expect([("html", html, ())])
        return html

    def _typeset(self, html: str, place: Place) -> str:
        if _LOST_BACKSLASH.search(html):
            fix = r'put an r before its string, as in r"$\theta$"'
            self.report.warning(place, f"a formula that this draws has lost a backslash; {fix}")
        if "<tiza-math" not in html:
            return html
        if problem := self._typesetter.problem(("html", html, ())):
            self.report.warning(place, f"a formula that this draws cannot be typeset: {problem}")
        return self._typesetter.html(("html", html, ()))


def _rewrite(value: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    """A copy of JSON data with each string changed. NUL goes, since it would pass for a slot's marker."""
    if isinstance(value, dict):
        return {name: _rewrite(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_rewrite(item, change, key) for item in value]
    if isinstance(value, str):
        return change(key, value.encode(errors="replace").decode().replace("\0", ""))
    return value
