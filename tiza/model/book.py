"""The book as a tree of plain data."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from tiza.diagnostics import Place
from tiza.model.config import Config
from tiza.model.draft import Activity, Draft, Fragment
from tiza.model.names import Names, slug
from tiza.model.visibility import Visibility


@dataclass(eq=False)
class Page:
    path: str
    """The source, as in `Place.path`; "" for a home page that the build makes up."""
    name: str
    """Its address within its edition, without `.html`."""
    url: str
    """From the site's root."""
    language: str
    number: str
    file_title: str
    """The title that the file's name suggests."""
    draft: Draft = field(default_factory=Draft)
    inherited: Visibility = field(default_factory=Visibility)
    """From the book, and from the project that it is in. Its own front matter may override this."""

    @property
    def id(self) -> str:
        """The same in every edition."""
        given = re.sub(r"\.(md|qmd|rmd|ipynb)$", "", self.draft.identifier, flags=re.IGNORECASE)
        # As an address is made from a file's name, so that a lesson's old file name can be its id.
        spelt = "/".join(filter(None, map(slug, re.split(r"[/\\]", given))))
        return "index" if self.name == "index" else spelt or self.draft.identifier or self.name

    @property
    def title(self) -> Fragment:
        return self.draft.title or escape(self.file_title)

    @property
    def plain_title(self) -> str:
        return self.draft.plain_title or self.file_title

    def activities(self) -> dict[int, tuple[Activity, str]]:
        """Each activity and its anchor, by the index of its slot."""
        return self._activities

    @functools.cached_property
    def _activities(self) -> dict[int, tuple[Activity, str]]:
        taken = Names(self.draft.anchors)
        return {
            index: (slot, taken.claim(slug(f"{slot.kind} {slot.name}")))
            for index, slot in enumerate(self.draft.slots)
            if isinstance(slot, Activity)
        }


@dataclass(slots=True)
class Entry:
    """A line of the table of contents: a page, the title of a part, or a link to another site."""

    page: Page | None
    title: str = ""
    """For a page, shown instead of its own."""
    children: list["Entry"] = field(default_factory=list)
    url: str = ""
    hidden: bool = False
    """The page is published, but only links and search lead to it."""


def pages_in(entries: Iterable[Entry]) -> Iterator[Page]:
    for entry in entries:
        if entry.page:
            yield entry.page
        yield from pages_in(entry.children)


@dataclass(eq=False, slots=True)
class Edition:
    language: str
    prefix: str
    """What its pages' addresses start with: "" in the main edition."""
    title: str
    description: str
    home: Page
    contents: list[Entry]

    @property
    def pages(self) -> list[Page]:
        """In reading order."""
        return [self.home, *pages_in(self.contents)]


@dataclass(slots=True)
class Book:
    root: Path
    content: Path
    """`root / "content"`, or `root` itself for a bare folder of lessons."""
    config: Config
    config_places: dict[str, Place]
    """The line of each of the keys of `book.toml`."""
    editions: list[Edition]
    """The main one first."""
    teacher: bool = False
    """This is the teacher's copy."""
    withholds: Callable[[Path], bool] = lambda file: False
    """Whether another tool's configuration forbids publishing a file."""

    @property
    def id(self) -> str:
        return slug(self.config.id or self.editions[0].title) or "book"

    @property
    def pages(self) -> list[Page]:
        return [page for edition in self.editions for page in edition.pages]
