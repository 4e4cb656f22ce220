"""MyST-NB's way to show, anywhere in the book, a value that a cell has glued under a name."""

from dataclasses import dataclass

from tiza.model.draft import Slot


@dataclass(frozen=True, slots=True, kw_only=True)
class Glued(Slot):
    name: str
    document: str = ""
    """The lesson that glued it, from the folder of this one; "" for any."""
    as_text: bool = False
    format: str = ""
    """As in an f-string, such as `.2f`."""
