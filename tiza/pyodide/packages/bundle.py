"""A book's `packages`, ready for use. The same list gives the same versions for as long as it is cached."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch, pyodide
from tiza.pyodide.archive import Parts, archive, read_parts, write_parts
from tiza.pyodide.notices import Notice, wheel_notice
from tiza.pyodide.packages import desktop
from tiza.pyodide.packages.resolve import Resolver
from tiza.pyodide.packages.wheel import installed, read_wheel, runs_in_browser, top_modules
from tiza.system import cache
from tiza.system.files import locate

_CYTHON_TYPE_CHECK = b"Buffer dtype mismatch"


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    modules: list[str]
    depends: list[str]
    needs_stock_integers: bool
    """Its Cython code takes NumPy arrays, and refuses integers of another width than it was compiled for."""

    @property
    def part(self) -> str:
        return f"package-{self.name}"


@dataclass(frozen=True, slots=True)
class PackageSet:
    packages: dict[str, Package]
    parts: Parts
    notices: list[Notice]
    desktop: Path

    def needed_by(self, modules: Iterable[str]) -> list[Package]:
        names = [name for name, package in self.packages.items() if set(package.modules) & set(modules)]
        for name in names:
            names += [other for other in self.packages[name].depends if other not in names]
        return [self.packages[name] for name in sorted(names)]


def bundle(listed: Sequence[str], book: Path, pyodide_url: str | None) -> PackageSet:
    files = [_local_wheel(entry, book) for entry in listed if entry.lower().endswith(".whl")]
    requirements = [_requirement(entry) for entry in listed if not entry.lower().endswith(".whl")]
    recipe = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    versions = pyodide.VERSION, fetch.NUMPY, desktop.INTERPRETER, pyodide_url or ""
    key = cache.digest(*sorted(listed), *(file.read_bytes() for file in files), *versions, *recipe)
    folder = cache.folder("packages", key, lambda folder: _fill(folder, requirements, files, pyodide_url))
    stored = json.loads((folder / "packages.json").read_bytes())
    return PackageSet(
        {package["name"]: Package(**package) for package, _ in stored},
        read_parts(folder),
        [Notice(**notice) for _, notice in stored],
        folder / "desktop",
    )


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


def _fill(folder: Path, requirements: list[Requirement], files: list[Path], pyodide_url: str | None) -> None:
    own = [read_wheel(file, local=True) for file in files]
    local = [wheel for wheel in own if runs_in_browser(wheel)]
    for wheel in own:
        if all(wheel.name != other.name for other in local):
            raise TizaError(
                f"{wheel.path.name} does not run in the browser; list a pure-Python wheel, or one built with "
                f"pyodide-build for Pyodide {pyodide.VERSION}"
            )
    resolver = Resolver(local, pyodide_url, folder / "downloads")
    resolver.resolve(requirements)
    stored, parts = [], {}
    for name, wheel in sorted(resolver.chosen.items()):
        content, depends = installed(wheel), resolver.depends[name]
        cython = any(_CYTHON_TYPE_CHECK in data for path, data in content.items() if path.endswith(".so"))
        package = Package(
            name, top_modules(content), sorted(depends - {"numpy"}), cython and "numpy" in depends
        )
        stored.append([asdict(package), asdict(wheel_notice(wheel.path, name, wheel.version))])
        parts[package.part] = archive(content)
        desktop.install(wheel, own, folder / "desktop")
    write_parts(folder, parts)
    (folder / "packages.json").write_text(json.dumps(stored), encoding="ascii")
    shutil.rmtree(folder / "downloads", ignore_errors=True)
