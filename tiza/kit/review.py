"""A table that the reader corrects: a tick for each row and a menu for each column."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tiza.kit.control import Control, Event, Stateful, When
from tiza.kit.text import Text, escape, to_html, to_plain


class ReviewColumn(NamedTuple):
    """A column of a `TableReview`: its heading, its menu as key to label, and the key that is picked.

    >>> ReviewColumn("age", {"number": "a number", "skip": "left out"}, "number")
    """

    heading: Text
    options: Mapping[str, Text]
    picked: str


class ReviewRow(NamedTuple):
    """A row of a `TableReview`. `number` heads it, and `note` says what is special about it.

    With `ticked=None` it has no tick box. `marked` holds the places of the cells to highlight.

    >>> ReviewRow(4, ["Total", "16"], False, note="a sum of the rows above")
    """

    number: int
    cells: Sequence[Text]
    ticked: bool | None
    note: Text = ""
    marked: Sequence[int] = ()


class Corrections(NamedTuple):
    """What the reader has changed: ticks by row number, and picked keys by column place, from 0.

    >>> Corrections(rows={4: True}, columns={0: "skip"})
    """

    rows: dict[int, bool]
    columns: dict[int, str]


class TableReview(Control[Corrections]):
    """Shows a table as the widget understands it, and holds the reader's `Corrections`.

    `columns` and `rows` are functions of the widget, which applies the corrections itself.
    A row of dots stands wherever `rows` gives `None`.

    >>> TableReview(lambda self: self.menus(), lambda self: self.lines(), tick="Use row")
    """

    css = "control-review"
    linkable = False

    def __init__(
        self,
        columns: Callable[[Any], Sequence[ReviewColumn]],
        rows: Callable[[Any], Sequence[ReviewRow | None]],
        *,
        tick: Text,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.columns, self.rows, self.tick = columns, rows, tick
        self.initial = [[], []]

    def read(self, widget: Stateful, state: Any) -> Corrections:
        return Corrections(*map(dict, state))

    def write(self, widget: Stateful, value: Corrections) -> Any:
        return self.check([changes.items() for changes in value])

    def check(self, state: Any) -> Any:
        rows, columns = state
        return [[[int(at), bool(on)] for at, on in rows], [[int(at), str(key)] for at, key in columns]]

    def accept(self, widget: Stateful, state: Any, event: Event) -> Any:
        corrections = self.read(widget, state)
        if event["value"]:
            corrections.columns[event["index"]] = event["value"]
        else:  # A tick box has an empty value.
            corrections.rows[event["index"]] = event["checked"]
        return self.write(widget, corrections)

    def html(self, widget: Stateful, state: Any, element_id: str) -> str:
        columns = self.columns(widget)
        head = "".join(self._heading(column, place) for place, column in enumerate(columns))
        body = "".join(self._row(row, len(columns)) for row in self.rows(widget))
        return (
            f'<p class="widget-heading" id="{element_id}">{to_html(self.label)}</p>'
            f'<div class="review" tabindex="0" role="group" aria-labelledby="{element_id}"><table>'
            f'<thead><tr><th scope="col">{to_html(self.tick)}</th>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table></div>"
        )

    def _heading(self, column: ReviewColumn, place: int) -> str:
        options = "".join(
            f'<option value="{escape(key)}"{" selected" if key == column.picked else ""}>'
            f"{escape(to_plain(label))}</option>"
            for key, label in column.options.items()
        )
        return (
            f'<th scope="col"><label><span>{to_html(column.heading)}</span>'
            f'<select name="{self.name}" data-index="{place}">{options}</select></label></th>'
        )

    def _row(self, row: ReviewRow | None, width: int) -> str:
        if row is None:
            return f'<tr class="skipped"><td colspan="{width + 1}">⋮</td></tr>'
        head = f"<span>{row.number}</span>"
        if row.ticked is not None:
            name = escape(f"{to_plain(self.tick)} {row.number}")
            head = (
                f'<label><input type="checkbox" name="{self.name}" value="" data-index="{row.number}" '
                f'aria-label="{name}"{" checked" if row.ticked else ""}>{head}</label>'
            )
        note = f"<small>{to_html(row.note)}</small>" if row.note else ""
        cells = [to_html(cell) for cell in row.cells[:width]] + [""] * (width - len(row.cells))
        for place in row.marked:
            cells[place] = f"<mark>{cells[place] or '&nbsp;'}</mark>"
        css = ' class="noted"' if row.note else ""
        tail = "".join(f"<td>{cell}</td>" for cell in cells)
        return f'<tr{css}><th scope="row"><div>{head}{note}</div></th>{tail}</tr>'
