"""Chooses one wheel for each wanted package and for each of its dependencies."""

from collections import defaultdict
from collections.abc import Sequence

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch
from tiza.pyodide.packages import index
from tiza.pyodide.packages.distribution import Distribution
from tiza.pyodide.packages.wheel import Wheel
from tiza.pyodide.versions import NUMPY, PYTHON

_BROWSER = {
    "implementation_name": "cpython",
    "implementation_version": f"{PYTHON}.0",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "0",
    "platform_system": "Emscripten",
    "platform_version": "",
    "python_full_version": f"{PYTHON}.0",
    "python_version": PYTHON,
    "sys_platform": "emscripten",
}

_ALSO_NEEDS = {"pandas": [Requirement("tzdata")]}
"""What the lock file leaves out. A desktop has the system's time zones, and a browser none."""


class _Conflict(Exception):
    """A wheel was chosen before all the limits on its version were known."""


class Resolver:
    def __init__(self, local: Sequence[Wheel], distribution: Distribution, *, insist: bool) -> None:
        """With `insist`, the index is asked even for what it lacked a moment ago."""
        self._local = {wheel.name: wheel for wheel in local}
        self._distribution = distribution
        self._insist = insist
        self._limits: defaultdict[str, SpecifierSet] = defaultdict(SpecifierSet)
        self._pyodides: set[str] = set()
        self.chosen: dict[str, Wheel] = {}
        self.depends: defaultdict[str, set[str]] = defaultdict(set)

    def resolve(self, requirements: Sequence[Requirement]) -> None:
        """Limits only ever narrow, so each new attempt is nearer to an answer or to an error."""
        while True:
            self.chosen.clear()
            self.depends.clear()
            self._pyodides.clear()
            try:
                self._walk([*requirements, *map(Requirement, self._local)])
            except _Conflict:
                continue
            return

    def _walk(self, listed: list[Requirement]) -> None:
        queue = [(requirement, "") for requirement in listed if _applies(requirement, "")]
        seen = set()
        for requirement, parent in queue:
            name = canonicalize_name(requirement.name)
            self.depends[parent].add(name)
            if name == "numpy":
                _require(NUMPY, requirement, parent, "the browser's NumPy")
                continue
            wheel = self._choose(name, requirement, parent)
            for extra in ("", *sorted(requirement.extras)):
                if (name, extra) not in seen:
                    seen.add((name, extra))
                    requires = *wheel.requires, *_ALSO_NEEDS.get(name, ())
                    queue += [(needed, name) for needed in requires if _applies(needed, extra)]

    def _choose(self, name: str, requirement: Requirement, parent: str) -> Wheel:
        self._limits[name] &= requirement.specifier
        limits = self._limits[name]
        if name in self._local:
            _require(self._local[name].version, requirement, parent, self._local[name].path.name)
            self.chosen[name] = self._local[name]
        elif name in self.chosen:
            if limits and not limits.contains(self.chosen[name].version, prereleases=True):
                raise _Conflict
        # What one of Pyodide's builds depends on comes from the same set, which was tested together.
        elif self._distribution.has(name, limits, pure=parent in self._pyodides):
            self.chosen[name] = self._distribution.wheel(name)
            self._pyodides.add(name)
        else:
            try:
                self.chosen[name] = self._from_index(f"{name}{limits}", parent)
            except TizaError:
                # A mirror of Pyodide may be within reach where the index is not.
                if not self._distribution.has(name, limits, pure=True):
                    raise
                self.chosen[name] = self._distribution.wheel(name)
                self._pyodides.add(name)
        return self.chosen[name]

    def _from_index(self, requirement: str, parent: str) -> Wheel:
        try:
            return index.browser_wheel(requirement, insist=self._insist)
        except fetch.PipError as error:
            needed = f", which {parent} needs," if parent else ""
            raise TizaError(
                f"no wheel of '{requirement}'{needed} was found for the browser; check the name, the "
                f"version and the network, or build one with pyodide-build (pip said: {error})"
            ) from error


def _applies(requirement: Requirement, extra: str) -> bool:
    return requirement.marker is None or requirement.marker.evaluate({**_BROWSER, "extra": extra})


def _require(version: str, requirement: Requirement, parent: str, fixed: str) -> None:
    if not requirement.specifier.contains(version, prereleases=True):
        asker = parent or "'packages'"
        raise TizaError(
            f"{asker} asks for {requirement.name}{requirement.specifier}, but {fixed} is {version}; "
            "choose a version that accepts it"
        )
