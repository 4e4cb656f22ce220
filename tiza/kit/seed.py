"""Chance that the reader can repeat."""

from __future__ import annotations

from typing import Any

from tiza.kit.control import Control, Event, Stateful, When, button, finite, icon
from tiza.kit.text import Phrase, Text, to_html

_DIE = "M3 3h10v10H3zM5.7 5.7h.1M8 8h.1M10.3 10.3h.1"


class Seed(Control[int]):
    """A "draw again" button. Its value is a seed, which each press changes and a link keeps.

    >>> class Sample(Widget):
    ...     seed = Seed()
    ...
    ...     def view(self):
    ...         return Plot(Histogram(np.random.default_rng(self.seed).normal(size=200)))
    """

    css = "control-seed"

    def __init__(self, value: int = 0, *, label: Text = "", when: When = None) -> None:
        super().__init__(label or Phrase("kit.draw-again"), when)
        self.initial = self.check(value)

    def check(self, state: Any) -> int:
        if not 0 <= finite(state, "a seed") < 2**32 or state % 1:
            raise ValueError(f"a seed is a whole number from 0 to 2³² − 1, not {state!r}")
        return int(state)

    def accept(self, widget: Stateful, state: int, event: Event) -> int:
        return (state + 1) % 2**32

    def html(self, widget: Stateful, state: int, element_id: str) -> str:
        attributes = f'data-action="draw-again" data-for="{self.name}"'
        return button(attributes, f"{icon(_DIE)}<span>{to_html(self.label)}</span>")
