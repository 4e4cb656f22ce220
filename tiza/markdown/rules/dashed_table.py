"""Pandoc's simple and multiline tables, whose columns are marked by runs of dashes.

Elsewhere such a line is a horizontal rule, so these are read only in Pandoc's files.
"""

import itertools
import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.grid_table import Cell, write_cells
from tiza.markdown.rules.lines import line_text
from tiza.markdown.rules.table import ALIGNMENTS, push_table

_COLUMNS = re.compile(r"--++(?: ++--++)++")
_EDGE = re.compile(r"----[- ]*+")
_MAX_HEADER_LINES = 5
_MAX_LINES = 2000
"""How far the closing line of a multiline table is looked for."""


def dashed_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.env["page"].dialect.pandoc:
        return False

    def text(line: int) -> str:
        return line_text(state, line).rstrip() if line < end else ""

    framed = bool(_EDGE.fullmatch(text(start)))
    near = itertools.takewhile(text, range(start, start + (_MAX_HEADER_LINES + 2 if framed else 2)))
    rule = next((line for line in near if _COLUMNS.fullmatch(text(line))), None)
    if rule is None or not text(rule + 1):
        return False
    stop = next(line for line in itertools.count(rule + 1) if not text(line) or _EDGE.fullmatch(text(line)))
    if framed:
        stop = next((n for n in range(stop, min(end, stop + _MAX_LINES)) if _EDGE.fullmatch(text(n))), 0)
    if not stop:
        return False
    lines = state.getLines(start, stop, state.blkIndent, False).expandtabs(4).split("\n")
    token = push_table(state, "dashed_table", start, stop + bool(text(stop)), end)
    token.meta |= {"lines": lines, "rule": rule - start, "framed": framed}
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    lines, rule, framed = (token.meta[name] for name in ("lines", "rule", "framed"))
    spans = [run.span() for run in re.finditer("-+", lines[rule])]
    cuts = [0, *(start for start, _ in spans[1:]), None]

    def row(numbers: list[int]) -> list[Cell]:
        return [
            Cell("\n".join(lines[n][a:b].strip() for n in numbers).strip(), numbers[0], column)
            for column, (a, b) in enumerate(itertools.pairwise(cuts))
        ]

    header = list(range(framed, rule))
    below = range(rule + 1, len(lines))
    # In a multiline table, blank lines divide the rows.
    if framed and (header or not all(lines[n].strip() for n in below)):
        rows = [
            list(run) for filled, run in itertools.groupby(below, lambda n: bool(lines[n].strip())) if filled
        ]
    else:
        rows = [[number] for number in below]
    # A column is aligned to the side on which its first text is flush with the dashes.
    first = lines[header[0] if header else rule + 1]
    flush = [(first[a : a + 1].strip() != "", first[b - 1 : b].strip() != "") for a, b in spans]
    sides = ["" if left else ALIGNMENTS[not right, True] for left, right in flush]
    return write_cells(page, token, [row(header)] if header else [], list(map(row, rows)), sides)
