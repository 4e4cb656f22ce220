"""Chooses where a page's own code works: in `content/`, or beside the lesson as it would in Jupyter."""

import os
from collections.abc import Iterator
from pathlib import Path

from tiza.activities.model import Cell
from tiza.activities.practice import Practice
from tiza.execute.named_files import names_in
from tiza.model.book import Book, Page
from tiza.model.draft import Eval, Setup


def working_folder(book: Book, page: Page) -> str:
    """The lesson's folder, from `content/`, if the code's strings name as many files from there; else ""."""
    beside = (book.root / page.path).parent
    if beside == book.content:
        return ""
    names = {name for code in page_code(page) for name in names_in(code) if not Path(name).anchor}
    found = _count(beside, names)
    from_jupyter = any(isinstance(slot, Cell) and slot.lenient for slot in page.draft.slots)
    chosen = (any(found) or from_jupyter) and found >= _count(book.content, names)
    return beside.relative_to(book.content).as_posix() if chosen else ""


def _count(folder: Path, names: set[str]) -> tuple[int, int]:
    """Files, then folders, from which code may compose a file's path."""
    paths = [folder / name for name in names]
    return sum(map(os.path.isfile, paths)), sum(map(os.path.isdir, paths))


def page_code(page: Page) -> Iterator[str]:
    for slot in page.draft.slots:
        match slot:
            case Cell():
                yield slot.code.text
            case Practice():
                yield from slot.code()
            case Setup():
                yield slot.code
            case Eval():
                yield from (slot.source, slot.source.rpartition(":")[0])
