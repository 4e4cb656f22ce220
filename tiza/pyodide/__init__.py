"""Fetches, shrinks and packs the Python that runs in the reader's browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tiza.pyodide.archive import Parts
from tiza.pyodide.binaries import binary_parts
from tiza.pyodide.inside import STOCK_INTEGERS
from tiza.pyodide.library import library_parts
from tiza.pyodide.notices import Notice, runtime_notices
from tiza.pyodide.own import code_parts, data_parts

if TYPE_CHECKING:
    from tiza.pyodide.packages.bundle import PackageSet

__all__ = ["Notice", "Pack", "desktop_path", "pack", "provided_modules"]


@dataclass(frozen=True, slots=True)
class Pack:
    files: dict[str, Path]
    """By address from the site's root."""
    pages: dict[str, dict[str, Any]]
    """For each page's client: the chunks of the `parts`, the parts that start a `lean` and a `complete`
    interpreter, those that the page `uses` besides, and the interpreter's `env`."""
    notices: list[Notice]


def pack(
    *,
    code: Mapping[str, Path],
    data: Mapping[str, Path],
    packages: Sequence[str],
    book: Path,
    pyodide_url: str | None,
    imports: Mapping[str, set[str]],
) -> Pack:
    """`code` is by path within `py/`, `data` by path from `content/`; `imports` has each page's modules."""
    files = data_parts(code, data)
    parts = binary_parts() | library_parts() | code_parts(code) | files
    start = {
        "lean": ["script", "wasm", "lean", "book", "imports", "data", "numpy"],
        "complete": ["script", "wasm", "library", "book", "sources", *files, "numpy", "random"],
    }
    notices = runtime_notices()
    plain = {"parts": _addresses(parts), **start, "uses": [], "env": {}}
    pages: dict[str, dict[str, Any]] = dict.fromkeys(imports, plain)
    if extra := _bundle(packages, book, pyodide_url):
        common = dict(parts)
        for page, modules in imports.items():
            if needed := extra.needed_by(modules):
                own = {package.part: extra.parts[package.part] for package in needed}
                stock = any(package.needs_stock_integers for package in needed)
                env = {STOCK_INTEGERS: "1"} if stock else {}
                uses = ["library", "random", *files, *own]
                pages[page] = {**plain, "parts": _addresses(common | own), "uses": uses, "env": env}
                parts |= own
        notices += [notice for notice in extra.notices if extra.packages[notice.name].part in parts]
    return Pack({chunk.address: chunk.path for chunks in parts.values() for chunk in chunks}, pages, notices)


def desktop_path(packages: Sequence[str], book: Path, pyodide_url: str | None) -> list[Path]:
    """What to add to `sys.path` for the build to import the listed packages."""
    extra = _bundle(packages, book, pyodide_url)
    return [extra.desktop] if extra else []


def provided_modules(packages: Sequence[str], book: Path, pyodide_url: str | None) -> set[str]:
    """The top-level modules of the listed packages and of their dependencies."""
    extra = _bundle(packages, book, pyodide_url)
    return {name for package in extra.packages.values() for name in package.modules} if extra else set()


def _bundle(packages: Sequence[str], book: Path, pyodide_url: str | None) -> "PackageSet | None":
    if not packages:
        return None
    from tiza.pyodide.packages.bundle import bundle

    return bundle(packages, book, pyodide_url)


def _addresses(parts: Parts) -> dict[str, list[tuple[str, int]]]:
    return {name: [(chunk.address, chunk.size) for chunk in chunks] for name, chunks in parts.items()}
