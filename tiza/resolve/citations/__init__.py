"""Citations and lists of sources, written by citeproc-js in the book's CSL style.

A whole edition is formatted at once, so a work has the same number, or the same 2011a, on every page.
"""

import functools
import re
from collections.abc import Callable
from html import escape
from typing import Any

from tiza.diagnostics import Place, Report, TizaError
from tiza.model.book import Book, Edition, Page
from tiza.model.draft import Bibliography, Citation, CitedKey
from tiza.model.targets import Cited, Sources, Work
from tiza.resolve.citations.bibtex import with_et_al
from tiza.resolve.citations.files import Works, named_files, read_works
from tiza.resolve.citations.styles import Style, book_style, default_style, locales
from tiza.system import node
from tiza.system.files import folded

_KEPT = re.compile("\ue000[0-9]+\ue001")
_LINKED = re.compile("\ue002([0-9]+)\ue003([^\ue002-\ue004]*)\ue004")
"""How theme/tools/cite.js marks a work's number, and the part of a citation that is about it."""
_PAGES = re.compile(r"(?:pp?|p[aá]gs?)\.?\s*(\d+(?:\s*[-–,]+\s*\d+)*)")


class Citations:
    def __init__(self, book: Book, report: Report) -> None:
        self._book, self._report = book, report
        self._files = named_files(book, report)

    @functools.cached_property
    def _works(self) -> Works:
        return read_works(self._book, self._files, self._report)

    @functools.cached_property
    def _style(self) -> Style:
        try:
            return book_style(self._book)
        except TizaError as error:
            self._report.error(self._book.config_places.get("csl", Place("book.toml")), error.message)
            return default_style()

    def of(self, edition: Edition) -> dict[Page, dict[int, Cited | Sources]]:
        """What each citation and list shows, by the index of its slot."""
        slots = [
            (page, index, slot)
            for page in edition.pages
            for index, slot in enumerate(page.draft.slots)
            if isinstance(slot, Citation | Bibliography)
        ]
        if not slots:
            return {}
        used: dict[Page, list[str]] = {}
        for page, _, slot in slots:
            used.setdefault(page, []).extend(self._known_keys(slot))
        every = list(dict.fromkeys(key for keys in used.values() for key in keys))
        clusters = [self._clusters(slot) if isinstance(slot, Citation) else [] for _, _, slot in slots]
        reply = self._format(edition.language, every, [one for some in clusters for one in some], slots[0][2])
        works = {
            every[int(number)]: Work(every[int(number)], position, self._restored(html).strip())
            for position, (number, html) in enumerate(reply["entries"])
        }
        texts = iter(reply["citations"])
        found: dict[Page, dict[int, Cited | Sources]] = {page: {} for page in used}
        for (page, index, slot), own in zip(slots, clusters, strict=True):
            if isinstance(slot, Citation):
                found[page][index] = self._cited(slot, [next(texts) for _ in own], works, every)
            else:
                listed = used[page] or (every if slot.may_be_the_books else [])
                missing = tuple(key for key in slot.keys if key != "*" and folded(key) not in works)
                found[page][index] = Sources(tuple(works[key] for key in listed if key in works), missing)
        return found

    def _known_keys(self, slot: Citation | Bibliography) -> list[str]:
        known = self._works.items
        keys = [item.key for item in slot.items] if isinstance(slot, Citation) else list(slot.keys)
        if isinstance(slot, Bibliography) and "*" in keys:
            return list(known)
        for key in keys:
            if folded(key) not in known and not (isinstance(slot, Citation) and slot.otherwise):
                fix = self._report.suggest(key, known) or "; add it there"
                self._report.warning(slot.place, f"'{key}' is not in the bibliography{fix}")
        return [folded(key) for key in keys if folded(key) in known]

    def _clusters(self, slot: Citation) -> list[dict[str, Any]]:
        """What to ask the processor: one cluster in brackets, or else each work's authors and the rest."""
        items = [item for item in slot.items if folded(item.key) in self._works.items]
        if slot.form == "brackets":
            style = "in_typed_order" if any(item.before for item in items) else "own"
            return [{"style": style, "items": [self._request(item) for item in items]}] if items else []
        clusters = []
        for item in items:
            authors = {"id": folded(item.key), "author-only": True}
            clusters.append({"style": "default" if self._style.numeric else "own", "items": [authors]})
            if slot.form == "narrative":
                rest = self._request(item) | {"suppress-author": True, "prefix": ""}
                clusters.append({"style": "own", "items": [rest]})
        return clusters

    def _request(self, item: CitedKey) -> dict[str, Any]:
        request: dict[str, Any] = {"id": folded(item.key), "suppress-author": item.without_authors}
        if item.before:
            request["prefix"] = f"{self._works.keep(item.before)} "
        # A style that has no place for pages would drop them.
        if (pages := _PAGES.fullmatch(item.after)) and self._style.shows("locator"):
            request |= {"label": "page", "locator": pages[1]}
        elif item.after:
            request["suffix"] = f", {self._works.keep(item.after)}"
        return request

    def _format(
        self, language: str, keys: list[str], clusters: list[dict[str, Any]], first: Citation | Bibliography
    ) -> Any:
        empty = {"entries": [], "citations": [""] * len(clusters)}
        if not keys:
            return empty
        style, numbers = self._style, {key: str(number) for number, key in enumerate(keys)}
        locale, words = locales(language)
        request = {
            "styles": {
                "own": style.xml,
                "in_typed_order": style.in_typed_order,
                "default": default_style().xml,
            },
            "locale": locale,
            "locales": words,
            "items": [self._works.items[key] | {"id": number} for key, number in numbers.items()],
            "clusters": [
                cluster | {"items": [item | {"id": numbers[item["id"]]} for item in cluster["items"]]}
                for cluster in clusters
            ],
            "linkTitles": not (style.shows("DOI") or style.shows("URL")),
        }
        reply = node.ask_once("cite", request)
        if "error" not in reply:
            return reply
        message = f"the citations cannot be written ({reply['error']}); check the style and the bibliography"
        self._report.error(self._book.config_places.get("csl", first.place), message)
        return empty

    def _cited(self, slot: Citation, texts: list[str], works: dict[str, Work], keys: list[str]) -> Cited:
        known = [item for item in slot.items if folded(item.key) in works]
        if slot.otherwise and not known:
            return Cited(((slot.otherwise, None),))
        groups: list[list[tuple[str, Work | None]]] = []
        if slot.form == "brackets" and known:
            groups.append(self._linked(self._bracketed(texts[0]), lambda number: works.get(keys[number])))
        elif known:
            step = len(texts) // len(known)
            for item, at in zip(known, range(0, len(texts), step), strict=True):
                authors, *rest = (_LINKED.sub(r"\2", text) for text in texts[at : at + step])
                text = self._restored(" ".join([authors, *map(self._bracketed, rest)]))
                groups.append([(f"{item.before} ".lstrip(), None), (text, works[folded(item.key)])])
        for item in slot.items:
            if item not in known:
                after = item.after and f", {item.after}"
                text = f'{item.before} <span class="unresolved">@{escape(item.key)}</span>{after}'.lstrip()
                groups.append([(f"({text})" if slot.form == "brackets" else text, None)])
        gap = (" " if slot.form == "brackets" else "; ", None)
        parts = tuple(part for group in groups for part in (gap, *group))[1:]
        return Cited(parts, tuple(works[folded(item.key)] for item in known))

    def _bracketed(self, text: str) -> str:
        return f"({text.removesuffix('.')})" if self._style.in_notes else text

    def _linked(self, text: str, work: Callable[[int], Work | None]) -> list[tuple[str, Work | None]]:
        first, *pieces = _LINKED.split(text)
        parts: list[tuple[str, Work | None]] = [(self._restored(first), None)]
        for number, inside, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            parts += [(self._restored(inside), work(int(number))), (self._restored(after), None)]
        return parts

    def _restored(self, html: str) -> str:
        html = with_et_al(html)
        return _KEPT.sub(lambda word: self._works.kept.get(word[0], ""), html)
