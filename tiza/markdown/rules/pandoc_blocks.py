"""Blocks that only Pandoc's files have: lists marked `a.`, `(i)`, `#.` or `(@)`, and lines after `|`."""

import re
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import interrupts, line_text, opening

_MARKER = re.compile(
    r"(?:\((?P<closed>[a-zA-Z]|[ivx]+|[IVX]+|[0-9]{1,4}|@)\)"
    # A capital and a full stop need two spaces, or "B. Russell" would start a list.
    r"|(?P<open>[a-z#]|[ivx]+|[IVX]{2,}|[A-Z](?=\)|\.  ))[.)])(?<!^p\.) +"
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()  # noqa: SIM905


class _Numbering(NamedTuple):
    style: str
    """As in HTML's `type`."""
    start: int


def _numbering(mark: str) -> _Numbering:
    if not mark.isalpha():
        return _Numbering("1", int(mark) if mark.isdecimal() else 1)
    if len(mark) > 1 or mark in "iI":
        value = _ROMAN.index(mark.lower()) + 1 if mark.lower() in _ROMAN else 1
        return _Numbering("i" if mark.islower() else "I", value)
    return _Numbering("a" if mark.islower() else "A", ord(mark.lower()) - ord("a") + 1)


def lettered_list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.env["page"].dialect.pandoc or state.is_code_block(start):
        return False
    if not (first := _MARKER.match(line_text(state, start))):
        return False
    if silent:
        # It ends a paragraph only as a list within a list.
        return state.blkIndent > 0 and state.sCount[start] >= state.blkIndent
    indent, items, stop = state.sCount[start], [], start
    lines: list[str] = []
    for line in range(start, end):
        text, depth = line_text(state, line), state.sCount[line] - indent
        marker = _MARKER.match(text) if depth == 0 else None
        if marker and marker.lastgroup == first.lastgroup:
            lines, width = [text[marker.end() :]], marker.end()
            items.append((line - start, lines))
        elif not text or depth > 0:
            lines.append(" " * max(0, depth - width) + text)
        elif depth == 0 and lines[-1].strip() and not marker and not interrupts(state, line, end):
            lines.append(text)
        else:
            break
        stop = line + 1 if text else stop
    token = state.push("lettered_list", "ol", 0)
    token.map, state.line = [start, stop], stop
    token.meta = {"items": items, "numbering": _numbering(first["closed"] or first["open"])}
    return True


def write_list(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    place, (style, start) = page.at(token), token.meta["numbering"]
    items = (
        page.blocks("\n".join(lines), Place(place.path, place.line + offset), compact=True)
        for offset, lines in token.meta["items"]
    )
    return f'<ol type="{style}" start="{start}">\n{"".join(f"<li>{item}</li>" for item in items)}</ol>\n'


def line_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A verse or an address, whose line breaks and indentation are kept."""
    if not state.env["page"].dialect.pandoc or not opening(state, start, "| "):
        return False
    stop = start
    while (
        stop < end and state.sCount[stop] >= state.blkIndent and opening(state, stop, "|")[:2] in ("|", "| ")
    ):
        stop += 1
    texts = [line_text(state, line)[2:].rstrip() for line in range(start, stop)]
    lines = ["\xa0" * (len(text) - len(text.lstrip())) + text.lstrip() for text in texts]
    state.push("paragraph_open", "p", 1).map = [start, stop]
    inline = state.push("inline", "", 0)
    inline.content, inline.map = "\\\n".join(lines), [start, stop]
    state.push("paragraph_close", "p", -1)
    state.line = stop
    return True
