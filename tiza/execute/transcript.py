"""What one Python answered to a page's requests, kept on disk so that a rebuild runs only what changed."""

import contextlib
import functools
import hashlib
import json
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Protocol

import msgspec

from tiza.handlers.dispatch import Json
from tiza.system import cache
from tiza.system.files import SITE_MARKER, stamp

RETRY_AFTER = 24 * 3600
"""Seconds for which a page with a failure is kept, since its cause may pass, as the network's does."""


class Answer(msgspec.Struct):
    reply: Json = {}
    """With `emitted`: the messages that came ahead of it."""
    ended: Literal["", "timeout", "crash"] = ""
    """Why there is no reply."""
    imports: list[str] = []
    opened: list[str] = []
    listed: list[str] = []
    written: list[str] = []
    seconds: float = 0
    """Of the processor's time."""
    wrote: bool = False
    """Whether any file may have changed."""


class Python(Protocol):
    def new_page(self) -> None: ...
    def perform(self, step: Json) -> Answer: ...


class _Stored(msgspec.Struct):
    key: str
    expires: float | None
    inputs: dict[str, str]
    """The state of each file and folder that the code used or looked for."""
    answers: list[tuple[str, Answer]]


class Transcript:
    """Answers from the last build for as long as the steps are the same, and from `python` after that.

    `name` tells this page and Python from the others of the book at `root`.
    `key` stands for all else that the answers depend on.
    """

    def __init__(self, python: Python, root: Path, name: str, key: str) -> None:
        self._python, self._key = python, key
        self._file = _folder() / f"{_book_name(root)}-{name}.json"
        self._earlier = self._load()
        self._done: list[tuple[Json, str, Answer]] = []
        self._inputs: dict[str, str] = {}
        self._running = self._changed = False

    def ask(self, step: Json, identity: object) -> Answer:
        """`identity` is the part of `step` that decides its answer."""
        name, position = cache.digest(json.dumps(identity, sort_keys=True)), len(self._done)
        if not self._changed and position < len(self._earlier) and self._earlier[position][0] == name:
            answer = self._earlier[position][1]
        else:
            self._catch_up()
            answer = self._python.perform(step)
        self._done.append((step, name, answer))
        self.depends_on([*answer.opened, *answer.listed])
        return answer

    def depends_on(self, paths: Iterable[str]) -> None:
        self._inputs |= {path: _state(path) for path in paths if path not in self._inputs}

    def restart(self) -> None:
        """The Python has ended, so before another step it must repeat those that it finished."""
        self._running = False

    def save(self) -> None:
        if not self._changed:
            return
        answers = [(name, answer) for _, name, answer in self._done]
        failed = any(answer.ended or answer.reply.keys() & {"failure", "error"} for _, answer in answers)
        stored = _Stored(self._key, time.time() + RETRY_AFTER if failed else None, self._inputs, answers)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        partial = self._file.with_suffix(f".{os.getpid()}")
        partial.write_bytes(msgspec.json.encode(stored))
        partial.replace(self._file)
        _prune(self._file.parent)

    def _catch_up(self) -> None:
        if not self._running:
            self._running = self._changed = True
            self._python.new_page()
            for step, _, answer in self._done:
                if not answer.ended:
                    self._python.perform(step)

    def _load(self) -> list[tuple[str, Answer]]:
        try:
            stored = msgspec.json.decode(self._file.read_bytes(), type=_Stored)
            self._file.touch()
        except (OSError, msgspec.DecodeError):
            return []
        current = stored.key == self._key and (stored.expires is None or time.time() < stored.expires)
        return stored.answers if current and all(_state(p) == was for p, was in stored.inputs.items()) else []


def forget_results(root: Path) -> None:
    """So that the next build runs all of the book's Python."""
    for file in _folder().glob(f"{_book_name(root)}-*"):
        file.unlink(missing_ok=True)


def _folder() -> Path:
    return cache.home() / "results"


def _book_name(root: Path) -> str:
    return cache.digest(os.fsencode(root))


def _state(name: str) -> str:
    path = Path(name)
    try:
        if path.is_dir():
            entries = (e for e in path.iterdir() if e.name[0] != "." and not os.path.lexists(e / SITE_MARKER))
            return cache.digest(*sorted(os.fsencode(entry.name) for entry in entries))
        return _content(path, stamp(path)) if path.is_file() else ""
    except (OSError, ValueError):
        return ""


@functools.lru_cache(maxsize=10_000)
def _content(path: Path, _stamp: object) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


@functools.cache
def _prune(folder: Path) -> None:
    """Once in a process."""
    for file in folder.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - file.stat().st_mtime > cache.UNUSED_FOR:
                file.unlink()
