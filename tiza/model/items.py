"""What a reader's work is saved under, and what tells whether saved work still belongs to it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A question, an exercise or a cell. docs/progress.md says how a change to each field is taken."""

    name: str
    """Such as `question-area`. It is also the `id` of its element."""
    kind: str
    summary: str = ""
    """A line of plain text that names it on other pages."""
    wording: str = ""
    """A digest of the source of what it asks."""
    key: str = ""
    """A digest of the source of its answer, if that is typed."""
    options: tuple[tuple[str, str], ...] = ()
    """All that can be chosen, in order: each one's key, and what the answer says of it, such as `right`."""
    scored: bool = True
    lasting: bool = True
    """A pass stays, whatever is tried afterwards."""
