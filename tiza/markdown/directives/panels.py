"""Blocks laid side by side, as Quarto's `layout-ncol`, `layout-nrow` and `layout` ask."""

import math
import re

from tiza.markdown.source import Directive, Source
from tiza.model.draft import Fragment

_ROW = re.compile(r"\[([^\[\]]*)\]")
_WEIGHT = re.compile(r"(?<![-0-9.])[0-9]{1,4}(?:\.[0-9]+)?")
"""A negative one is a gap, which the theme gives anyway."""
_IMAGE_LINE = re.compile(r"\s*!\[.*[)}]\s*")
_MAX_UNASKED_COLUMNS = 3


def has_layout(directive: Directive) -> bool:
    return bool(directive.option("layout-ncol", "layout-nrow", "layout"))


def split_panels(body: Source) -> list[Source]:
    """Each block, with the label or heading before it. So is each image of a paragraph that has no text."""
    lines, starts, joined = body.text.split("\n"), [], False
    for token in body.page.outline(body.text, body.place):
        if token.level or not token.map:
            continue
        if not joined:
            starts.append(token.map[0])
        joined = token.type in ("target", "heading_open")
        if token.type == "paragraph_open" and all(map(_IMAGE_LINE.fullmatch, lines[slice(*token.map)])):
            starts += range(token.map[0] + 1, token.map[1])
    return body.cut(starts[1:])


def panels(directive: Directive, parts: list[Source]) -> Fragment:
    directive.option("layout-valign", "layout-align", "fig-align", "subcaptions", "gap", "class-grid")
    cells = (
        f'<div class="panel" style="--share:{share:.4f}">{part.blocks()}</div>\n'
        for part, share in zip(parts, _shares(directive, len(parts)), strict=False)
    )
    return f'<div class="panels">\n{"".join(cells)}</div>\n'


def _shares(directive: Directive, count: int) -> list[float]:
    """The part of its row that each of at least `count` panels takes."""
    rows = [list(map(float, _WEIGHT.findall(row))) for row in _ROW.findall(directive.option("layout"))]
    if shares := [math.floor(1e4 * weight / sum(row)) / 1e4 for row in rows if sum(row) for weight in row]:
        return shares + shares[-1:] * count
    columns = _count(directive.option("layout-ncol"))
    if not columns and (row_count := _count(directive.option("layout-nrow"))):
        columns = math.ceil(count / row_count)
    if not columns and directive.name == "subfigure":
        # sphinx-subfigure draws its layout with letters, as in "AB|CD".
        columns = _count(directive.argument) or len(set(directive.argument.partition("|")[0]))
    if not columns and not directive.page.dialect.pandoc:
        columns = count if count <= _MAX_UNASKED_COLUMNS else 2
    return [math.floor(1e4 / (columns or 1)) / 1e4] * count


def _count(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,2}", text) else 0
