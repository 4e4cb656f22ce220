"""State that has no input of its own."""

from __future__ import annotations

import json
from typing import Any

from tiza.kit.control import Control, Stateful, Value


class State(Control[Value]):
    """State that has no input of its own: numbers, strings, lists and dicts, changed by actions.

    >>> class Counter(Widget):
    ...     count = State(0)
    ...
    ...     @action("Add one")
    ...     def add(self):
    ...         self.count += 1
    ...
    ...     def view(self):
    ...         return Readout("count", self.count)
    """

    mutable = True

    def __init__(self, value: Value) -> None:
        super().__init__()
        self.initial = _plain(value)

    def write(self, widget: Stateful, value: Any) -> Any:
        return _plain(value)

    def check(self, state: Any) -> Any:
        kinds = {type(state), type(self.initial)}
        if len(kinds) > 1 and kinds != {int, float} and type(None) not in kinds:
            raise TypeError(
                f"{self.name} holds a {type(self.initial).__name__}, not a {type(state).__name__}"
            )
        return _plain(state)


def _plain(value: Any) -> Any:
    def listed(item: Any) -> Any:
        if not hasattr(item, "tolist"):
            raise TypeError(f"State holds numbers, strings, lists and dicts, not {type(item).__name__}")
        return item.tolist()

    return json.loads(json.dumps(value, default=listed, allow_nan=False))
