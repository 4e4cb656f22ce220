"""GitHub's tables, in which a bar inside a formula or code divides nothing, and Pandoc's captions."""

import itertools
import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.boxes import figure
from tiza.markdown.delimiters import protected
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import split_attributes
from tiza.markdown.rules.lines import interrupts, line_text, opening
from tiza.markdown.state.labels import LabelNames
from tiza.model.draft import Fragment

MAX_COLUMNS = 200

_RULE = re.compile(r"(?!- )\|? *+:?-++:? *+(?>(?:\| *+:?-++:? *+)*)\|?")
_BAR = re.compile(r"(?<!\\)\|")
_PROTECTS = re.compile(r"[$\\`]|\[\[")
_WIKI_LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
_CAPTION = re.compile(r"(?:Table)?: +(?=\S)")
ALIGNMENTS = {(True, True): "center", (False, True): "right", (True, False): "left"}


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 2 > end or state.sCount[start + 1] < state.blkIndent:
        return False
    rule = opening(state, start + 1, ("|", "-", ":")).replace("\t", " ")
    if (
        not rule
        or not _RULE.fullmatch(rule)
        or state.is_code_block(start)
        or "|" not in line_text(state, start)
    ):
        return False
    columns = [column.strip() for column in rule.strip("|").split("|")]
    rows = [_cells(line_text(state, start), len(columns))]
    # A lone column needs a bar in its rule, or `$|x|$` over `---` would not be a heading.
    if len(rows[0]) != len(columns) or "|" not in rule:
        return False
    if silent:
        return True
    outer, state.parentType = state.parentType, "table"
    line = start + 2
    while line < end and state.sCount[line] >= state.blkIndent and not state.isEmpty(line):
        text = line_text(state, line)
        if text[0] != "|" and (_CAPTION.match(text) or interrupts(state, line, end, "blockquote")):
            break
        if state.is_code_block(line):
            break
        rows.append(_cells(text, len(columns)))
        line += 1
    state.parentType = outer
    push_table(state, "table", start, line, end).meta |= {"rows": rows, "columns": columns}
    return True


def push_table(state: StateBlock, kind: str, start: int, stop: int, end: int) -> Token:
    """A token for the lines from `start` to `stop`. Its content is the caption below them, if any."""
    token = state.push(kind, "table", 0)
    token.map = [start, stop]
    below = stop + (stop < end and state.isEmpty(stop))
    if below < end and (caption := _CAPTION.match(opening(state, below, (":", "Table:")))):
        lines = [caption.string[caption.end() :]]
        stop = below + 1
        while stop < end and not state.isEmpty(stop) and not interrupts(state, stop, end):
            lines.append(line_text(state, stop))
            stop += 1
        token.content, token.meta["caption_offset"] = "\n".join(lines), below - start
    state.line = stop
    return token


def _cells(text: str, count: int) -> list[str]:
    text = text.strip()
    plain = _trim(_BAR.split(text))
    if not _PROTECTS.search(text):
        return plain
    masked = list(text)
    for start, end, _ in protected(text, 0, len(text), len(text)):
        masked[start:end] = " " * len(text[start:end])
        if text[start] == "`":
            text = text[:start] + text[start:end].replace("\\|", "\0|") + text[end:]
    for link in _WIKI_LINK.finditer(text):
        masked[link.start() : link.end()] = " " * len(link[0])
    bars = [-1, *(index for index, character in enumerate(masked) if character == "|"), len(text)]
    cells = _trim([text[a + 1 : b].replace("\0", "") for a, b in itertools.pairwise(bars)])
    # Dollar signs in two cells may have been taken for one formula.
    return plain if len(cells) < count == len(plain) else cells


def _trim(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    place = page.at(token)
    (head, *body), columns = token.meta["rows"], token.meta["columns"]
    if len(columns) > MAX_COLUMNS:
        page.draft.report.error(place, f"this table is over the limit of {MAX_COLUMNS} columns; split it")
        return ""
    labels = page.labels.take_waiting()
    sides = [ALIGNMENTS.get((column[0] == ":", column[-1] == ":")) for column in columns]
    styles = [f' style="text-align:{side}"' if side else "" for side in sides]
    html = f"<thead>\n{_row(page, head, styles, place, header=True)}</thead>\n" if any(head) else ""
    if body:
        lines = enumerate(body, place.line + 2)
        html += (
            f"<tbody>\n{''.join(_row(page, row, styles, Place(place.path, n)) for n, row in lines)}</tbody>\n"
        )
    return captioned_table(page, token, scrolling_table(html), labels)


def captioned_table(page: PageState, token: Token, html: Fragment, labels: LabelNames) -> Fragment:
    place = page.at(token)
    if not token.content and not labels:
        return html
    below = Place(place.path, place.line + token.meta.get("caption_offset", 0))
    caption, attributes = split_attributes(f" {token.content}")
    if name := attributes.get("label"):
        labels = [*labels, (name, below)]
    return figure(page, "table", html, page.inline(caption.strip(), below), labels)


def scrolling_table(rows: Fragment) -> Fragment:
    return f'<div class="table" tabindex="0"><table>\n{rows}</table></div>\n'


def _row(
    page: PageState, cells: list[str], styles: list[str], place: Place, *, header: bool = False
) -> Fragment:
    count = len(styles)
    if any(cells[count:]):
        page.warn(
            place, rf"this row has {len(cells)} cells and the header {count}; write \| for a bar in a cell"
        )
        cells = [*cells[: count - 1], " | ".join(cells[count - 1 :])]
    html = ""
    for text, style in zip(cells, styles, strict=False):
        tag = "th" if header and text else "td"
        inside = page.inline(text, place)
        html += f"<{tag}{style}>{page.with_spoken_name(inside) if header else inside}</{tag}>"
    missing = count - len(cells)
    rest = "" if missing <= 0 else "<td></td>" if missing == 1 else f'<td colspan="{missing}"></td>'
    return f"<tr>{html}{rest}</tr>\n"
