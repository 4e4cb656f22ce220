"""What a slot turns out to point at."""

from dataclasses import dataclass
from pathlib import Path

from tiza.model.book import Page
from tiza.model.diagrams import Drawing
from tiza.model.draft import Definition, Fragment, Label


@dataclass(frozen=True, slots=True)
class Destination:
    """A page, or a place on it."""

    page: Page
    anchor: str = ""
    label: Label | None = None


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    fragment: str = ""


@dataclass(frozen=True, slots=True)
class Elsewhere:
    """A page of another book."""

    url: str
    name: str


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    page: Page
    definition: Definition


@dataclass(frozen=True, slots=True)
class Work:
    """An entry of the bibliography."""

    key: str
    position: int
    """In the order that the style gives the list."""
    html: str
    """Its formulas are `<tiza-math>` elements."""


@dataclass(frozen=True, slots=True)
class Cited:
    """A citation as it reads, in pieces. Each that is about a work links to it."""

    parts: tuple[tuple[Fragment, Work | None], ...]
    works: tuple[Work, ...] = ()
    """Those too that have no piece, as the 2 of "[1–3]"."""


@dataclass(frozen=True, slots=True)
class Sources:
    works: tuple[Work, ...]
    missing: tuple[str, ...] = ()


Target = Destination | File | Elsewhere | Cited | Sources | Drawing | tuple[GlossaryEntry | str, ...]
"""In a tuple, a key that was not found stands as itself."""
