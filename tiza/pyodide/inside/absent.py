"""Notices when code reaches for a module or a data file that has not been loaded yet."""

import os
from collections.abc import Iterable
from typing import Any


class NotYetLoaded(BaseException):
    """Ends the request, to be repeated once the parts are here. `except Exception` must not stop it."""


class Absent:
    """An import finder, and an audit hook, that know which parts of the runtime hold what."""

    def __init__(self) -> None:
        self.modules: dict[str, list[str]] = {}
        self.files: dict[str, list[str]] = {}
        self.arrived: set[str] = set()
        self.wanted: list[str] = []

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self._require(self.modules.get(name, ()))

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            self._require(self.files.get(os.path.abspath(os.fsdecode(arguments[0])), ()))

    def _require(self, parts: Iterable[str]) -> None:
        lacking = [part for part in parts if part not in self.arrived]
        if lacking:
            self.wanted += lacking
            raise NotYetLoaded
