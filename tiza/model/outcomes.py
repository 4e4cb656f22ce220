"""The record of what one page's Python did in the build."""

import functools
from dataclasses import dataclass, field
from pathlib import Path

from tiza.diagnostics import Place, Report
from tiza.handlers.dispatch import Json
from tiza.model.cells import GluedValue


@dataclass(frozen=True, slots=True)
class Exchange:
    page: str
    """Its address."""
    request: Json
    reply: Json
    """Before its formulas were typeset, and with `emitted`: the messages that came ahead of it."""
    place: Place


@dataclass(frozen=True, slots=True)
class Notice:
    """Why a cell is not live or lacks an output. Many cells may have one cause, which is reported once."""

    message: str
    place: Place
    key: str = ""
    """The same for one cause wherever it arises. Empty if it is particular to its place."""
    is_error: bool = False


@dataclass(slots=True)
class Trace:
    folder: str = ""
    """Where the page's cells, exercises and values work, from `content/`."""
    report: Report = field(default_factory=Report)
    exchanges: list[Exchange] = field(default_factory=list)
    imports: set[str] = field(default_factory=set)
    published: set[str] = field(default_factory=set)
    """Files that were read by code that will also run in the browser."""
    read: set[str] = field(default_factory=set)
    looked_for: set[str] = field(default_factory=set)
    """Files that the code's strings name, whether they exist or not."""
    notices: list[Notice] = field(default_factory=list)
    """One for each cell that it applies to."""
    glued: dict[str, GluedValue] = field(default_factory=dict)


@dataclass
class Outcomes:
    """What a page's Python gave."""

    values: dict[int, object] = field(default_factory=dict)
    """By the index of the slot: an `Eval`'s text or an `Activity`'s outcome. None where it failed."""
    trace: Trace = field(default_factory=Trace)
    files: list[Path] = field(default_factory=list)
    """The book's files that the page's Python needs in the browser."""

    @functools.cached_property
    def size(self) -> int:
        """About how many bytes the values take in the page."""
        return len(repr(self.values))
