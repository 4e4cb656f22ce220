"""The table of contents, as templates see it from one page."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup, escape

from tiza.model.book import Entry, Page, pages_in

WHOLE_UP_TO = 80
"""Pages up to which each page lists them all. Past it, a site would grow with the square of its pages."""
_NEIGHBOURS = 15


@dataclass(slots=True)
class Item:
    title: Markup
    number: str = ""
    url: str | None = None
    description: str = ""
    current: bool = False
    children: list["Item"] = field(default_factory=list)


def pruned(entries: Sequence[Entry], present: Container[Page]) -> list[Entry]:
    """Without the pages that are not in this output."""
    kept: list[Entry] = []
    for entry in entries:
        children = pruned(entry.children, present)
        if entry.page in present or entry.url or (not entry.page and children):
            kept.append(replace(entry, children=children))
        else:
            kept += children
    return kept


class Navigation:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = _shown(entries)
        self.pages = list(pages_in(entries))
        self.listed = list(pages_in(self._entries))
        self.partial = len(self.listed) > WHOLE_UP_TO
        self._paths: dict[Page | None, tuple[int, ...]] = {}
        self._walk(self._entries, ())

    def whole(self, item: Callable[[Page], Item]) -> list[Item]:
        return _items(self._entries, item, None)

    def around(self, page: Page | None, item: Callable[[Page], Item]) -> list[Item]:
        return _items(self._entries, item, self._paths.get(page, ()) if self.partial else None)

    def _walk(self, entries: list[Entry], path: tuple[int, ...]) -> None:
        for index, entry in enumerate(entries):
            if entry.page:
                self._paths[entry.page] = (*path, index)
            self._walk(entry.children, (*path, index))


def _shown(entries: list[Entry]) -> list[Entry]:
    return [replace(entry, children=_shown(entry.children)) for entry in entries if not entry.hidden]


def _items(entries: list[Entry], item: Callable[[Page], Item], path: tuple[int, ...] | None) -> list[Item]:
    """With a `path` of positions, only what lies near it."""
    centre = path[0] if path else 0
    start = max(0, centre - _NEIGHBOURS)
    items = []
    for index in range(len(entries)) if path is None else range(start, len(entries))[: 2 * _NEIGHBOURS + 1]:
        entry = entries[index]
        made = item(entry.page) if entry.page else Item(Markup(), url=entry.url or None)
        if entry.title:
            made = replace(made, title=escape(entry.title))
        if path is None or (path and index == centre):
            made.children = _items(entry.children, item, path and path[1:])
        elif first := not entry.page and next(pages_in(entry.children), None):
            made.url = item(first).url
        items.append(made)
    return items
