"""Pandoc's and reStructuredText's grid tables, whose cells hold blocks and may span rows and columns."""

import re
import textwrap
from typing import Any, NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import line_text, opening
from tiza.markdown.rules.table import ALIGNMENTS, captioned_table, push_table, scrolling_table
from tiza.model.draft import Fragment

MAX_CELLS = 5000

_BORDER = re.compile(r"\+(?::?(?:-++|=++):?\+)++")
_WIDE_PAD = "\0"
"""docutils puts one after each character that takes two columns."""


class Cell(NamedTuple):
    text: str
    line: int
    """From the table's first."""
    column: int
    rows: int = 1
    columns: int = 1


def grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _BORDER.fullmatch(opening(state, start, ("+-", "+:", "+="))):
        return False
    stop = start + 1
    while stop < end and state.sCount[stop] >= state.blkIndent and opening(state, stop, ("|", "+")):
        stop += 1
    if stop - start < 3:
        return False
    if not silent:
        token = push_table(state, "grid_table", start, stop, end)
        token.meta["lines"] = [line_text(state, line).rstrip() for line in range(start, stop)]
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    from docutils.parsers.rst.tableparser import GridTableParser, TableMarkupError
    from docutils.statemachine import StringList

    token = tokens[index]
    lines: list[str] = token.meta["lines"]
    if sum(line.count("+") for line in lines) > MAX_CELLS:
        page.draft.report.error(
            page.at(token), f"this table is over the limit of {MAX_CELLS} cells; split it"
        )
        return ""
    borders = [number for number, line in enumerate(lines) if _BORDER.fullmatch(line)]
    header_end = next((number for number in borders[1:-1] if "=" in lines[number]), 0)
    # docutils knows neither the colons that align nor the rule over a footer.
    grid = StringList(
        [
            re.sub("[-=:]", "=" if number == header_end > 0 else "-", line) if number in borders else line
            for number, line in enumerate(lines)
        ]
    )
    grid.pad_double_width(_WIDE_PAD)
    parser = GridTableParser()
    parser.double_width_pad_char = _WIDE_PAD
    try:
        if len(set(map(len, grid))) > 1:
            raise TableMarkupError
        _, head, body = parser.parse(grid)
    except (TableMarkupError, AssertionError):
        page.warn(page.at(token), "this table is shown as text; line up each | with a + above and below it")
        return captioned_table(page, token, page.code("\n".join(lines) + "\n", ""), [])
    rules = lines[header_end].strip("+").split("+")
    sides = [ALIGNMENTS.get((rule[0] == ":", rule[-1] == ":"), "") for rule in rules]
    return write_cells(page, token, _cells(head), _cells(body), sides)


def _cells(rows: list[list[Any]]) -> list[list[Cell]]:
    """From docutils' rows, in which a place that another cell spans is None."""
    return [
        [
            Cell(textwrap.dedent("\n".join(cell[3])).strip("\n"), cell[2], column, cell[0] + 1, cell[1] + 1)
            for column, cell in enumerate(row)
            if cell
        ]
        for row in rows
    ]


def write_cells(
    page: PageState, token: Token, head: list[list[Cell]], body: list[list[Cell]], sides: list[str]
) -> Fragment:
    """`sides` are the columns' alignments."""
    place, labels = page.at(token), page.labels.take_waiting()

    def written(cell: Cell, *, header: bool) -> Fragment:
        inside = page.blocks(cell.text, Place(place.path, place.line + cell.line), compact=True)
        side = sides[cell.column] if cell.column < len(sides) else ""
        attributes = f' style="text-align:{side}"' if side else ""
        for name, count in (("rowspan", cell.rows), ("colspan", cell.columns)):
            attributes += f' {name}="{count}"' if count > 1 else ""
        if header and inside:
            return f"<th{attributes}>{page.with_spoken_name(inside)}</th>"
        return f"<td{attributes}>{inside}</td>"

    html = ""
    for tag, rows in (("thead", head), ("tbody", body)):
        lines = ("".join(written(cell, header=rows is head) for cell in row) for row in rows)
        html += f"<{tag}>\n{''.join(f'<tr>{line}</tr>' for line in lines)}</{tag}>\n" if rows else ""
    return captioned_table(page, token, scrolling_table(html), labels)
