"""The record of what one page's Python did in the build."""

from dataclasses import dataclass, field
from pathlib import Path

from tiza.diagnostics import Place, Report
from tiza.handlers.dispatch import Json


@dataclass(frozen=True, slots=True)
class Exchange:
    page: str
    """Its address."""
    request: Json
    reply: Json
    """Before its formulas were typeset, and with `emitted`: the messages that came ahead of it."""
    place: Place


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


@dataclass(slots=True)
class Outcomes:
    """What a page's Python gave."""

    values: dict[int, object] = field(default_factory=dict)
    """By the index of the slot: an `Eval`'s text or an `Activity`'s outcome. None where it failed."""
    trace: Trace = field(default_factory=Trace)
    files: list[Path] = field(default_factory=list)
    """The book's files that the page's Python needs in the browser."""
