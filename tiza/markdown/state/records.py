"""The state that a single rule keeps between its tokens, and the settings that rules ask about."""

from dataclasses import dataclass, field

from tiza.diagnostics import Place


@dataclass(slots=True)
class Dialect:
    """Which tool the lesson was written for, where the same text means different things."""

    pandoc: bool = False
    jupytext: bool = False


@dataclass(slots=True)
class Footnotes:
    texts: dict[str, tuple[str, Place]] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    """In the order of their first use."""


@dataclass(slots=True)
class Headings:
    title_seen: bool = False
    open_levels: list[int] = field(default_factory=list)
    """The levels, as typed, of the headings whose sections hold the current text."""
