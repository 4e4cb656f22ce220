"""The book's alphabetical index."""

from dataclasses import dataclass

from tiza.model.draft import Fragment, Slot


@dataclass(frozen=True, slots=True, kw_only=True)
class IndexEntry(Slot):
    """A place that the index points to. No marker stands for it."""

    terms: tuple[tuple[str, Fragment], ...]
    """The term, and perhaps one under it: each as the text that it is sorted by, and as shown."""
    anchor: str
    main: bool = False
    see: str = ""
    """Another term, named instead of the place."""


@dataclass(frozen=True, slots=True, kw_only=True)
class IndexList(Slot):
    """The whole index. A book that has entries and no list gets a page for it."""
