"""Which of the modules that a page imports the browser can have."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.handlers.jupyter import STAND_INS
from tiza.model.book import Book
from tiza.pyodide import Pack, desktop_path, pack, provided_modules

BUILT_IN = frozenset({*sys.stdlib_module_names, *STAND_INS, "numpy", "tiza", "js", "pyodide", "__main__"})


@dataclass
class Supply:
    provided: set[str] = field(default_factory=set)
    missing: dict[str, str] = field(default_factory=dict)
    desktop: list[Path] = field(default_factory=list)
    key: str = ""


def supply_for(book: Book, modules: set[str]) -> Supply:
    packages = book.config.packages, book.root, book.config.pyodide_url
    try:
        provided, desktop = provided_modules(*packages), desktop_path(*packages)
    except TizaError as error:
        raise TizaError(error.message, book.config_places["packages"]) from error
    fix = "to use a package in the browser, add it to 'packages' in book.toml"
    return Supply(provided, dict.fromkeys(modules - provided, fix), desktop, str(desktop))


def bare_runtime(book: Book, modules: set[str]) -> Pack:
    """Without the book's code and data, so that it stays the same when they change. Its page is ""."""
    config = book.config
    return pack(
        code={},
        data={},
        packages=config.packages,
        book=book.root,
        pyodide_url=config.pyodide_url,
        imports={"": modules},
    )
