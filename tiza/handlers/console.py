"""The streams of a reader's code: what it prints is sent on line by line, up to a limit."""

import contextlib
import io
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
    def __init__(self, emit: Callable[[Json], None]) -> None:
        self._emit = emit
        self._kind = "stdout"
        self._line: list[str] = []
        self._characters = 0
        self._messages = 0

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
            self._emit({"kind": self._kind, "text": text.replace("\r\n", "\n").replace("\r", "\n")})

    def figure(self, html: str) -> None:
        """A figure takes up the room of a hundred lines."""
        self.flush()
        if self._messages >= MAX_MESSAGES:
            raise Flood
        self._messages += 100
        self._emit({"kind": "figure", "html": html})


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
    return _open[-1]


def _warning(message: object, category: type[Warning], *place: object) -> str:
    """Without its place, which may be a path on the author's computer."""
    return f"{category.__name__}: {message}\n"


@contextlib.contextmanager
def capture(emit: Callable[[Json], None]) -> Iterator[None]:
    before = sys.stdin, sys.stdout, sys.stderr, warnings.formatwarning
    vars(warnings)["formatwarning"] = _warning
    sys.stdin, sys.stdout, sys.stderr = _Keyboard(), _Writer("stdout"), _Writer("stderr")
    _open.append(Console(emit))
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, warnings.formatwarning = before
        _open.pop().flush()
