"""Fetches, shrinks and packs the Python that runs in the reader's browser."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiza.pyodide import changes
from tiza.pyodide.archive import Parts
from tiza.pyodide.binaries import binary_parts
from tiza.pyodide.library import REST, library_parts
from tiza.pyodide.notices import Notice, runtime_notices
from tiza.pyodide.own import code_parts, data_parts
from tiza.pyodide.packages.layout import Layout, layout
from tiza.pyodide.packages.supply import Supply

__all__ = ["Notice", "Pack", "Supply", "pack", "supply"]

_LEAN = ["script", "wasm", "lean", "tiza", "imports", "numpy", "book", "data"]
_GRADUAL = ["script", "wasm", "core", "tiza", "handlers", "cell-imports", "numpy", "book", "sources", "data"]


@dataclass(frozen=True, slots=True)
class Pack:
    files: dict[str, Path]
    """By address from the site's root."""
    pages: dict[str, dict[str, Any]]
    """For each page's client, the `Runtime` of `theme/js/python/plan.js`."""
    notices: list[Notice]


def supply(
    modules: Iterable[str],
    packages: Sequence[str],
    book: Path,
    pyodide_url: str | None,
    named: Iterable[str] = (),
) -> Supply:
    """The packages for code that imports these top-level modules.

    `packages` is the book's setting, and `named` has requirements besides those of its requirements files.
    """
    return Supply(modules, packages, book, pyodide_url, named)


def pack(
    *,
    code: Mapping[str, Path],
    data: Mapping[str, Path],
    packages: Sequence[str],
    book: Path,
    pyodide_url: str | None,
    imports: Mapping[str, set[str]],
    named: Sequence[str] = (),
    compiles: bool = True,
) -> Pack:
    """`code` is by path within `py/`, `data` by path from `content/`; `imports` has each page's modules.

    Unless it `compiles` the code, the browser does.
    """
    files = data_parts(code, data)
    common = binary_parts() | library_parts() | code_parts(code, compiles=compiles) | files
    rest = [*REST, *(part for part in files if part != "data")]
    notices = {notice.name: notice for notice in runtime_notices()}
    published = {chunk.address: chunk.path for chunks in common.values() for chunk in chunks}
    pages: dict[str, dict[str, Any]] = {}
    by_modules: dict[frozenset[str], dict[str, Any]] = {}
    by_packages: dict[tuple[str, ...], dict[str, Any]] = {}
    for page, modules in imports.items():
        if frozenset(modules) not in by_modules:
            supplied = supply(modules, packages, book, pyodide_url, named)
            imported = supplied.choice.providing(modules)
            if (key := (supplied.key, *imported)) not in by_packages:
                own = layout(supplied.choice, imported)
                published |= {chunk.address: chunk.path for chunks in own.parts.values() for chunk in chunks}
                notices |= {f"{notice.name} {notice.version}": notice for notice in own.notices}
                by_packages[key] = _runtime(common, rest, own)
            by_modules[frozenset(modules)] = by_packages[key]
        pages[page] = by_modules[frozenset(modules)]
    return Pack(published, pages, list(notices.values()))


def _runtime(common: Parts, rest: list[str], packages: Layout) -> dict[str, Any]:
    parts = common | packages.parts
    gradual = {"start": _GRADUAL, "uses": packages.start}
    lean = _LEAN if changes.uses("lean") else [*_GRADUAL, "extras", "random", "library"]
    return {
        "parts": {name: [(chunk.address, chunk.size) for chunk in chunks] for name, chunks in parts.items()},
        "lean": lean if changes.uses("held-layer") else [*_LEAN, *REST],
        "complete": [*_GRADUAL, *rest],
        "uses": [*rest, *packages.parts] if packages.parts else [],
        "gradual": gradual if packages.gradual and changes.uses("gradual") else None,
        "env": {changes.WITHOUT: " ".join(changes.left_out())} if changes.left_out() else {},
    }
