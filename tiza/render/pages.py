"""Draws one edition's pages with the theme's templates."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from tiza.model.book import Edition, Page
from tiza.model.names import Names
from tiza.render.navigation import Item, Navigation, pruned
from tiza.render.output import Shared
from tiza.render.repository import edit_address
from tiza.render.script_data import ScriptData
from tiza.render.slots import SlotFiller
from tiza.render.subject_index import needs_a_page
from tiza.strings import direction, translator


@dataclass(frozen=True, slots=True)
class _Location:
    """The page that is being drawn. `page` is None for one that Tiza adds, such as the notices."""

    page: Page | None
    filler: SlotFiller
    root: str
    """The way from it to the site's root."""

    def link(self, url: str | None) -> str | None:
        return self.root + quote(url) if url else None


class EditionPages:
    """`index` is the address of the search index; `taken` holds the addresses in use, less `.html`."""

    def __init__(self, shared: Shared, edition: Edition, index: str, taken: Names) -> None:
        self._shared, self._edition, self._book = shared, edition, shared.compiled.book
        self._t = translator(edition.language, self._book.root)
        self._data = ScriptData(shared, edition, self._t, index)
        self._navigation = Navigation(pruned(edition.contents, shared.present))
        self._home = edition.home if edition.home in shared.present else None
        self._pages = [page for page in (self._home, *self._navigation.pages) if page]
        listed = [page for page in (self._home, *self._navigation.listed) if page]
        self._next = dict(itertools.pairwise(listed))
        self._previous = {after: before for before, after in self._next.items()}
        self._titles: dict[tuple[Page, int], Markup] = {}
        self._lessons = [page for page in self._pages if page.activities()]
        kinds = {
            "notices": True,
            "progress": bool(self._lessons),
            "subjects": needs_a_page(self._pages),
            "contents": self._navigation.partial and bool(self._home and self._home.path),
        }
        stem = edition.home.url.rpartition("index")[0]
        self._made = {
            kind: f"{taken.claim(stem + kind)}.html"
            for kind, wanted in kinds.items()
            if wanted and not shared.single
        }

    def files(self) -> dict[str, Callable[[], bytes]]:
        return {
            **{page.url: functools.partial(self._lesson, page) for page in self._pages},
            **{url: functools.partial(self._generated, kind) for kind, url in self._made.items()},
        }

    def not_found(self) -> bytes:
        """It is served at any depth, so only the site's own address can lead back from it."""
        root = urlsplit(self._shared.base).path if self._shared.base else ""
        here = _Location(None, self._filler("404.html"), root)
        return self._render("404.html", here, self._plain_page("404", "book.not-found"), [])

    def _lesson(self, page: Page) -> bytes:
        here, draft = self._location(page, page.url), page.draft
        outline = [
            {"level": h.level, "anchor": h.anchor, "title": here.filler.title(h.title, page)}
            for h in draft.headings
        ]
        view = {
            "id": page.id,
            "number": page.number,
            "title": self._title(page, here),
            "plain_title": page.plain_title,
            "description": draft.description,
            "body": Markup(here.filler.body(page)),
            "outline": outline,
            "is_home": page is self._home,
            "canonical": self._shared.absolute(page.url),
            "edit": edit_address(self._book.config.repository, page.path),
        }
        return self._render("page.html" if page.path else "contents.html", here, view, [page])

    def _generated(self, kind: str) -> bytes:
        here, view = self._location(None, self._made[kind]), self._plain_page(kind, f"book.{kind}")
        if kind == "subjects":
            view["body"] = Markup(here.filler.subject_index(self._edition.language))
        return self._render(f"{kind}.html", here, view, self._lessons if kind == "progress" else [])

    def _plain_page(self, kind: str, title: str) -> dict[str, Any]:
        empty = dict.fromkeys(("number", "description", "body"), "")
        titles = dict.fromkeys(("title", "plain_title"), self._t(title))
        return {"id": f":{kind}", **titles, **empty, "outline": [], "is_home": False, "canonical": None}

    def _render(self, template: str, here: _Location, view: dict[str, Any], lessons: Sequence[Page]) -> bytes:
        """docs/theme.md lists what a template is given. The page shows the reader's work on `lessons`."""
        item = functools.partial(self._item, here)
        before, after = (here.page and pages.get(here.page) for pages in (self._previous, self._next))
        lists_everything = view["is_home"] or template == "contents.html"
        return self._shared.templates.render(
            template,
            t=self._t,
            root=here.root,
            asset=lambda name: here.root + self._data.assets[name],
            data=self._data.of(here.page, view["id"], here.root, lessons),
            book=self._book_view(here),
            page=view,
            nav=self._navigation.around(here.page, item),
            nav_partial=self._navigation.partial,
            previous=item(before) if before else None,
            next=item(after) if after else None,
            editions=self._editions(here, view["id"]),
            contents=self._navigation.whole(item) if lists_everything else [],
            notices=self._shared.notices,
            single=self._shared.single,
            lessons=[] if here.page else [self._lesson_summary(here, page) for page in lessons],
        ).encode()

    def _book_view(self, here: _Location) -> dict[str, Any]:
        home = self._home.url if self._home else None
        return {
            "title": self._edition.title,
            "description": self._edition.description,
            "language": self._edition.language,
            "direction": direction(self._edition.language),
            "authors": self._book.config.authors,
            "license": self._book.config.license,
            "teacher": self._book.teacher,
            "image": self._shared.absolute(self._shared.image),
            "home": here.link(home),
            **{kind: here.link(self._made.get(kind)) for kind in ("progress", "subjects", "notices")},
            "contents": here.link(self._made.get("contents", home)),
            "offline_megabytes": math.ceil(self._shared.offline_bytes / 10**6),
        }

    def _editions(self, here: _Location, page_id: str) -> list[dict[str, Any]]:
        """The same page in each language, or else that language's first."""
        editions = []
        for edition, pages in self._shared.counterparts.items():
            same = pages.get(page_id)
            editions.append(
                {
                    "language": edition.language,
                    "url": here.link((same or next(iter(pages.values()))).url),
                    "same_page": same is not None,
                    "current": edition is self._edition,
                    "canonical": self._shared.absolute(same.url) if same else None,
                }
            )
        return editions

    def _lesson_summary(self, here: _Location, page: Page) -> dict[str, Any]:
        return {
            "id": page.id,
            "url": here.link(page.url),
            "title": self._title(page, here),
            "number": page.number,
            "plain_title": page.plain_title,
            "activities": list(page.activities().values()),
            "graded": [each for each in self._shared.catalogue.items(page) if each.scored],
        }

    def _item(self, here: _Location, page: Page) -> Item:
        title, link = self._title(page, here), here.link(page.url)
        return Item(title, page.number, link, page.draft.description, page is here.page)

    def _title(self, page: Page, here: _Location) -> Markup:
        key = page, here.filler.url.count("/")
        if key not in self._titles:
            self._titles[key] = here.filler.title(page.title, page)
        return self._titles[key]

    def _location(self, page: Page | None, url: str) -> _Location:
        return _Location(page, self._filler(url), "../" * url.count("/"))

    def _filler(self, url: str) -> SlotFiller:
        return SlotFiller(self._shared.compiled, url, self._t, self._shared.templates, self._shared.present)
