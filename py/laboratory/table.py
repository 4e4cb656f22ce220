"""A sheet read as a table, with the reader's corrections and what is still to be asked."""

import functools
import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from laboratory.cells import is_number
from laboratory.columns import Category, Column, Kind, guess_kind, read_category, read_column
from laboratory.layout import Layout, lay_out
from laboratory.problems import MOST_BYTES, Reason, TableError, quoted
from laboratory.records import SAMPLE, Record, read_records, to_text
from laboratory.summaries import find_summaries
from laboratory.workbooks import ZIP, read_workbook
from tiza.kit.text import T

# A label alone never leaves a row out: `Total` is also a kind of insurance, and `Max` a name.
_TOTAL = r"(?:sub-?)?total(?:e?s)?|suma?|promedio|mean|average"
_NAMES_A_TOTAL = re.compile(rf"(?:grand? |suma )?(?:{_TOTAL})(?: general)?\W*", re.IGNORECASE)
_HINTS_AT_A_SUMMARY = re.compile(rf"\b(?:{_TOTAL}|media(?:na?)?|m[aá]x\w*|m[ií]n\w*)\b|[Σ∑]", re.IGNORECASE)
_RULE = re.compile(r"[-=:+ ]{3,}")


class Edits(NamedTuple):
    """What the reader has said about a sheet."""

    sheet: str = ""
    header: int | None = None  # its line, or 0 for none
    end: int | None = None  # the line where another table starts
    rows: tuple[tuple[int, bool], ...] = ()  # whether a line is data
    kinds: tuple[tuple[int, Kind], ...] = ()  # by the column's place, from 0


class Omitted(NamedTuple):
    line: int
    reason: Reason
    column: str = ""
    cell: str = ""


@functools.lru_cache(maxsize=1)
def read_sheets(source: bytes | str) -> tuple[dict[str, list[Record]], str]:
    """The rows of each sheet, and their separator if any. Text is one sheet with no name."""
    if len(source) > MOST_BYTES:
        raise TableError("bytes", limit=MOST_BYTES // 1_000_000)
    if isinstance(source, bytes) and source.startswith(ZIP):
        sheets, separator = read_workbook(source), ""
    else:
        records, separator = read_records(to_text(source))
        # The rule under a Markdown table's header is not a row.
        sheets = {
            "": [
                r for r in records if not (_RULE.fullmatch(r.cells[-1]) and _RULE.fullmatch("".join(r.cells)))
            ]
        }
    if not any(sheets.values()):
        raise TableError("empty")
    return sheets, separator


class Table:
    def __init__(self, source: bytes | str, edits: Edits = Edits()) -> None:  # noqa: B008 - it is immutable
        sheets, self.separator = read_sheets(source)
        self.sheets = list(sheets)
        self.sheet = edits.sheet if edits.sheet in sheets else _first_with_a_table(sheets)
        self.records = sheets[self.sheet]
        layout, summaries = _first_reading(source, self.sheet, edits.header, edits.end)
        self.header = layout.header
        width = max(len(layout.names), *(len(cells) for _, cells in self.records))
        self.names = _distinct(layout.names + [""] * (width - len(layout.names)))

        self.left_out = self._left_out(layout, summaries, edits)
        rows = _data_rows(self.records, layout, self.left_out)
        self.lines = [row.line for row in rows]
        self.kinds: list[Kind] = []
        self.columns: dict[str, Column] = {}
        self.categories: dict[str, Category] = {}
        for j, name in enumerate(self.names):
            cells = _cells(rows, j)
            column = read_column(name, cells)
            kind = dict(edits.kinds).get(j) or (
                guess_kind(cells, column) if j < layout.width else Kind.UNUSED
            )
            self.kinds.append(kind)
            if kind is Kind.NUMBER:
                self.columns[name] = column
            elif kind is Kind.CATEGORY:
                self.categories[name] = read_category(name, cells)
        self.doubt = self._doubt(layout, edits)

    @property
    def omitted(self) -> list[Omitted]:
        """The rows under the header that are not data, whichever columns are used."""
        return [
            Omitted(line, reason, cell=_label(cells))
            for line, cells in self.records
            if (reason := self.left_out.get(line, Reason.TITLE)) is not Reason.TITLE
        ]

    def can_be_fitted(self) -> bool:
        return bool(self.columns) and len(self.columns) + len(self.categories) > 1

    def mark(self, name: str) -> str | None:
        """A column's decimal mark, by its own cells or else by the others. None if neither settles it."""
        column = self.columns[name]
        marks = column.marks or set().union(*(other.marks for other in self.columns.values()))
        if len(marks) == 1:
            return next(iter(marks))
        return "." if column.doubt is None else None

    def question(self, name: str) -> TableError:
        row = self.columns[name].doubt or 0
        cell = self.columns[name].cells[row]
        return TableError("ambiguous", column=quoted(name), line=self.lines[row], cell=quoted(cell))

    def _left_out(self, layout: Layout, summaries: dict[int, Reason], edits: Edits) -> dict[int, Reason]:
        unticked = {line for line, is_data in edits.rows if not is_data}
        if unticked:  # A mean may only match once the reader has taken a total away.
            summaries = _summaries(self.records, layout, unticked) | {
                line: reason for line, reason in summaries.items() if reason is not Reason.DOUBTFUL
            }
        left_out = dict.fromkeys(unticked, Reason.READER) | layout.left_out | summaries
        for line in {line for line, is_data in edits.rows if is_data}:
            left_out.pop(line, None)
        return left_out

    def _doubt(self, layout: Layout, edits: Edits) -> TableError | None:
        """The first question about a row that the reader has yet to answer."""
        second = layout.may_start_another
        if second and (edits.end or second.line in dict(edits.rows)):
            second = None
        summary = next((row for row in self.records if self.left_out.get(row.line) is Reason.DOUBTFUL), None)
        for cause, row in (("header", layout.may_be_header), ("second", second), ("summary", summary)):
            if row:
                return TableError(cause, line=row.line, cells=quoted(" | ".join(filter(None, row.cells))))
        return None


@functools.lru_cache(maxsize=1)
def _first_reading(
    source: bytes | str, sheet: str, header: int | None, end: int | None
) -> tuple[Layout, dict[int, Reason]]:
    """The layout and the summaries, which stay as they are while the reader corrects rows and columns."""
    sheets, separator = read_sheets(source)
    layout = lay_out(sheets[sheet], separator, header)
    beyond = {line: Reason.OTHER_TABLE for line, _ in sheets[sheet] if end and line >= end}
    layout = layout._replace(left_out=layout.left_out | beyond)
    return layout, _summaries(sheets[sheet], layout, ())


def _data_rows(records: list[Record], layout: Layout, left_out: Collection[int]) -> list[Record]:
    return [row for row in records if row.line not in left_out and row.line not in layout.header]


def _first_with_a_table(sheets: dict[str, list[Record]]) -> str:
    """Workbooks often open with a sheet of notes."""

    def has_a_table(name: str) -> bool:
        return sum(len(cells) > 1 and any(map(is_number, cells)) for _, cells in sheets[name][:SAMPLE]) > 2

    return next(filter(has_a_table, sheets), next(iter(sheets)))


def _cells(rows: list[Record], j: int) -> list[str]:
    return [cells[j] if j < len(cells) else "" for _, cells in rows]


def _label(cells: list[str]) -> str:
    return next((cell for cell in cells if cell and not cell[0].isdigit() and not is_number(cell)), "")[:60]


def _summaries(records: list[Record], layout: Layout, unticked: Collection[int]) -> dict[int, Reason]:
    """By line. Both decimal marks are tried, since the reader may not have chosen one yet."""
    rows = _data_rows(records, layout, {*layout.left_out, *unticked})
    names = _distinct(layout.names + [""] * (layout.width - len(layout.names)))[: layout.width]
    read = (read_column(name, _cells(rows, j)) for j, name in enumerate(names))
    columns = [column for column in read if guess_kind(column.cells, column) is Kind.NUMBER]
    if not columns:
        return {}
    labels = [_label(cells[: len(names)]) for _, cells in rows]
    seen = Counter(labels)
    odds = {label: 0.008 if _HINTS_AT_A_SUMMARY.search(label) else 1.0 for label in seen}
    odds[""] = 0.2 if 2 * seen[""] < len(rows) else 1.0
    found: dict[int, Reason] = {}
    for mark in ".," if any(column.doubt is not None for column in columns) else ".":
        values = np.column_stack(
            [column.readings[min(column.marks) if len(column.marks) == 1 else mark] for column in columns]
        )
        sure = {row: reason for row, reason in found.items() if reason is not Reason.DOUBTFUL}
        found |= find_summaries(values, np.array([odds[label] for label in labels])) | sure
    like_found = {labels[row] for row in found if odds[labels[row]] < 0.1}
    suspect = like_found | {label for label in seen if seen[label] == 1 and _NAMES_A_TOTAL.fullmatch(label)}
    found = {row: Reason.DOUBTFUL for row, label in enumerate(labels) if label in suspect} | found
    return {rows[row].line: reason for row, reason in found.items()}


def _distinct(names: list[str]) -> list[str]:
    result: list[str] = []
    for place, name in enumerate(names, 1):
        name = name[:80] or str(T(es=f"columna {place}", en=f"column {place}"))
        while name in result:
            name = f"{name} ({place})"
        result.append(name)
    return result
