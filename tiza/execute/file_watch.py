"""Notes which files the book's Python uses, and keeps it from changing the author's own."""

import os
import sys
from pathlib import Path
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_PATHS_CHANGED = {"os.remove": 1, "os.rename": 2, "os.rmdir": 1, "os.mkdir": 1, "os.truncate": 1}
"""Audit events, and how many of their arguments are paths."""
_UNSEEN_WORK = ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.exec", "ctypes.dlopen")


class FileWatch:
    """`copy` is the folder that code may change, `book` the original, and `spared` Python's own."""

    def __init__(self, copy: str, book: str, spared: list[str]) -> None:
        self._copy, self._book, self._spared = copy, book, [copy, *spared]
        self.opened: set[str] = set()
        self.listed: set[str] = set()
        self.written: set[str] = set()
        """By the page so far. To open one of these is not to read the author's file."""
        self.may_have_written = False
        sys.addaudithook(self._audit)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (path := _absolute(arguments[0])):
            if arguments[2] & _WRITING:
                self._changing(path, os.path.realpath(path))
            if arguments[2] & os.O_TRUNC:
                self.written.add(path)
            elif path not in self.written:
                self.opened.add(path)
        elif event == "sqlite3.connect" and (path := _absolute(arguments[0])):
            self.opened.add(path)
            self.may_have_written = True
        elif event in ("os.listdir", "os.scandir") and "importlib" not in sys._getframe(1).f_code.co_filename:
            self.listed.add(_absolute(arguments[0] or "."))
        elif event == "shutil.rmtree" and (path := _absolute(arguments[0])):
            self._changing(path, os.path.realpath(path))
        elif event in _PATHS_CHANGED:
            for path in filter(None, map(_absolute, arguments[: _PATHS_CHANGED[event]])):
                if event != "os.mkdir" or not Path(path).exists():
                    self._changing(path, str(Path(path).parent.resolve() / Path(path).name))
        elif event in _UNSEEN_WORK:
            self.may_have_written = True

    def _changing(self, path: str, real: str) -> None:
        in_copy = _within(path, self._copy)
        self.may_have_written |= in_copy
        if (in_copy or _within(real, self._book)) and not any(_within(real, own) for own in self._spared):
            reason = "a build changes none of your files; write to a relative path inside the book's folder"
            raise PermissionError(f"{Path(path).name} is not written, as {reason}")


def _absolute(path: Any) -> str:
    """Empty for a file descriptor."""
    return "" if isinstance(path, int) else os.path.normpath(Path(os.fsdecode(path)).absolute())


def _within(path: str, folder: str) -> bool:
    return Path(path).is_relative_to(folder)
