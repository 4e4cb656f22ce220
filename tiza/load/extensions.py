"""Fills the registry: from Tiza's own parts, and then from the modules that `extensions` names."""

import contextlib
import importlib
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from tiza.diagnostics import Place, TizaError
from tiza.load.settings import Settings
from tiza.registry import Registry
from tiza.system.files import stamp
from tiza.system.theme_files import extend_theme

_BUILT_IN = ("tiza.activities", "tiza.export")


class Extensions:
    """One book's registry, made again when an extension's file changes."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folders = [str(root / name) for name in ("", "extensions", "py", "content")]
        self._files: dict[str, Path] = {}
        """The book's own modules that were imported, by name."""
        self._kept: tuple[object, Registry] | None = None

    def registry(self, settings: Settings) -> Registry:
        names = settings.config.extensions
        if self._kept and self._kept[0] == self._state(names):
            return self._kept[1]
        self._kept, registry = None, Registry()
        for name in self._files:
            sys.modules.pop(name, None)
        self._files = {}
        for name in _BUILT_IN:
            importlib.import_module(name).setup(registry)
        for name in names:
            self._set_up(name, registry, settings.where(name))
        extend_theme(self._root, registry.themes)
        self._kept = self._state(names), registry
        return registry

    @contextlib.contextmanager
    def blaming(self) -> Iterator[None]:
        """Reports an exception that passed through one of the book's extensions at that line."""
        try:
            yield
        except TizaError:
            raise
        except Exception as error:
            if place := self._place_of(error):
                raise TizaError(f"this extension fails: {type(error).__name__}: {error}", place) from error
            raise

    def _state(self, names: tuple[str, ...]) -> object:
        return names, [stamp(file) for file in self._files.values()]

    def _set_up(self, name: str, registry: Registry, place: Place) -> None:
        try:
            with self._importing_from_book():
                module = importlib.import_module(name)
                if not callable(getattr(module, "setup", None)):
                    raise TizaError(f"the extension '{name}' needs a function setup(registry)", place)
                module.setup(registry)
        except TizaError:
            raise
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
                fix = f"put {name}.py in the book's folder, or install the package that has it"
                raise TizaError(f"there is no extension '{name}'; {fix}", place) from error
            problem = f"the extension '{name}' fails: {type(error).__name__}: {error}"
            raise TizaError(problem, self._place_of(error) or place) from error

    @contextlib.contextmanager
    def _importing_from_book(self) -> Iterator[None]:
        """The book's folders are searched last, so that a file of its own cannot replace a module of ours."""
        before, wrote_none = set(sys.modules), sys.dont_write_bytecode
        importlib.invalidate_caches()
        sys.path += self._folders
        sys.dont_write_bytecode = True
        try:
            yield
        finally:
            del sys.path[-len(self._folders) :]
            sys.dont_write_bytecode = wrote_none
            for module in sys.modules.keys() - before:
                if (file := getattr(sys.modules[module], "__file__", None)) and self._is_own(Path(file)):
                    self._files[module] = Path(file)

    def _is_own(self, file: Path) -> bool:
        """An environment, or Tiza itself, may lie inside the book's folder."""
        others = Path(sys.prefix), Path(__file__).parents[1]
        return file.is_relative_to(self._root) and not any(map(file.is_relative_to, others))

    def _place_of(self, error: Exception) -> Place | None:
        lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            lines.append((error.filename, error.lineno))
        for name, line in reversed(lines):
            if self._is_own(Path(name)):
                return Place(Path(name).relative_to(self._root).as_posix(), line or 1)
        return None
