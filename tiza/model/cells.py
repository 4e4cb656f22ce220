"""What a code cell gave in the build."""

from dataclasses import dataclass
from typing import Literal

from tiza.model.draft import Slot


@dataclass(frozen=True, slots=True)
class Output:
    """A piece of a cell's output: `text` for a stream, a value or a traceback, and `html` for the rest."""

    kind: Literal["stdout", "stderr", "value", "figure", "html", "widget", "traceback"]
    text: str = ""
    html: str = ""


@dataclass(frozen=True, slots=True)
class CellResult:
    outputs: list[Output] | None
    """None if it could not be run, so that those stored in its notebook are shown."""
    live: bool = False
    """Whether the reader can run it. Its outputs are then those of the browser's Python."""
    before: str = ""
    """What the browser must run first of the cells above it that are not live."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedCell(Slot):
    """A notebook's Python cell that the book only lists, and its exported notebook runs. It has no marker."""

    code: str
    hidden: bool


@dataclass(frozen=True, slots=True)
class GluedValue:
    """What a cell passed to `myst_nb.glue`."""

    text: str
    html: str
    """A fragment of the cell's page."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GluedOutput(Slot):
    """A glued value that a notebook has stored. No marker stands for it."""

    name: str
    value: GluedValue
