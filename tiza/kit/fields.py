"""Controls that the reader types numbers into. Their state keeps the text as it was typed."""

from __future__ import annotations

import itertools
import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from tiza.kit.arrays import Array, as_rows
from tiza.kit.control import Control, Event, Stateful, When, button, finite, flag, icon, icon_button
from tiza.kit.displays import header_cell
from tiza.kit.numbers import MAX_TYPED, number, read_number
from tiza.kit.text import Phrase, Text, escape, to_html, to_plain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


_TWOFOLD = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
"""A number whose mark could stand before decimals or between thousands."""
_FIELD = f'type="text" maxlength="{MAX_TYPED}" autocapitalize="off" spellcheck="false"'


def _typed(value: float) -> str:
    return repr(value).removesuffix(".0")


def _text(state: Any) -> str:
    if not isinstance(state, str):
        raise TypeError(f"expected typed text, not {state!r}")
    return state[:MAX_TYPED]


def _problem(text: str, low: float, high: float) -> Text:
    """What is wrong with a typed number, as the end of a sentence about its field; "" if nothing is."""
    if not text.strip():
        return Phrase("kit.empty")
    try:
        value = read_number(text)
    except ValueError:
        return Phrase("kit.not-a-number")
    if value < low:
        return Phrase("kit.too-low", limit=number(low))
    if value > high:
        return Phrase("kit.too-high", limit=number(high))
    return ""


def _ungrouped(rows: list[list[str]]) -> list[list[str | None]]:
    """A table's cells, with `150.000` as `150000` where cells such as `1.200.000` show what its mark means.

    A cell follows its column, or else the whole table. It is `None` if they use the mark in both ways.
    """

    def uses(cells: Iterable[str], mark: str) -> set[bool]:
        """True if a cell has `mark` between thousands, and False if one has it before decimals."""
        marked = [cell.strip() for cell in cells if mark in cell and "/" not in cell]
        clear = [c for c in marked if not _TWOFOLD.fullmatch(c) and not _problem(c, -math.inf, math.inf)]
        return {bool(re.search(rf"[{mark}]\d{{3}}[.,]", cell)) for cell in clear}

    def settled(text: str, column: int) -> str | None:
        if not (found := _TWOFOLD.fullmatch(text.strip())):
            return text
        mark = found[1]
        grouping = uses((row[column] for row in rows), mark) or uses(itertools.chain(*rows), mark)
        return None if len(grouping) > 1 else text.replace(mark, "") if True in grouping else text

    return [[settled(text, column) for column, text in enumerate(row)] for row in rows]


def invalid_attributes(problem: Text, element_id: str) -> str:
    return f' aria-invalid="true" aria-describedby="{element_id}-problem"' if problem else ""


def problem_html(text: Text, element_id: str) -> str:
    return f'<p class="control-problem" id="{element_id}-problem" aria-live="polite">{escape(str(text))}</p>'


class Number(Control[float]):
    """A number that the reader types. A bad entry is explained, and the last good value stands.

    >>> class Example(Widget):
    ...     mass = Number(2.5, low=0, label="mass (kg)")
    ...
    ...     def view(self):
    ...         return Readout("weight", 9.8 * self.mass)
    """

    css = "control-number"

    def __init__(
        self,
        value: float,
        *,
        low: float = -math.inf,
        high: float = math.inf,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.low, self.high = low, high
        self.initial = self.parse(_typed(finite(value, "a Number's value")))
        """The text, and the last good value."""

    def read(self, widget: Stateful, state: list[Any]) -> float:
        return float(state[1])

    def _clamped(self, value: Any) -> float:
        return float(min(max(finite(value, f"the value of {self.name}"), self.low), self.high))

    def write(self, widget: Stateful, value: Any) -> list[Any]:
        return [_typed(self._clamped(value)), self._clamped(value)]

    def check(self, state: Any) -> list[Any]:
        text, last = state
        return [
            _text(text),
            self._clamped(last if _problem(_text(text), self.low, self.high) else read_number(text)),
        ]

    def parse(self, text: str) -> list[Any]:
        value = read_number(text)
        if not self.low <= value <= self.high:
            raise ValueError(f"{text} is not between {self.low:g} and {self.high:g}")
        return [text, value]

    def accept(self, widget: Stateful, state: list[Any], event: Event) -> list[Any]:
        return self.check([event["value"], state[1]])

    def html(self, widget: Stateful, state: list[Any], element_id: str) -> str:
        text, last = state[0], number(state[1])
        problem = _problem(text, self.low, self.high)
        said = problem and Phrase("kit.field-problem", problem=problem, value=last)
        # A phone's decimal keypad has no minus sign.
        keypad = flag('inputmode="decimal"', self.low >= 0)
        return (
            f"{self.label_html(element_id)}<input {_FIELD} {self.input_attributes(element_id)}{keypad} "
            f'value="{escape(text)}"{invalid_attributes(problem, element_id)}>'
            + problem_html(said, element_id)
        )


class EditableTable(Control[Array]):
    """Rows of numbers that the reader edits, adds and removes. A row with a bad cell is left out.

    >>> class Example(Widget):
    ...     data = EditableTable([(1, 2), (3, 5)], columns=["$x$", "$y$"])
    ...
    ...     def view(self):
    ...         return Plot(Dots(self.data))
    """

    css = "control-table"

    def __init__(
        self,
        rows: ArrayLike,
        *,
        columns: Sequence[Text],
        low: float = -math.inf,
        high: float = math.inf,
        max_rows: int = 12,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.columns, self.max_rows = columns, max_rows
        self.low, self.high = low, high
        self.initial = self._cells(rows)

    def _cells(self, rows: ArrayLike) -> list[list[str]]:
        values = as_rows(rows, len(self.columns), "an EditableTable").tolist()
        return self.check([["" if math.isnan(value) else _typed(value) for value in row] for row in values])

    def _fault(self, text: str | None) -> Text:
        return Phrase("kit.twofold") if text is None else _problem(text, self.low, self.high)

    def read(self, widget: Stateful, state: list[list[str]]) -> Array:
        sound = (row for row in _ungrouped(state) if not any(map(self._fault, row)))
        rows = [[read_number(str(cell)) for cell in row] for row in sound]
        return np.array(rows, dtype=float).reshape(-1, len(self.columns))

    def write(self, widget: Stateful, value: Any) -> list[list[str]]:
        return self._cells(value)

    def check(self, state: Any) -> list[list[str]]:
        if len(state) > self.max_rows or any(len(row) != len(self.columns) for row in state):
            raise ValueError(
                f"the table holds up to {self.max_rows} rows of {len(self.columns)}; see max_rows"
            )
        return [[_text(cell) for cell in row] for row in state]

    def parse(self, text: str) -> list[list[str]]:
        return self._cells(json.loads(text))

    def accept(self, widget: Stateful, state: list[list[str]], event: Event) -> list[list[str]]:
        rows = [list(row) for row in state]
        if event["type"] == "add-row":
            return [*rows, [""] * len(self.columns)][: self.max_rows]
        row, column = divmod(event["index"], len(self.columns))
        if event["type"] == "remove-row":
            del rows[row : row + 1]
        elif row < len(rows):
            rows[row][column] = _text(event["value"])
        return rows

    def html(self, widget: Stateful, state: list[list[str]], element_id: str) -> str:
        body, problems = [], []
        ungrouped = _ungrouped(state)
        for row, cells in enumerate(state):
            name, first = escape(str(Phrase("kit.row", number=row + 1))), row * len(cells)
            body.append(f'<tr><th scope="row">{row + 1}</th>')
            faults = []
            for column, text in enumerate(cells):
                heading, problem = to_plain(self.columns[column]), self._fault(ungrouped[row][column])
                faults += [f"{heading} {problem}"] if problem else []
                body.append(
                    f'<td><input {_FIELD} name="{self.name}" data-index="{first + column}" '
                    f'value="{escape(text)}" '
                    f'aria-label="{name}, {escape(heading)}"{invalid_attributes(problem, element_id)}></td>'
                )
            remove = Phrase("kit.remove-row", number=row + 1)
            attributes = f'data-action="remove-row" data-for="{self.name}" data-index="{first}"'
            body.append(f"<td>{icon_button(attributes, remove, 'M4 4l8 8M12 4l-8 8')}</td></tr>")
            if faults:
                problems.append(str(Phrase("kit.row-problem", number=row + 1, problems=", ".join(faults))))
        head = "".join(header_cell(column, "col") for column in self.columns)
        full = flag('aria-disabled="true"', len(state) >= self.max_rows)
        add = f"{icon('M8 3v10M3 8h10')}{to_html(Phrase('kit.add-row'))}"
        return (
            f"<table><caption>{to_html(self.label)}</caption><thead><tr><td></td>{head}<td></td></tr></thead>"
            f"<tbody>{''.join(body)}</tbody></table>"
            + button(f'data-action="add-row" data-for="{self.name}"{full}', add)
            + problem_html(" ".join(problems), element_id)
        )
