"""Finds and reads the book's bibliography files."""

import functools
import json
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from tiza.diagnostics import Place, Report, TizaError
from tiza.model.book import Book
from tiza.resolve.citations.bibtex import Item, read_bibtex
from tiza.system import cache
from tiza.system.files import folded, locate, public_files, read_text, stamp


@dataclass(slots=True)
class Works:
    items: dict[str, Item] = field(default_factory=dict)
    """By folded key."""
    kept: dict[str, str] = field(default_factory=dict)
    """The HTML that a style must not touch, by the word that stands for it."""

    def keep(self, html: str) -> str:
        word = f"\ue000{int(cache.digest(html), 16)}\ue001"
        self.kept[word] = html
        return word


def named_files(book: Book, report: Report) -> list[Path]:
    """The files that `bibliography` names. One that is not there is reported, even if nothing is cited."""
    named, files = book.config.bibliography, []
    for name in [named] if isinstance(named, str) and named else named:
        try:
            files.append(locate(book.root, book.content, name))
        except LookupError as reason:
            fix = report.suggest(name, (file.relative_to(book.content).as_posix() for file in _present(book)))
            report.error(book.config_places["bibliography"], f"the bibliography '{name}' {reason}{fix}")
    return files


def read_works(book: Book, named: list[Path], report: Report) -> Works:
    works = Works()
    for file in named if book.config.bibliography else _present(book):
        found, problems = _read(file, file.relative_to(book.root).as_posix(), stamp(file))
        works.items |= found.items
        works.kept |= found.kept
        report.items += problems.items
    return works


def _present(book: Book) -> list[Path]:
    return [file for file in public_files(book.content) if file.suffix.lower() == ".bib"]


@functools.lru_cache(maxsize=16)
def _read(file: Path, name: str, _stamp: object) -> tuple[Works, Report]:
    works, report = Works(), Report()
    try:
        text = read_text(file, Place(name))
        if file.suffix.lower() == ".json":
            items = _csl_json(text)
        else:
            items = read_bibtex(
                text, name, report, lambda tex: works.keep(f"<tiza-math>{escape(tex)}</tiza-math>")
            )
    except TizaError as error:
        report.error(Place(name), error.message)
        return works, report
    works.items = {folded(item["id"]): item for item in items}
    return works, report


def _csl_json(text: str) -> list[Item]:
    try:
        return [{"type": "document", **item, "id": str(item["id"])} for item in json.loads(text)]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise TizaError("this is not a list of works in CSL JSON; export it again, or use BibTeX") from None
