"""The whole book's items, so that saved work can be matched with them after the book has changed."""

import re
from collections import Counter, defaultdict
from itertools import islice
from typing import Any

from tiza.model.book import Book, Page
from tiza.model.items import Item

_NUMBER = re.compile(r"[0-9]{1,9}")
_RENUMBERED_BY = 10
_MAX_NAMESAKES = 20


def _unnumbered(lesson: str) -> str:
    return re.sub(r"[-0-9]+", "", lesson)


class Catalogue:
    def __init__(self, book: Book) -> None:
        self._editions: defaultdict[str, list[Page]] = defaultdict(list)
        self._items: dict[Page, dict[str, Item]] = {}
        for page in book.pages:
            self._editions[page.id].append(page)
            activities = (activity for activity, _ in page.activities().values())
            self._items[page] = {item.name: item for activity in activities for item in activity.saved()}
        self._stems = Counter(map(_unnumbered, self._editions))
        # For each name of an item, how many lessons have it with each wording.
        self._wordings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for pages in self._editions.values():
            worded = ((item.name, item.wording) for page in pages for item in self.items(page))
            for name, wording in dict.fromkeys(worded):
                self._wordings[name][wording] += 1

    def items(self, page: Page) -> list[Item]:
        return list(self._items[page].values())

    def former_ids(self, page: Page) -> list[str]:
        """What the lesson may once have been saved as: before it had an `id`, or under another number."""
        editions = self._editions[page.id]
        names = [name for each in editions for name in (each.draft.identifier, each.name)]
        number = _NUMBER.search(page.id)
        if number and not page.draft.identifier and self._stems[_unnumbered(page.id)] == 1:
            before, after, now = page.id[: number.start()], page.id[number.end() :], int(number[0])
            near = range(max(0, now - _RENUMBERED_BY), now + _RENUMBERED_BY + 1)
            names += [f"{before}{n:0{width}}{after}" for n in near for width in (1, len(number[0]))]
            names.append(f"{before}{after.removeprefix('-')}".strip("-"))
        return [name for name in dict.fromkeys(names) if name and name not in self._editions]

    def describe(self, page: Page) -> dict[str, Any]:
        """The `Lesson` of theme/js/progress/fit.js."""
        editions = [page, *(other for other in self._editions[page.id] if other is not page)]
        return {
            "former": self.former_ids(page),
            "titles": [] if page.draft.identifier else [each.plain_title for each in editions],
            "items": {name: self._describe_item(name, editions) for name in self._items[page]},
        }

    def _describe_item(self, name: str, editions: list[Page]) -> dict[str, Any]:
        item, *translations = (self._items[page][name] for page in editions if name in self._items[page])
        versions = [item, *translations]
        own = {version.wording for version in versions}
        lessons = self._wordings[name]
        return {
            "versions": [{"kind": v.kind, "wording": v.wording, "key": v.key} for v in versions],
            "options": item.options,
            "translated": [v.options for v in translations if v.options != item.options],
            "namesakes": list(islice((other for other in lessons if other not in own), _MAX_NAMESAKES)),
            "unique": all(lessons[wording] == 1 for wording in own),
            "scored": item.scored,
            "lasting": item.lasting,
        }
