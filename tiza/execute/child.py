"""The process in which the book's Python runs: a JSON line in, a JSON line out.

It starts each page afresh, as a browser does, and notes what the page's code imports and opens, since those
must be published with it. `{setup}` and `{eval}` are private: they get their own copies of the book's
modules, may import anything, and publish nothing.
"""

import ast
import builtins
import contextlib
import functools
import json
import os
import queue
import sys
import threading
from collections.abc import Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TextIO

from tiza.handlers.dispatch import Json, handle
from tiza.system.python_source import imported, possible_path


@functools.cache
def _compile(path: str) -> tuple[CodeType, set[str], set[str]]:
    """A module's code, what it may import, and its strings that may name files. Writes nothing to disk."""
    tree = ast.parse(Path(path).read_bytes(), path)
    nodes = list(ast.walk(tree))
    modules = {name.partition(".")[0] for node in nodes for name in imported(node)}
    names = {name for name in map(possible_path, nodes) if "." in name}
    return compile(tree, path, "exec", dont_inherit=True), modules, names


class Watcher:
    def __init__(self, code: str, allowed: set[str]) -> None:
        self._code, self._allowed = code, allowed
        self._own = {path.stem for path in Path(code).glob("*")}
        self._private = False
        self._other_copies: dict[str, ModuleType] = {}
        self.imports: set[str] = set()
        self.opened: set[str] = set()
        self._import = builtins.__import__
        builtins.__import__ = self._checked_import
        sys.addaudithook(self._audit)
        sys.path_hooks.insert(0, self._finder)

    def new_page(self) -> None:
        self._take()
        self._other_copies = {}
        for name in [name for name in sys.modules if name.startswith("tiza.handlers.")]:
            if name != "tiza.handlers.dispatch":
                del sys.modules[name]
                vars(sys.modules["tiza.handlers"]).pop(name.rpartition(".")[2], None)

    @contextlib.contextmanager
    def privately(self) -> Iterator[None]:
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        taken = self._take()
        sys.modules.update(self._other_copies)
        self._other_copies, self._private = taken, not self._private

    def _take(self) -> dict[str, ModuleType]:
        names = [n for n, m in sys.modules.items() if n.partition(".")[0] in self._own and self._is_own(m)]
        return {name: sys.modules.pop(name) for name in names}

    def _is_own(self, module: ModuleType) -> bool:
        origin = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", [])), "")
        return origin.startswith(self._code + os.sep)

    def _finder(self, folder: str) -> FileFinder:
        if not Path(folder).is_relative_to(self._code):
            raise ImportError
        watcher = self

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                code, modules, names = _compile(self.path)
                if not watcher._private:
                    watcher.imports |= modules & watcher._allowed
                    files = filter(os.path.isfile, names)
                    watcher.opened |= {os.path.normpath(Path(name).absolute()) for name in files}
                return code

        return FileFinder(folder, (Loader, [".py"]))

    def _checked_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        caller = sys._getframe(1)
        # Compiled extensions import too, from under the author's frame, but with other globals.
        if not level and not self._private and caller.f_globals is globals and self._is_authors(globals):
            top = name.partition(".")[0]
            if top not in self._allowed:
                fix = "to use a package in the browser, add it to 'packages' in book.toml"
                raise ModuleNotFoundError(f"No module named '{top}'; {fix}", name=top)
            self.imports.add(top)
        return self._import(name, globals, locals, fromlist, level)

    def _is_authors(self, names: dict[str, Any]) -> bool:
        """Whether these are the globals of a module in `py/`, or of a cell."""
        spec = names.get("__spec__")
        return (
            (spec.origin or "").startswith(self._code + os.sep)
            if spec
            else names.get("__name__") == "__main__"
        )

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and not arguments[2] & os.O_WRONLY:
            self.opened.add(os.path.normpath(Path(os.fsdecode(arguments[0])).absolute()))


def _listen(source: TextIO, requests: "queue.Queue[str]") -> None:
    for line in source:
        requests.put(line)
    # The build is gone, perhaps killed; a cell that never ends must not outlive it.
    os._exit(0)


def main() -> None:
    source, sink = (os.fdopen(os.dup(fd), mode, encoding="ascii") for fd, mode in ((0, "r"), (1, "w")))
    for fd in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), fd)
    requests: queue.Queue[str] = queue.Queue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    setup = json.loads(requests.get())
    watcher = Watcher(setup["code"], set(setup["allowed"]))
    sys.path[:0] = [setup["code"], *setup["path"]]
    while True:
        request = requests.get()
        op = json.loads(request)["op"]
        if op == "seed":
            watcher.new_page()
        emitted: list[str] = []
        with watcher.privately() if op == "value" else contextlib.nullcontext():
            reply: Json = json.loads(handle(request, emitted.append))
        reply["emitted"] = [json.loads(message) for message in emitted]
        print(json.dumps([reply, [*watcher.imports], [*watcher.opened]]), file=sink, flush=True)
        watcher.imports, watcher.opened = set(), set()


if __name__ == "__main__":
    main()
