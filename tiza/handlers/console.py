"""The streams of a reader's code: what it prints is sent on line by line, up to a limit."""

import contextlib
import io
import itertools
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import NoReturn

from tiza.handlers.dispatch import Json

MAX_CHARACTERS = 100_000
MAX_MESSAGES = 5_000

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Flood(BaseException):
    """Too much output. Not an `Exception`, so that the reader's `except Exception` does not go on."""


class NoInput(BaseException):
    """The code asked for the keyboard."""


class Console:
    def __init__(self, emit: Callable[[Json], None], name: str = "output") -> None:
        self._emit = emit
        self._anchors = (f"{name}-{number}" for number in itertools.count(1))
        self._kind = "stdout"
        self._line: list[str] = []
        self._characters = 0
        self._messages = 0
        self._clears_first = False

    def write(self, kind: str, text: str) -> None:
        if kind != self._kind:
            self.flush()
            self._kind = kind
        room = max(MAX_CHARACTERS - self._characters, 0)
        self._characters += len(text)
        if room and text:
            self._line.append(text[:room])
        if len(text) > room or self._messages >= MAX_MESSAGES:
            self._line = self._line if self._messages < MAX_MESSAGES else []
            raise Flood
        if "\n" in text:
            self.flush()

    def flush(self) -> None:
        if self._line:
            text, self._line = "".join(self._line), []
            self._messages += 1
            text = _TERMINAL_CODE.sub("", text.encode(errors="replace").decode())
            self._put({"kind": self._kind, "text": text.replace("\r\n", "\n")})

    def send(self, part: Json) -> None:
        """A figure takes up the room of ten lines."""
        if part.keys() == {"kind", "text"}:
            self.write(part["kind"], part["text"])
            return
        self.flush()
        if self._messages >= MAX_MESSAGES:
            raise Flood
        self._messages += 0 if part.get("replaces") else 10
        self._put(part)

    def new_anchor(self) -> str:
        """An `id` for an element of the output, which is the same each time that the code runs."""
        return next(self._anchors)

    def clear(self, *, wait: bool) -> None:
        self.flush()
        self._characters = self._messages = 0
        self._clears_first = wait
        if not wait:
            self._emit({"kind": "clear"})

    def _put(self, part: Json) -> None:
        if self._clears_first:
            self._clears_first = False
            self._emit({"kind": "clear"})
        self._emit(part)


class _Writer(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if _open:
            current().write(self._kind, text)
        return len(text)

    def flush(self) -> None:
        if _open:
            current().flush()


class _Keyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise NoInput

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        raise NoInput


_open: list[Console] = []


def current() -> Console:
    """The console of the code that is running. A stream kept from an earlier cell writes here too."""
    return _open[-1] if _open else Console(lambda part: None)


def settled(parts: list[Json]) -> list[Json]:
    """What stays on the screen once these parts have been shown in turn."""
    shown: list[Json] = []
    for part in parts:
        if part["kind"] == "clear":
            shown = [each for each in shown if each["kind"] == "glue"]
        elif part.get("replaces"):
            shown = [part if each.get("id") == part["id"] else each for each in shown]
        else:
            shown.append(part)
    joined: list[Json] = []
    for stream, run in itertools.groupby(
        shown, lambda part: len(part) == 2 and "text" in part and part["kind"]
    ):
        pieces = list(run)
        if stream:
            pieces = [{"kind": stream, "text": overwritten("".join(piece["text"] for piece in pieces))}]
        joined += pieces
    return joined


def overwritten(text: str) -> str:
    """A progress bar returns to the start of its line, and writes each state over the last."""
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))


def _warning(message: object, category: type[Warning], file: str, *line: object) -> str:
    """Without its place, which may be a path on the author's computer."""
    # That one library is out of date with another is nothing that a cell's author or reader can mend.
    if issubclass(category, FutureWarning | DeprecationWarning) and "site-packages" in file:
        return ""
    return f"{category.__name__}: {message}\n"


@contextlib.contextmanager
def capture(emit: Callable[[Json], None], name: str = "output") -> Iterator[None]:
    before = sys.stdin, sys.stdout, sys.stderr, warnings.formatwarning
    vars(warnings)["formatwarning"] = _warning
    sys.stdin, sys.stdout, sys.stderr = _Keyboard(), _Writer("stdout"), _Writer("stderr")
    _open.append(Console(emit, name))
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, warnings.formatwarning = before
        _open.pop().flush()
