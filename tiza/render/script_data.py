"""What a page tells its scripts. `theme/js/page.js` describes each field."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tiza.model.book import Book, Edition, Page
from tiza.render.output import Shared
from tiza.strings import Translator
from tiza.system import cache

_NOT_FOR_PAGES = ("launcher", "offline-worker")


class ScriptData:
    """`index` is the address of the edition's search index."""

    def __init__(self, shared: Shared, edition: Edition, t: Translator, index: str) -> None:
        self._shared, self._t = shared, t
        book, entries = shared.compiled.book, shared.bundle.entries
        self.assets = {name: url for name, url in entries.items() if name not in _NOT_FOR_PAGES}
        if not shared.single:
            self.assets["index"] = index
        self._places = _places([page for page in edition.pages if page in shared.present], edition.home)
        self._common = {
            "book": book.id,
            "hasId": bool(book.config.id),
            "source": f"/{folder_digest(book.root)}/" if shared.single and not book.config.id else "",
            "outline": _outline(book) if shared.single else "",
            "language": edition.language,
            "build": cache.digest(*entries.values(), *(shared.pack.files if shared.pack else ())),
            "assets": self.assets,
            "strings": t.sent_to("scripts"),
            "macros": book.config.tex_macros,
        }

    def of(self, page: Page | None, page_id: str, root: str, lessons: Sequence[Page]) -> dict[str, Any]:
        """`page` is None for one that Tiza adds. It shows the reader's work on `lessons`."""
        pack = self._shared.pack
        activities = [activity for activity, _ in page.activities().values()] if page else []
        return self._common | {
            "page": page_id,
            "root": root,
            "lessons": {lesson.id: self._shared.catalogue.describe(lesson) for lesson in lessons},
            "places": self._places if page_id in ("index", ":progress") else [],
            "phrases": self._t.sent_to("python") if activities else {},
            "items": [name for activity in activities for name in activity.items()],
            "folder": self._shared.compiled.outcomes[page].trace.folder if page else "",
            "python": pack.pages.get(page.url) if pack and page else None,
        }


def folder_digest(root: Path) -> str:
    """Tells a book from others where its address does not: as a single file, or in a preview."""
    return cache.digest(root.resolve().as_uri())[:12]


def _outline(book: Book) -> str:
    lessons = [
        (page.id, page.plain_title, [name for each, _ in page.activities().values() for name in each.items()])
        for page in book.editions[0].pages
    ]
    return cache.digest(repr((book.editions[0].title, lessons)))


def _places(pages: list[Page], home: Page) -> list[dict[str, str]]:
    """Where reading can be resumed. Readers only pass through the cover, or a plain appendix."""
    lessons = [page for page in pages if page is not home]
    if any(page.number for page in lessons):
        lessons = [page for page in lessons if page.number or page.activities()]
    return [{"id": page.id, "url": quote(page.url), "title": page.plain_title} for page in lessons or pages]
