"""Draws one edition's pages with the theme's templates."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import Markup

from tiza.model.book import Edition, Page
from tiza.model.catalogue import Catalogue
from tiza.model.compiled import Compiled
from tiza.model.names import Names
from tiza.pyodide import Notice, Pack
from tiza.render.assets import Bundle
from tiza.render.navigation import Item, Navigation, pruned
from tiza.render.slots import Filler
from tiza.render.templates import Templates
from tiza.strings import translator
from tiza.system import cache


@dataclass(frozen=True, slots=True)
class Shared:
    """What all the pages of one output have in common."""

    compiled: Compiled
    present: frozenset[Page]
    templates: Templates
    bundle: Bundle
    pack: Pack | None
    notices: list[Notice]
    image: str | None
    counterparts: dict[Edition, dict[str, Page]]
    """The pages of each edition in this output, by their ids."""
    single: bool
    catalogue: Catalogue

    @property
    def base(self) -> str | None:
        url = self.compiled.book.config.url
        return url and url.removesuffix("index.html").rstrip("/") + "/"

    def absolute(self, url: str | None) -> str | None:
        return self.base + quote(url) if self.base and url else None


class EditionPages:
    """`index` is the address of the search index; `taken` holds the addresses in use, less `.html`."""

    def __init__(self, shared: Shared, edition: Edition, index: str, taken: Names) -> None:
        self._shared, self._edition, self._book = shared, edition, shared.compiled.book
        self._t = translator(edition.language, self._book.root)
        self._navigation = Navigation(pruned(edition.contents, shared.present))
        self._home = edition.home if edition.home in shared.present else None
        self._order = [page for page in (self._home, *self._navigation.pages) if page]
        self._titles: dict[tuple[Page, int], Markup] = {}
        self._assets = {name: url for name, url in shared.bundle.entries.items() if name != "launcher"}
        if not shared.single:
            self._assets["index"] = index
        self._build = cache.digest(
            *shared.bundle.entries.values(), *(shared.pack.files if shared.pack else ())
        )
        self._lessons = [page for page in self._order if page.activities()]
        kinds = {
            "notices": True,
            "progress": bool(self._lessons),
            "contents": self._navigation.partial and bool(self._home and self._home.path),
        }
        stem = edition.home.url.rpartition("index")[0]
        self._made = {
            kind: f"{taken.claim(stem + kind)}.html"
            for kind, wanted in kinds.items()
            if wanted and not shared.single
        }

    def files(self) -> dict[str, Callable[[], bytes]]:
        lessons = {page.url: functools.partial(self._lesson, at) for at, page in enumerate(self._order)}
        return {
            **lessons,
            **{url: functools.partial(self._generated, kind) for kind, url in self._made.items()},
        }

    def not_found(self) -> bytes:
        """It is served at any depth, so only the site's own address can lead back from it."""
        filler = self._filler("404.html")
        root = urlsplit(self._shared.base).path if self._shared.base else ""
        return self._render("404.html", filler, None, self._plain_page("404", "book.not-found"), root)

    def _filler(self, url: str) -> Filler:
        return Filler(self._shared.compiled, url, self._t, self._shared.templates, self._shared.present)

    def _title(self, page: Page, filler: Filler) -> Markup:
        key = page, filler.url.count("/")
        if key not in self._titles:
            self._titles[key] = filler.title(page.title, page)
        return self._titles[key]

    def _lesson(self, position: int) -> bytes:
        page = self._order[position]
        filler, draft = self._filler(page.url), page.draft
        outline = [
            {"level": h.level, "anchor": h.anchor, "title": filler.title(h.title, page)}
            for h in draft.headings
        ]
        view = {
            "id": page.id,
            "number": page.number,
            "title": self._title(page, filler),
            "plain_title": page.plain_title,
            "description": draft.description,
            "body": Markup(filler.body(page)),
            "outline": outline,
            "is_home": page is self._home,
            "canonical": self._shared.absolute(page.url),
        }
        before, after = self._order[position - 1 : position], self._order[position + 1 : position + 2]
        return self._render(
            "page.html" if page.path else "contents.html", filler, page, view, None, before, after
        )

    def _generated(self, kind: str) -> bytes:
        view = self._plain_page(kind, f"book.{kind}")
        return self._render(f"{kind}.html", self._filler(self._made[kind]), None, view, None)

    def _plain_page(self, kind: str, title: str) -> dict[str, Any]:
        empty = dict.fromkeys(("number", "description", "body"), "")
        titles = dict.fromkeys(("title", "plain_title"), self._t(title))
        return {"id": f":{kind}", **titles, **empty, "outline": [], "is_home": False, "canonical": None}

    def _render(
        self,
        template: str,
        filler: Filler,
        page: Page | None,
        view: dict[str, Any],
        fixed_root: str | None,
        before: list[Page] | None = None,
        after: list[Page] | None = None,
    ) -> bytes:
        shared, config = self._shared, self._book.config
        root = "../" * filler.url.count("/") if fixed_root is None else fixed_root

        def link(url: str | None) -> str | None:
            return root + quote(url) if url else None

        def item(other: Page) -> Item:
            return Item(
                self._title(other, filler),
                other.number,
                link(other.url),
                other.draft.description,
                other is page,
            )

        home = self._home.url if self._home else None
        book = {
            "title": self._edition.title,
            "description": self._edition.description,
            "language": self._edition.language,
            "authors": config.authors,
            "license": config.license,
            "image": shared.absolute(shared.image),
            "home": link(home),
            **{kind: link(self._made.get(kind)) for kind in ("progress", "notices")},
            "contents": link(self._made.get("contents", home)),
        }
        listed = self._lessons if template == "progress.html" else []
        data = {
            "book": self._book.id,
            # A single file is saved wherever it is downloaded, so its address says less than its title.
            "hasId": bool(config.id) or shared.single,
            "lessons": {p.id: shared.catalogue.describe(p) for p in ([page] if page else listed)},
            "page": view["id"],
            "language": self._edition.language,
            "root": root,
            "build": self._build,
            "assets": self._assets,
            "strings": self._t.sent_to("scripts"),
            "phrases": self._t.sent_to("python") if page and page.activities() else {},
            "macros": config.tex_macros,
            "items": [name for activity, _ in page.activities().values() for name in activity.items()]
            if page
            else [],
            "folder": shared.compiled.outcomes[page].trace.folder if page else "",
            "python": shared.pack.pages.get(page.url) if shared.pack and page else None,
        }
        editions = []
        for edition, pages in shared.counterparts.items():
            same = pages.get(view["id"])
            editions.append(
                {
                    "language": edition.language,
                    "url": link((same or next(iter(pages.values()))).url),
                    "current": edition is self._edition,
                    "canonical": shared.absolute(same.url) if same else None,
                }
            )
        lessons = [
            {"id": p.id, "url": link(p.url), "title": self._title(p, filler), "number": p.number}
            | {"plain_title": p.plain_title, "activities": list(p.activities().values())}
            | {"graded": [each for each in shared.catalogue.items(p) if each.scored]}
            for p in listed
        ]
        return shared.templates.render(
            template,
            t=self._t,
            root=root,
            asset=lambda name: root + self._assets[name],
            data=data,
            book=book,
            page=view,
            nav=self._navigation.around(page, item),
            nav_partial=self._navigation.partial,
            previous=item(before[0]) if before else None,
            next=item(after[0]) if after else None,
            editions=editions,
            contents=self._navigation.whole(item) if view["is_home"] or template == "contents.html" else [],
            notices=shared.notices,
            single=shared.single,
            lessons=lessons,
        ).encode()
