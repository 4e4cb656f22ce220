"""The code of a lesson's exported notebook, and the files that it needs beside it."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from tiza.activities.hidden_code import for_browser
from tiza.activities.model import Cell
from tiza.activities.syntax_tree import syntax_tree
from tiza.execute.named_files import named_paths
from tiza.markdown import SUFFIXES
from tiza.model.book import Page
from tiza.model.cells import ListedCell
from tiza.model.compiled import Compiled
from tiza.system.files import publishable


def cell_code(page: Page) -> dict[int, str]:
    """By the index of each cell's slot. A hidden cell gives only what the visible ones need of it.

    Unless the author has asked for readers to run the lesson's cells, that is no more than its imports.
    """
    cells = {n: slot for n, slot in enumerate(page.draft.slots) if isinstance(slot, Cell | ListedCell)}
    texts = [cell.code.text if isinstance(cell, Cell) else cell.code for cell in cells.values()]
    needed = for_browser(texts, [cell.hidden for cell in cells.values()])
    return {
        index: _imports(code) if cell.hidden and (isinstance(cell, ListedCell) or cell.private) else code
        for (index, cell), code in zip(cells.items(), needed, strict=True)
    }


def _imports(code: str) -> str:
    statements = syntax_tree(code).body
    return "\n".join(
        ast.unparse(each) for each in statements if isinstance(each, ast.Import | ast.ImportFrom)
    )


def working_folder(compiled: Compiled, page: Page) -> str:
    """From the content folder. Cells that the build did not run work beside their lesson, as in Jupyter."""
    book = compiled.book
    if any(isinstance(slot, ListedCell) for slot in page.draft.slots):
        return "/".join((book.root / page.path).parent.relative_to(book.content).parts)
    return compiled.outcomes[page].trace.folder


def named_files(compiled: Compiled, page: Page) -> Iterator[tuple[str, Path]]:
    """The data and modules that the notebook's code names, each with its path from the content folder."""
    book = compiled.book
    folder = book.content / working_folder(compiled, page)
    pending = list(cell_code(page).values())
    seen: set[Path] = set()
    while pending:
        paths = [path for path in named_paths(pending.pop(), folder) - seen if path.is_relative_to(book.root)]
        seen.update(paths)
        for file in publishable(book.root, sorted(paths)):
            if file.suffix.lower() not in SUFFIXES and not book.withholds(file):
                yield Path(os.path.relpath(file, book.content)).as_posix(), file
                if file.suffix == ".py":
                    pending.append(file.read_text(encoding="utf-8", errors="replace"))
