"""The table as it was read, for the reader to check and correct."""

import bisect
from collections.abc import Mapping

import numpy as np

from laboratory.cells import is_number
from laboratory.columns import Kind
from laboratory.table import Omitted, Table
from tiza.kit import ReviewColumn, ReviewRow, T, Text, literal

WHOLE = 25
"""A table of up to this many rows is shown whole."""
WINDOW, LAST, MOST_MARKED = 6, 3, 10


def _cut(text: str, most: int = 28) -> str:
    text = " ".join(text.split())
    return literal(text if len(text) <= most else text[: most - 1] + "…")


def header_options(table: Table) -> dict[str, Text]:
    """The first lines, and later ones that are mostly words, such as the header of a second table."""
    wordy = [
        record
        for record in table.records[WHOLE:]
        if record.line in table.left_out or record.line in table.header
        if len(record.cells) > 1 and not is_number(record.cells[-1])
    ]
    options: dict[str, Text] = {"0": T(es="ninguno", en="none")}
    for line, cells in [*table.records[:WHOLE], *wordy[:WHOLE]]:
        shown = _cut(" | ".join(filter(None, cells)))
        options[str(line)] = T(es=f"línea {line}: {shown}", en=f"line {line}: {shown}")
    return options


def column_menus(table: Table) -> list[ReviewColumn]:
    return [
        ReviewColumn(
            _cut(name), {k.name: k.value for k in Kind if k is not Kind.DATE or k is kind}, kind.name
        )
        for name, kind in zip(table.names, table.kinds, strict=True)
    ]


def shown_rows(
    table: Table, omitted: list[Omitted], marks: Mapping[str, str], first_line: float
) -> list[ReviewRow | None]:
    """Of a long table: some rows from `first_line` on, the first rows left out, and the last rows."""
    records = [record for record in table.records if record.line not in table.header]
    lines = [record.line for record in records]
    faults = {line: Omitted(line, reason) for line, reason in table.left_out.items()}
    faults |= {row.line: row for row in omitted}
    places = set(range(len(records)))
    if len(records) > WHOLE:
        start = min(bisect.bisect_left(lines, first_line), len(lines) - WINDOW)
        marked = [bisect.bisect_left(lines, line) for line in sorted(faults) if line >= first_line]
        places &= {
            *range(start, start + WINDOW),
            *marked[:MOST_MARKED],
            *range(len(lines) - LAST, len(lines)),
        }
    rows: list[ReviewRow | None] = []
    for place in sorted(places):
        if place and place - 1 not in places:
            rows.append(None)
        line, cells = records[place]
        fault = faults.get(line)
        if line in table.left_out:
            rows.append(ReviewRow(line, [_cut(cell) for cell in cells], False, faults[line].reason.value))
        else:
            note, marked = (fault.reason.value, [table.names.index(fault.column)]) if fault else ("", [])
            rows.append(ReviewRow(line, _as_read(table, line, cells, marks), True, note, marked))
    return rows


def _as_read(table: Table, line: int, cells: list[str], marks: Mapping[str, str]) -> list[str]:
    """Each cell, and after it its value if that is not plain to see: `$1,200 → 1200`."""
    row = bisect.bisect_left(table.lines, line)
    shown = []
    for name, cell in zip(table.names, cells, strict=False):
        mark = name in table.columns and marks.get(name, table.mark(name) or "")
        value = table.columns[name].readings[mark][row] if mark else np.nan
        shown.append(
            _cut(cell) if np.isnan(value) or _is_plain(cell, value) else f"{_cut(cell)} → {value:z.15g}"
        )
    return shown


def _is_plain(cell: str, value: float) -> bool:
    try:
        return float(cell.replace(",", ".")) == value
    except ValueError:
        return False
