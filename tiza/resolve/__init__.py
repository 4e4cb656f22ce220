"""Settles what one page says of another: links, references, glossary terms and citations."""

import functools
from collections.abc import Iterable, Mapping
from typing import TypeVar

from tiza.diagnostics import Place, Report
from tiza.model.book import Book, Edition, Page
from tiza.model.draft import Address, Bibliography, Citation, Formula, Link, Reference, Term, TermTable
from tiza.model.targets import Meaning, Target
from tiza.resolve.bibliography import named_files, read_works
from tiza.resolve.editions import compare_editions
from tiza.resolve.links import Library, Links
from tiza.system.files import folded

Found = TypeVar("Found")


def resolve(book: Book, report: Report) -> dict[Page, dict[int, Target | None]]:
    """Each page's targets, by the index of the slot. What is not found is reported, and is None."""
    compare_editions(book, report)
    library = Library(book)
    works = functools.cache(functools.partial(read_works, book, named_files(book, report), report))

    def look_up(
        keys: Iterable[str], known: Mapping[str, Found], place: Place, what: str
    ) -> tuple[Found | str, ...]:
        for key in keys:
            if folded(key) not in known:
                report.warning(
                    place, f"'{key}' is not in the {what}{report.suggest(key, known) or '; add it there'}"
                )
        return tuple(known.get(folded(key), key) for key in keys)

    resolved: dict[Page, dict[int, Target | None]] = {}
    for edition in book.editions:
        links, glossary = Links(library, edition, report), _glossary(edition, report)
        for page in edition.pages:
            targets = resolved[page] = {}
            for index, slot in enumerate(page.draft.slots):
                match slot:
                    case Formula():
                        pass
                    case Reference():
                        targets[index] = links.reference(page, slot)
                    case Link() | Address():
                        targets[index] = links.link(page, slot)
                    case Term():
                        targets[index] = look_up([slot.key], glossary, slot.place, "glossary")
                    case TermTable():
                        targets[index] = look_up(slot.keys, glossary, slot.place, "glossary")
                    case Citation() | Bibliography():
                        targets[index] = look_up(slot.keys, works(), slot.place, "bibliography")
    return resolved


def _glossary(edition: Edition, report: Report) -> dict[str, Meaning]:
    glossary: dict[str, Meaning] = {}
    for page in edition.pages:
        for definition in page.draft.definitions:
            first = glossary.setdefault(folded(definition.key), Meaning(page, definition)).definition
            if first is not definition:
                where = f"{first.place.path}:{first.place.line}"
                report.warning(
                    definition.place, f"'{definition.key}' is already defined at {where}; remove one"
                )
    return glossary
