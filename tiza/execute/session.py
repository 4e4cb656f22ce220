"""One page's conversation with the book's two Pythons: the author's, and the browser's."""

import os
from collections.abc import Iterable
from pathlib import Path

from tiza.activities.marker import Marker
from tiza.diagnostics import Place, Report
from tiza.execute import formulas
from tiza.execute.advice import advised
from tiza.execute.blame import blame
from tiza.execute.browser import OPENING, BrowserPython
from tiza.execute.desktop import DesktopPython, installed_version, tiza_version
from tiza.execute.folder import page_code, working_folder
from tiza.execute.modules import missing_module, own_modules
from tiza.execute.named_files import named_paths, reachable_files
from tiza.execute.packages import BUILT_IN, Supply, supply_for
from tiza.execute.transcript import Answer, Transcript
from tiza.handlers.dispatch import Json
from tiza.model.book import Book, Page
from tiza.model.outcomes import Exchange, Trace
from tiza.pyodide.inside import CODE
from tiza.strings import translator
from tiza.system import cache
from tiza.system.files import public_files, publishable
from tiza.system.typesetter import Typesetter

SLOWER = 4
"""How many times the time limit a request gets in the browser's Python, since WebAssembly is slower."""

_IN_PY = ("widget", "drill", "task")
"""Requests for a module of `py/widgets/`, which any page may use."""
_FRAMES = ("widget", "task")
"""Requests whose reply the reader's browser will draw again."""


class Session:
    """Neither Python starts until a request comes whose answer is not kept from an earlier build."""

    def __init__(self, book: Book, typesetter: Typesetter) -> None:
        self._desktop_python, self._browser_python = (
            DesktopPython(book.root, book.content),
            BrowserPython(book),
        )
        self._typesetter = typesetter
        self.marker = Marker(book.root)
        self.use(book)

    def use(self, book: Book) -> None:
        """Go on with the same book as it now is."""
        self._book = self._browser_python.book = book
        self.marker.refresh()
        self._desktop_python.copy_is_stale = True
        self._own = own_modules(book)
        self._supplies: dict[frozenset[str], Supply] = {}
        self._supply_for(set())
        code = [file for file in public_files(book.root / "py") if file.suffix == ".py"]
        patterns = [pattern for pattern in book.config.data if pattern and not Path(pattern).anchor]
        matches = (match for pattern in patterns for match in sorted(book.content.glob(pattern)))
        data = [file for match in matches for file in (public_files(match) if match.is_dir() else [match])]
        self._always_sent = publishable(book.root, [*code, *data])
        self._version = cache.digest(tiza_version(), installed_version(), *map(os.fsencode, code))

    def begin(self, page: Page) -> Trace:
        book = self._book
        self._page, self.trace, self._lost = page, Trace(working_folder(book, page)), False
        self._folder = book.content / self.trace.folder
        self._code = list(page_code(page))
        self._phrases = translator(page.language, book.root).sent_to("python")
        self._path = {str(folder) for folder in self._supply_for(set()).desktop}
        self._packages: set[str] = set()
        self._cells_are_live: list[bool] = []
        self.trace.exchanges += self._open("")
        return self.trace

    def turn_to(self, group: str) -> None:
        """Go on in fresh Pythons, unless these are the ones for that group of the page's activities."""
        if group != self._group:
            self.finish()
            self._code = []
            self._open(group)

    def _open(self, group: str) -> list[Exchange]:
        page, root, place = self._page, self._book.root, Place(self._page.path)
        name = cache.digest(os.fsencode(page.path), page.language, group)
        self._desktop = Transcript(self._desktop_python, root, f"{name}-desktop", self._version)
        self._browser = Transcript(self._browser_python, root, f"{name}-browser", self._version)
        self._group, self._uses_libraries = group, False
        self._sent: set[Path] = set()
        return [
            Exchange(page.url, self._complete(request), self.on_desktop(request, place).reply, place)
            for request in OPENING
        ]

    def finish(self) -> None:
        """Keep the answers for the next build."""
        named = {path for code in self._code for path in named_paths(code, self._folder)}
        files = {path for path in named if not os.path.isdir(path)}  # noqa: PTH112 (a name may be too long for pathlib)
        if self._uses_libraries:
            files.update(
                f for code in self._code for f in reachable_files(code, self._folder, self._book.root)
            )
        self._desktop.depends_on(map(str, files))
        self.trace.looked_for.update(map(str, files))
        # An error may be for want of something that nothing here has noted, so it is not worth keeping.
        if not self.report.failed:
            self._desktop.save()
            self._browser.save()

    def close(self) -> None:
        self._browser_python.close()
        self._desktop_python.close()
        self.marker.close()

    @property
    def report(self) -> Report:
        return self.trace.report

    @property
    def language(self) -> str:
        return self._page.language

    def advised(self, message: str) -> str:
        return advised(message, self._book, self.trace.folder)

    def own_file_advice(self, message: str) -> str:
        return self.advised(message).removeprefix(message).removeprefix("; ")

    def typeset(self, html: str, place: Place) -> str:
        return formulas.typeset_html(html, self._typesetter, place, self.report)

    def ask(self, request: Json, place: Place) -> Json | None:
        """The reply, or None once a failure has been reported. `reply["emitted"]` has what was sent ahead.

        A `value` is private. Any other request is one that the reader's browser will make too.
        """
        needs_file = request["op"] in _IN_PY and not request.get("source")
        if needs_file and (problem := missing_module(self._book, request["op"], request["name"])):
            self.report.error(place, problem)
            return None
        reply = self._value(request, place) if request["op"] == "value" else self._public(request, place)
        return self._finished(reply, request, place)

    def ask_privately(self, request: Json, place: Place) -> Json | None:
        """As `ask`, for code that no reader will run: nothing that it opens or imports is published."""
        return self._finished(self.on_desktop(request, place).reply, request, place)

    def _finished(self, reply: Json, request: Json, place: Place) -> Json | None:
        if reply and "error" in reply:
            self._explain(reply["error"], place, request)
        elif reply:
            return formulas.typeset_reply(reply, self._typesetter, place, self.report)
        return None

    def on_desktop(self, request: Json, place: Place, *, lenient: bool = False) -> Answer:
        """If the code does not finish, that is reported; unless `lenient`, as an error that ends the page."""
        if self._lost:
            return Answer(ended="crash")
        answer = self._ask_desktop(request, request)
        # The build keeps a copy of each package that only the browser has.
        while (module := _absent_module(answer.reply)) and self._finds_copy(module):
            answer = self._ask_desktop(request, request | {"retried": True})
        self.trace.read.update(answer.opened, answer.listed)
        self._uses_libraries |= answer.wrote or bool(self._outside(answer.imports))
        if answer.ended:
            limit = self._book.config.time_limit
            fix = "look for a loop that never ends, or raise 'time_limit' in book.toml"
            message = {
                "timeout": f"this code did not finish in {limit:g} seconds; {fix}",
                "crash": "Python ended while running this code; it may have run out of memory",
            }[answer.ended]
            (self.report.warning if lenient else self.report.error)(place, message)
            self._lost = not lenient
            self._desktop.restart()
        return answer

    def in_browser(self, request: Json, desktop: Answer, code: str = "") -> Answer:
        """It is given the packages and files that the author's Python used, and those that `code` names."""
        self.load_packages(desktop.imports)
        named = (path for path in named_paths(code, self._folder) if str(path) not in desktop.written)
        wanted = (
            file for file in (*map(Path, desktop.opened), *named) if file.is_relative_to(self._book.root)
        )
        files = {*publishable(self._book.root, wanted), *self._always_sent} - self._sent
        self._sent |= files
        # Only what the browser opens decides its answer, and any page is given all of `py/`.
        self._browser.depends_on(str(file) for file in files.difference(self._always_sent))
        answer = self._ask_browser(request, sorted(map(str, files)))
        # A library may import another package only when it needs it, as pandas does matplotlib.
        while (module := _absent_module(answer.reply)) and self.load_packages([module]):
            answer = self._ask_browser(request, [], retried=True)
        self.trace.read.update(answer.opened)
        return answer

    def load_packages(self, modules: Iterable[str]) -> bool:
        """Give the page those that the browser can have. Returns whether any is new to it."""
        new = {module for module in self._outside(modules) - self._packages if not self.why_missing(module)}
        self._packages |= new
        self.trace.imports |= new
        return bool(new)

    def why_missing(self, module: str) -> str:
        """Why the browser cannot import a top-level module, or "" if it can."""
        return self._supply_for({module}).missing.get(module, "") if self._outside([module]) else ""

    def note_cell(self, *, live: bool) -> None:
        self._cells_are_live.append(live)

    def publish(self, files: Iterable[str]) -> None:
        self.trace.published.update(files)

    def record(self, request: Json, reply: Json, place: Place, desktop: Answer) -> None:
        """Note a request that the reader's browser will make, with the files that it needs."""
        self.publish(desktop.opened)
        self.trace.imports.update(module for module in desktop.imports if module in BUILT_IN)
        self.trace.exchanges.append(Exchange(self._page.url, self._complete(request), reply, place))

    def _value(self, request: Json, place: Place) -> Json:
        """A number in the prose must agree with the live cells above it, unless it needs a `{setup}`."""
        if "code" in request:
            self._cells_are_live.append(False)
        elif (
            self._cells_are_live
            and all(self._cells_are_live)
            and "text" in (reply := self._ask_browser(request, []).reply)
        ):
            return reply
        return self.on_desktop(request, place).reply

    def _public(self, request: Json, place: Place) -> Json:
        desktop = self.on_desktop(request, place)
        if desktop.ended or "error" in desktop.reply:
            return desktop.reply
        self.load_packages(desktop.imports)
        self.record(request, desktop.reply, place, desktop)
        if request["op"] not in _FRAMES and not any(map(self.why_missing, desktop.imports)):
            return desktop.reply
        answer = self.in_browser(request, desktop)
        self.publish(answer.opened)
        if not answer.ended and ("error" not in answer.reply or _absent_module(answer.reply)):
            return answer.reply
        # `tiza check` need not find this a second time.
        self.trace.exchanges.pop()
        if answer.ended:
            self.report.warning(place, f"in the browser's Python this code {answer.reply['reason']}")
        else:
            where, used = blame(answer.reply["error"], place, self._book.root / "py", Path(CODE))
            self.report.warning(
                where, f"this fails in the browser's Python: {answer.reply['error']['message']}{used}"
            )
        return desktop.reply

    def _complete(self, request: Json) -> Json:
        folder = {"folder": self.trace.folder} if self.trace.folder and request["op"] not in _IN_PY else {}
        return {**request, "language": self._page.language, "phrases": self._phrases, **folder}

    def _ask_desktop(self, request: Json, identity: Json) -> Answer:
        # Starting Python and importing NumPy is not the author's time.
        limit = None if request in OPENING else self._book.config.time_limit
        step = {"request": self._complete(request), "path": sorted(self._path), "limit": limit}
        # Prose that is added above a `{setup}` moves its line, which only an error would show.
        return self._desktop.ask(step, step | {"request": self._complete(identity) | {"line": 0}})

    def _ask_browser(self, request: Json, files: list[str], *, retried: bool = False) -> Answer:
        limit = self._book.config.time_limit * SLOWER
        step: Json = {"request": self._complete(request), "packages": sorted(self._packages), "files": files}
        step |= {"limit": limit, "retried": retried}
        return self._browser.ask(step, [step, self._supply_for(self._packages).key])

    def _finds_copy(self, module: str) -> bool:
        folders = {str(folder) for folder in self._supply_for(self._outside([module])).desktop} - self._path
        self._path |= folders
        return bool(folders)

    def _outside(self, modules: Iterable[str]) -> set[str]:
        """Those that are neither always there nor the author's own."""
        others = set(modules) - BUILT_IN - self._own
        return {
            m
            for m in others
            if not any((self._folder / n).is_file() for n in (f"{m}.py", f"{m}/__init__.py"))
        }

    def _supply_for(self, modules: set[str]) -> Supply:
        key = frozenset(modules)
        if key not in self._supplies:
            self._supplies[key] = supply_for(self._book, set(modules))
        return self._supplies[key]

    def _explain(self, error: Json, place: Place, request: Json) -> None:
        where, used = blame(error, place, self._book.root / "py", Path(CODE))
        said = " ".join(error["message"].split())
        message = advised(said, self._book, self._complete(request).get("folder", ""))
        if message.startswith("NameError") and not used:
            message += "; define or import it in a {setup} block above"
        elif message == said and request["op"] != "value" and (module := _absent_module({"error": error})):
            message += f"; {self.why_missing(module) or 'install it beside Tiza'}"
        self.report.error(where, message + used)


def _absent_module(reply: Json) -> str:
    if "failure" in reply:
        return str(reply["failure"].get("module", ""))
    return str(reply.get("error", {}).get("module", ""))
