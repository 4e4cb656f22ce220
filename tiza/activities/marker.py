"""The page's own marker, run under Node, so that the build and the reader's browser cannot disagree."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

import msgspec

from tiza.diagnostics import TizaError
from tiza.handlers.dispatch import Json
from tiza.strings import translator
from tiza.system import cache, node
from tiza.system.pipes import converse

_TIME_LIMIT = 120


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Literal["right", "wrong"] | None
    """None for what is no answer, such as unreadable text."""
    note: str = ""
    """The key of an interface string that says why."""
    values: dict[str, Any] = field(default_factory=dict)

    def reason(self) -> str:
        """The note in English, to end a message to the author."""
        return translator("en")(self.note, **self.values).rstrip(".")


class Marker:
    """Marks with the kinds of question of the book at `root`. Node starts when it is first needed."""

    def __init__(self, root: Path | None) -> None:
        self._root = root
        self._process: subprocess.Popen[bytes] | None = None
        self._workspace: Path | None = None
        self._replies: dict[str, list[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def mark(self, key: Json, response: Json, language: str) -> Verdict:
        """The verdict on a saved response, which has `chosen` or `typed`."""
        return msgspec.convert(self._call([("mark", key, response, language)])[0], Verdict)

    def mark_texts(self, answers: Iterable[tuple[Json, str]], language: str) -> list[Verdict]:
        """The verdict on each typed text, against the key beside it."""
        calls = [("markText", key, text, language) for key, text in answers]
        return msgspec.convert(self._call(calls), list[Verdict])

    def tex(self, key: Json, text: str, language: str) -> str:
        """How `text` is read; "" where typesetting would add nothing."""
        return str(self._call([("tex", key, text, language)])[0])

    def refresh(self) -> None:
        """Begin anew if the book's scripts have changed."""
        if self._process and node.workspace(self._root) != self._workspace:
            self.close()

    def close(self) -> None:
        self._replies = {}
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def _call(self, calls: Sequence[tuple[object, ...]]) -> list[Any]:
        key = cache.digest(json.dumps(calls))
        if key not in self._replies:
            self._replies[key] = self._ask(calls)
        return self._replies[key]

    def _ask(self, calls: Sequence[tuple[object, ...]]) -> list[Any]:
        if not self._process:
            self._workspace = node.workspace(self._root)
            command = [node.executable(), str(self._workspace / "tools/mark.js")]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        try:
            reply = json.loads(converse(self._process, [calls], _TIME_LIMIT) or '{"error": "Node ended"}')
        except TimeoutError:
            reply = {"error": f"it did not finish in {_TIME_LIMIT} seconds"}
        if "error" in reply:
            self.close()
            raise TizaError(f"an answer could not be marked ({reply['error']}); check theme/js/questions/")
        results: list[Any] = reply["results"]
        return results
