"""Writes the alphabetical index of some pages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from tiza.model.book import Page
from tiza.model.draft import Fragment
from tiza.model.names import slug
from tiza.model.subject_index import IndexEntry, IndexList


@dataclass(slots=True)
class _Term:
    html: str = ""
    places: dict[Page, list[IndexEntry]] = field(default_factory=dict)
    see: dict[str, None] = field(default_factory=dict)
    under: "dict[str, _Term]" = field(default_factory=dict)


def needs_a_page(pages: Iterable[Page]) -> bool:
    """Whether there are entries, and no lesson shows them."""
    kinds = {type(slot) for page in pages for slot in page.draft.slots}
    return IndexEntry in kinds and IndexList not in kinds


@dataclass(frozen=True, slots=True)
class IndexWriter:
    title: Callable[[Fragment, Page], str]
    """Fills a fragment that will stand inside a link."""
    address: Callable[[str, str], str]
    """From a page's address and an anchor."""
    see: str
    """The word, as HTML."""

    def html(self, pages: Iterable[Page]) -> str:
        root = _Term()
        for page in pages:
            for entry in page.draft.slots:
                if isinstance(entry, IndexEntry):
                    self._add(root, page, entry)
        groups = [(letter, list(keys)) for letter, keys in groupby(_sorted(root.under), _initial)]
        letters = " ".join(f'<a href="#tiza-index-{n}">{escape(x)}</a>' for n, (x, _) in enumerate(groups))
        sections = "".join(
            f'<section id="tiza-index-{number}"><p class="index-letter">{escape(letter)}</p>'
            f"{self._list(root.under[key] for key in keys)}</section>"
            for number, (letter, keys) in enumerate(groups)
        )
        return f'<p class="index-letters">{letters}</p><div class="subject-index">{sections}</div>'

    def _add(self, term: _Term, page: Page, entry: IndexEntry) -> None:
        for text, html in entry.terms:
            term = term.under.setdefault(text.casefold(), _Term(str(self.title(html, page))))
        if entry.see:
            term.see[entry.see] = None
        else:
            term.places.setdefault(page, []).append(entry)

    def _list(self, terms: Iterable[_Term]) -> str:
        items = []
        for term in terms:
            parts = [self._places(page, entries) for page, entries in term.places.items()]
            parts += [f"<em>{self.see}</em> {escape(other)}" for other in term.see]
            places = f' <span class="index-places">{"; ".join(parts)}</span>' if parts else ""
            under = self._list(term.under[key] for key in _sorted(term.under)) if term.under else ""
            items.append(f"<li>{term.html}{places}{under}</li>")
        return f"<ul>{''.join(items)}</ul>"

    def _places(self, page: Page, entries: list[IndexEntry]) -> str:
        """The page's title leads to the first, and a number to each further one."""
        links = []
        for number, entry in enumerate(entries, 1):
            text = self.title(page.title, page) if number == 1 else f"[{number}]"
            text = f"<strong>{text}</strong>" if entry.main else text
            links.append(f'<a href="{escape(self.address(page.url, entry.anchor))}">{text}</a>')
        return " ".join(links)


def _sorted(keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=lambda key: (_initial(key), slug(key), key))


def _initial(key: str) -> str:
    first = slug(key)[:1].upper()
    return first if first.isalpha() else "#"
