"""The process in which the book's Python runs: a JSON line in, a JSON line out.

It starts each page afresh, as a browser does, and notes what the page's code imports and opens, since those
must be published with it. `{setup}` and `{eval}` are private: they get their own copies of the book's
modules, and publish nothing.
"""

import ast
import builtins
import contextlib
import functools
import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from tiza.execute.file_watch import FileWatch
from tiza.handlers import dispatch
from tiza.system.python_source import imported, possible_path


@functools.cache
def _compile(path: str, source: bytes) -> tuple[CodeType, set[str], set[str]]:
    """A module's code, what it may import, and its strings that may name files. Writes nothing to disk."""
    tree = ast.parse(source, path)
    nodes = list(ast.walk(tree))
    modules = {name.partition(".")[0] for node in nodes for name in imported(node)}
    names = {name for name in map(possible_path, nodes) if "." in name}
    return compile(tree, path, "exec", dont_inherit=True), modules, names


class ImportWatch:
    """The book's modules are those under `root`."""

    def __init__(self, root: str, files: FileWatch) -> None:
        self._root, self._files = root + os.sep, files
        self._private = False
        self._other_copies: dict[str, ModuleType] = {}
        self._own: set[str] = set()
        self.imports: set[str] = set()
        self._import = builtins.__import__
        builtins.__import__ = self._noted_import
        sys.path_hooks.insert(0, self._finder)

    def new_page(self) -> None:
        self._take()
        self._other_copies = {}
        dispatch.forget(self._root.removesuffix(os.sep))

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
        names = [name for name in sys.modules if name.partition(".")[0] in self._own]
        return {name: sys.modules.pop(name) for name in names}

    def _finder(self, folder: str) -> FileFinder:
        if not (os.path.realpath(folder) + os.sep).startswith(self._root):
            raise ImportError
        watch = self

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                watch._own.add(fullname.partition(".")[0])
                code, modules, names = _compile(self.path, Path(self.path).read_bytes())
                if not watch._private:
                    watch.imports |= modules
                    files = filter(os.path.isfile, names)
                    watch._files.opened |= {os.path.normpath(Path(name).absolute()) for name in files}
                return code

        return FileFinder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (Loader, [".py"]))

    def _noted_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        # Compiled extensions import too, from under the author's frame, but with other globals.
        if not level and sys._getframe(1).f_globals is globals and globals.get("__name__") == "__main__":
            self.imports.add(name.partition(".")[0])
        return self._import(name, globals, locals, fromlist, level)


def _listen(source: int, requests: "queue.Queue[bytes]") -> None:
    for line in os.fdopen(source, "rb"):
        requests.put(line)
    # The build is gone, perhaps killed; neither a cell nor what it has started may outlive it.
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    source, sink, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)

    def disconnect(*descriptors: int) -> None:
        for descriptor in descriptors:
            os.dup2(nowhere, descriptor)

    disconnect(0, 1)
    if sys.platform != "win32":
        # The build waits for as long as any process holds the pipe open.
        os.register_at_fork(after_in_child=lambda: disconnect(source, sink))
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(source, requests), daemon=True).start()
    setup, process, replies = json.loads(requests.get()), os.getpid(), os.fdopen(sink, "w", encoding="ascii")
    files = FileWatch(setup["copy"], setup["book"], setup["spared"])
    modules = ImportWatch(setup["root"], files)
    sys.path.insert(0, str(Path(setup["root"], "py")))
    while True:
        step = json.loads(requests.get())
        request = step["request"]
        sys.path[1:1] = [folder for folder in step["path"] if folder not in sys.path]
        if request["op"] == "seed":
            os.chdir(setup["content"])
            modules.new_page()
            files.written.clear()
        emitted: list[str] = []
        started = time.thread_time()
        with modules.privately() if request["op"] == "value" else contextlib.nullcontext():
            reply = json.loads(dispatch.handle(json.dumps(request), emitted.append))
        if os.getpid() != process:
            os._exit(0)
        reply["emitted"] = [json.loads(message) for message in emitted]
        noted = {
            "imports": modules.imports,
            "opened": files.opened,
            "listed": files.listed,
            "written": files.written,
        }
        answer = {
            "reply": reply,
            "wrote": files.may_have_written,
            "seconds": time.thread_time() - started,
        } | {name: sorted(each) for name, each in noted.items()}
        print(json.dumps(answer), file=replies, flush=True)
        for each in (modules.imports, files.opened, files.listed):
            each.clear()
        files.may_have_written = False


if __name__ == "__main__":
    main()
