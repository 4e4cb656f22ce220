"""What a slot turns out to point at."""

from dataclasses import dataclass
from pathlib import Path

from tiza.model.book import Page
from tiza.model.draft import Definition, Label


@dataclass(frozen=True, slots=True)
class Spot:
    """A page, or a place on it."""

    page: Page
    anchor: str = ""
    label: Label | None = None


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    fragment: str = ""


@dataclass(frozen=True, slots=True)
class Meaning:
    page: Page
    definition: Definition


@dataclass(frozen=True, slots=True)
class Work:
    """An entry of the bibliography, as plain text."""

    key: str
    surnames: tuple[str, ...]
    authors: tuple[str, ...]
    more_authors: bool
    year: str
    title: str
    edition: str
    venue: str
    """The journal or book that holds it; "" for a work that stands alone."""
    details: str
    url: str


Target = Spot | File | tuple[Meaning | str, ...] | tuple[Work | str, ...]
"""In a tuple, a key that was not found stands as itself."""
