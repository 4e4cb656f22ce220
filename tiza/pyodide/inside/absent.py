"""Notices when code reaches for a module or a file that has not been loaded yet, and gets it."""

import os
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PATH_ARGUMENT = {"open": 0, "sqlite3.connect": 0, "ctypes.dlopen": 0, "import": 1}
"""The audit events that read a file, and which of their arguments names it."""


class NotYetLoaded(BaseException):
    """Ends the request, to be repeated once the parts are here. `except Exception` must not stop it."""


class Absent:
    """Knows which parts have arrived, and which the running request lacks."""

    def __init__(self) -> None:
        self.arrived: set[str] = set()
        self.wanted: list[str] = []
        """Names of parts, and paths of stand-ins, which know their part."""
        self.wait: Callable[[list[str]], None] | None = None
        """Returns once these are here. Without it, the request is abandoned."""

    def require(self, parts: Iterable[str]) -> bool:
        """Whether any had to be fetched."""
        lacking = [part for part in parts if part not in self.arrived]
        if lacking and self.wait:
            self.wait(lacking)
        elif lacking:
            self.wanted += lacking
            raise NotYetLoaded
        return bool(lacking)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _PATH_ARGUMENT:
            path = arguments[_PATH_ARGUMENT[event]]
            if isinstance(path, str | bytes | os.PathLike) and _is_stand_in(path):
                self.require([os.path.abspath(os.fsdecode(path))])


def _is_stand_in(path: Any) -> bool:
    """`theme/js/python/files.js` dates them at the very start of 1970."""
    try:
        return os.stat(path).st_mtime == 0
    except (OSError, ValueError):
        return False


class Finder:
    """An import finder for the modules of parts that may not have arrived."""

    def __init__(self, absent: Absent) -> None:
        self._absent = absent
        self.modules: dict[str, list[str]] = {}

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        if not self._absent.require(self.modules.get(name, ())):
            return None
        if name in sys.modules:
            # Pyodide's own layer started meanwhile, and imported it.
            return ModuleSpec(name, _AlreadyImported(sys.modules.pop(name)))  # type: ignore[arg-type]
        return next(filter(None, (finder.find_spec(name, path) for finder in sys.meta_path)), None)


class _AlreadyImported:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = self._module
