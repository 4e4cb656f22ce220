"""Which packages code gets: those that the book lists, and those that its imports name beyond doubt."""

import functools
import importlib.util
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tiza.diagnostics import TizaError
from tiza.handlers.jupyter import STAND_INS
from tiza.pyodide import fetch
from tiza.pyodide.packages import desktop, requirements
from tiza.pyodide.packages.distribution import Distribution
from tiza.pyodide.packages.resolve import Resolver
from tiza.pyodide.packages.wheel import Wheel, read_wheel, runs_in_browser
from tiza.pyodide.versions import PYODIDE
from tiza.system import cache
from tiza.system.files import locate

BUILT_IN = frozenset(
    {*sys.stdlib_module_names, *STAND_INS, "numpy", "tiza", "js", "pyodide", "pyodide_js", "__main__"}
)
"""The top-level modules that the browser has without any package."""
_REMEMBERED_FOR = 60
"""Seconds for which a choice is reused: by the pages of one build, but not for ever by a preview."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A wheel for each of some packages, and for all that they depend on."""

    wheels: dict[str, Wheel]
    depends: dict[str, set[str]]

    def closure(self, names: Iterable[str]) -> list[str]:
        found = list(names)
        for name in found:
            found += sorted(self.depends.get(name, set()) - {*found, "numpy"})
        return sorted(found)

    def providing(self, modules: Iterable[str]) -> list[str]:
        wanted = set(modules)
        return sorted(name for name, wheel in self.wheels.items() if not wanted.isdisjoint(wheel.modules))


class Supply:
    """Raises `TizaError` for a faulty entry of `packages`, but never for a module that is only imported."""

    def __init__(
        self, modules: Iterable[str], listed: Sequence[str], book: Path, url: str | None, named: Iterable[str]
    ) -> None:
        self._own = [read_wheel(_local_wheel(e, book), local=True) for e in listed if _is_file(e)]
        self._local = tuple(_for_browser(self._own))
        self._url = url
        wanted = [_requirement(entry) for entry in listed if not _is_file(entry)]
        self.choice = self._listed = self._choose(wanted, insist=True)
        self.missing: dict[str, str] = {}
        """Why the browser cannot have each of the other modules."""
        self._sources: dict[str, Requirement] = {}
        unlisted = sorted(name for name in set(modules) - self.provided if _needs_package(name, book))
        course, faults = requirements.named_in(book, named) if unlisted else ({}, [])
        for module in unlisted:
            try:
                wanted += self._add(module, wanted, course)
            except TizaError as error:
                self.missing[module] = "; ".join(
                    [error.message, *([] if module in self._sources else faults)]
                )

    @property
    def provided(self) -> set[str]:
        """The top-level modules of the chosen packages."""
        return {module for wheel in self.choice.wheels.values() for module in wheel.modules}

    @property
    def key(self) -> str:
        """Changes when a version does."""
        return cache.digest(*sorted(wheel.key for wheel in self.choice.wheels.values()))

    @functools.cached_property
    def desktop(self) -> list[Path]:
        """For `sys.path` in the build: the listed packages, and any that the author's Python lacks."""
        listed = list(self._listed.wheels.values())
        folders = [desktop.copies(listed, self._own)] if listed else []
        for module, requirement in self._sources.items():
            if importlib.util.find_spec(module) is None:
                folders += _desktop_copy(requirement.name, cache.home(), _period())
        return folders

    def _add(
        self, module: str, wanted: list[Requirement], course: dict[str, Requirement]
    ) -> list[Requirement]:
        """Add the module's package to `choice`, and return the requirement that did so, if one was needed."""
        candidates = self._candidates(module, course)
        if module in self.provided:
            return []
        for candidate in candidates[:-1]:
            try:
                return self._take(module, wanted, candidate)
            except TizaError:
                continue
        if not candidates:
            raise TizaError(
                f"Pyodide has no package with the module '{module}', and the book names none; "
                "add its package to 'packages' in book.toml, or to requirements.txt"
            )
        return self._take(module, wanted, candidates[-1])

    def _candidates(self, module: str, course: dict[str, Requirement]) -> list[Requirement]:
        """The course's version comes first. It was chosen for another computer, so it may give way."""
        try:
            distribution = _distribution(self._url, cache.home(), _period())
            name = distribution.providing(module)
        except TizaError:
            # The mirror is out of reach, but the build's own Python can still have the package.
            if name := Distribution(None).providing(module):
                self._sources[module] = Requirement(name)
            raise
        if name:
            self._sources[module] = Requirement(name)
            built = Requirement(f"{name}=={distribution.version(name)}")
            pinned = course.get(name)
            is_compiled = distribution.has(name, SpecifierSet(), pure=False)
            return [built] if is_compiled or not (pinned and pinned.specifier) else [pinned, built]
        if pinned := requirements.providing(module, course):
            self._sources[module] = pinned
            return [pinned, Requirement(canonicalize_name(pinned.name))]
        return []

    def _take(self, module: str, wanted: list[Requirement], candidate: Requirement) -> list[Requirement]:
        choice = self._choose([*wanted, candidate], insist=False)
        if not choice.providing([module]):
            raise TizaError(f"{candidate.name} has no module '{module}' for the browser")
        self.choice = choice
        return [candidate]

    def _choose(self, wanted: list[Requirement], *, insist: bool) -> Choice:
        if not wanted and not self._local:
            return Choice({}, {})
        files = tuple(wheel.key for wheel in self._local)
        outcome = _resolve(tuple(wanted), self._local, self._url, insist, (files, cache.home(), _period()))
        if isinstance(outcome, str):
            if insist:
                _resolve.cache_clear()
            raise TizaError(outcome)
        return outcome


def _needs_package(module: str, book: Path) -> bool:
    """Whether a top-level module is neither Python's, NumPy, Tiza nor the book's own."""
    own = book / "py" / module
    return not (module in BUILT_IN or own.is_dir() or own.with_suffix(".py").is_file())


def _period() -> int:
    return int(time.monotonic() // _REMEMBERED_FOR)


@functools.lru_cache(maxsize=8)
def _distribution(url: str | None, _home: Path, _period: int) -> Distribution:
    return Distribution(url)


@functools.lru_cache(maxsize=256)
def _resolve(
    wanted: tuple[Requirement, ...], local: tuple[Wheel, ...], url: str | None, insist: bool, _when: object
) -> Choice | str:
    """The choice, or why there is none."""
    resolver = Resolver(local, _distribution(url, cache.home(), _period()), insist=insist)
    try:
        resolver.resolve(wanted)
    except TizaError as error:
        return error.message
    return Choice(dict(sorted(resolver.chosen.items())), dict(resolver.depends))


@functools.lru_cache(maxsize=256)
def _desktop_copy(name: str, _home: Path, _period: int) -> list[Path]:
    """Nothing, if pip has none: the import then fails at its own line."""
    try:
        return [desktop.completing(name)]
    except fetch.PipError:
        return []


def _is_file(entry: str) -> bool:
    return entry.lower().endswith(".whl")


def _for_browser(own: Sequence[Wheel]) -> list[Wheel]:
    local = [wheel for wheel in own if runs_in_browser(wheel)]
    for wheel in own:
        if all(wheel.name != other.name for other in local):
            raise TizaError(
                f"{wheel.path.name} does not run in the browser; list a pure-Python wheel, or one built with "
                f"pyodide-build for Pyodide {PYODIDE}"
            )
    return local


def _local_wheel(entry: str, book: Path) -> Path:
    try:
        return locate(book, book, entry)
    except LookupError as reason:
        fix = 'write its path from the book\'s folder, as in "wheels/name-1.0-py3-none-any.whl"'
        raise TizaError(f"'{entry}' in 'packages' {reason}; {fix}") from None


def _requirement(entry: str) -> Requirement:
    fix = 'write a name, as in "sympy" or "sympy==1.14", or the path of a .whl file'
    try:
        requirement = Requirement(entry)
    except InvalidRequirement:
        raise TizaError(f"'{entry}' in 'packages' is not a package; {fix}") from None
    if requirement.url:
        raise TizaError(f"'{entry}' in 'packages' is an address; {fix}")
    return requirement
