"""What stands for a lesson or an item in the LMS's record. docs/scorm.md gives the rules."""

import base64
import hashlib
import re
from collections import Counter

from tiza.model.book import Book, Page
from tiza.model.items import Item

KEY_LENGTH = 5


def key(lesson: str, item: str = "") -> str:
    """By name, whatever is added or moved around it later."""
    digest = hashlib.sha256(f"{lesson}\0{item}".encode()).digest()
    return base64.urlsafe_b64encode(digest).decode()[:KEY_LENGTH]


def marks(book: Book) -> dict[tuple[str, str], list[str]]:
    """By lesson id and item name: keys that no other item has, and that owe nothing to a file's name.

    Each is made of two of the item's lesson title, wording and answer, so one outlasts a change to any.
    """
    lessons: dict[str, Page] = {}
    for page in book.pages:
        lessons.setdefault(page.id, page)
    titles = Counter(map(_unnumbered_title, lessons.values()))
    found: dict[tuple[str, str], list[str]] = {}
    for page in lessons.values():
        items = [item for each, _ in page.activities().values() for item in each.saved() if item.scored]
        title = _unnumbered_title(page)
        for item in items:
            # "Quiz 2" may be tomorrow's "Quiz 1", so such a lesson is known by its other items.
            others = (
                sorted(_wording(each) for each in items if each is not item) if titles[title] > 1 else None
            )
            lesson, wording, answer = (title, others), _wording(item), (item.key, sorted(item.options))
            pairs = [(lesson, wording, None), (lesson, None, answer), (None, wording, answer)]
            if others == []:
                del pairs[1]  # Nothing is left to know the lesson by.
            found[page.id, item.name] = [key(repr((item.kind, *pair)), item.name) for pair in pairs]
    uses = Counter(mark for each in found.values() for mark in each)
    uses.update(key(*names) for names in found)
    return {names: [mark for mark in each if uses[mark] == 1] for names, each in found.items()}


def _unnumbered_title(page: Page) -> str:
    return re.sub(r"[\W\d]+", "", page.plain_title.casefold())


def _wording(item: Item) -> str:
    """An exercise's `wording` covers only its name or its checks."""
    return f"{item.wording} {item.summary}" if item.lasting else item.wording
