"""Settles what one page says of another: links, references, glossary terms and citations."""

from collections.abc import Iterable

from tiza.diagnostics import Place, Report
from tiza.model.book import Book, Edition, Page
from tiza.model.diagrams import Diagram
from tiza.model.draft import Address, Formula, Link, Reference, Term, TermTable
from tiza.model.targets import GlossaryEntry, Target
from tiza.resolve.citations import Citations
from tiza.resolve.diagrams import draw_diagrams
from tiza.resolve.editions import compare_editions
from tiza.resolve.links import Library, Links
from tiza.system.files import folded


def resolve(book: Book, report: Report) -> dict[Page, dict[int, Target | None]]:
    """Each page's targets, by the index of the slot. What is not found is reported, and is None."""
    compare_editions(book, report)
    library = Library(book)
    citations = Citations(book, report)
    drawings = draw_diagrams(book, report)
    resolved: dict[Page, dict[int, Target | None]] = {}
    for edition in book.editions:
        links, glossary = Links(library, edition, report), _glossary(edition, report)
        cited = citations.of(edition)
        for page in edition.pages:
            targets = resolved[page] = {**cited.get(page, {})}
            for index, slot in enumerate(page.draft.slots):
                match slot:
                    case Formula():
                        pass
                    case Reference():
                        targets[index] = links.reference(page, slot)
                    case Link() | Address():
                        targets[index] = links.link(page, slot)
                    case Diagram():
                        targets[index] = drawings.get(slot)
                    case Term():
                        targets[index] = _meanings([slot.key], glossary, slot.place, report)
                    case TermTable():
                        targets[index] = _meanings(slot.keys, glossary, slot.place, report)
    return resolved


def _meanings(
    keys: Iterable[str], glossary: dict[str, GlossaryEntry], place: Place, report: Report
) -> tuple[GlossaryEntry | str, ...]:
    for key in keys:
        if folded(key) not in glossary:
            fix = report.suggest(key, glossary) or "; add it there"
            report.warning(place, f"'{key}' is not in the glossary{fix}")
    return tuple(glossary.get(folded(key), key) for key in keys)


def _glossary(edition: Edition, report: Report) -> dict[str, GlossaryEntry]:
    glossary: dict[str, GlossaryEntry] = {}
    for page in edition.pages:
        for definition in page.draft.definitions:
            first = glossary.setdefault(folded(definition.key), GlossaryEntry(page, definition)).definition
            if first is not definition:
                where = f"{first.place.path}:{first.place.line}"
                report.warning(
                    definition.place, f"'{definition.key}' is already defined at {where}; remove one"
                )
    return glossary
