"""Decides what of the book's Python and data goes to the browser, and has it packed."""

import os
from collections.abc import Sequence
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.model.book import Page
from tiza.model.cells import CellResult
from tiza.model.compiled import Compiled
from tiza.pyodide import Pack, pack
from tiza.render.browser_modules import browser_modules
from tiza.system.files import public_files, publishable


def pack_python(compiled: Compiled, pages: list[Page], *, compiles: bool = True) -> Pack | None:
    """None if none of the pages runs Python."""
    book, config = compiled.book, compiled.book.config
    live = [page for page in pages if _runs_python(compiled, page)]
    if not live:
        return None
    code, data = python_files(compiled, live)
    return pack(
        code=code,
        data=data,
        packages=config.packages,
        book=book.root,
        pyodide_url=config.pyodide_url,
        imports={page.url: compiled.outcomes[page].trace.imports for page in live},
        compiles=compiles,
    )


def python_files(
    compiled: Compiled, pages: list[Page], more_code: Sequence[str] = ()
) -> tuple[dict[str, Path], dict[str, Path]]:
    """The code, by its path from `py/`, and the data, by its path from Python's working folder."""
    book, folder = compiled.book, compiled.book.root / "py"
    wanted: set[Path] = set()
    for pattern in book.config.data:
        matches = [] if Path(pattern).anchor or not pattern else sorted(book.content.glob(pattern))
        if not matches:
            fix = f'write it from {book.content.name}/, as in "data/*.csv"'
            raise TizaError(f"no file matches '{pattern}' in 'data'; {fix}", book.config_places["data"])
        wanted.update(
            file for match in matches for file in (public_files(match) if match.is_dir() else [match])
        )
    used = {
        *publishable(book.root, wanted),
        *(file for page in pages for file in compiled.outcomes[page].files),
    }
    code, data = browser_modules(compiled, pages, publishable(book.root, wanted), more_code), {}
    for file in sorted(used, key=Path.as_posix):
        if not file.is_relative_to(folder):
            data[Path(os.path.relpath(file, book.content)).as_posix()] = file
        elif file.suffix != ".py":
            code[file.relative_to(folder).as_posix()] = file
    return code, data


def _runs_python(compiled: Compiled, page: Page) -> bool:
    outcomes = compiled.outcomes[page].values
    wanted = (outcomes[index] for index, (activity, _) in page.activities().items() if activity.needs_python)
    return any(each.live if isinstance(each, CellResult) else each is not None for each in wanted)
