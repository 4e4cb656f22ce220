"""Paragraphs and underlined headings. No line of a formula can end one, whatever it looks like."""

import re
from bisect import bisect_left

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.markdown.delimiters import protected
from tiza.markdown.page import PageState
from tiza.markdown.rules.image import implicit_figure
from tiza.markdown.rules.lines import interrupts, line_text
from tiza.markdown.slips import check_paragraph

_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_DISPLAY = re.compile(r"\$\$|\\\[|\\begin")


def paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    outer, state.parentType = state.parentType, "paragraph"
    scanned = state.bMarks[start] + state.tShift[start]
    line = start + 1
    underline = ""
    while line < state.lineMax:
        underline = ""
        if state.isEmpty(line):
            if not _DISPLAY.search(state.src, scanned, state.eMarks[line - 1]):
                break
        elif state.sCount[line] < 0 or state.sCount[line] - state.blkIndent > 3:
            line += 1
            continue
        elif (
            line < end
            and state.sCount[line] >= state.blkIndent
            and _UNDERLINE.fullmatch(line_text(state, line))
        ):
            underline = line_text(state, line)[0]
        elif not interrupts(state, line, state.lineMax):
            line += 1
            continue
        closed = _formula_across(state, scanned, line, end)
        if closed is None:
            break
        scanned, line, underline = closed, bisect_left(state.eMarks, closed) + 1, ""
    state.parentType = outer
    kind, tag = ("heading", "h1" if underline == "=" else "h2") if underline else ("paragraph", "p")
    state.line = line + bool(underline)
    state.push(f"{kind}_open", tag, 1).map = [start, state.line]
    text = state.push("inline", "", 0)
    text.content, text.map = state.getLines(start, line, state.blkIndent, False).strip(" \t\n"), [start, line]
    state.push(f"{kind}_close", tag, -1)
    return True


def _formula_across(state: StateBlock, scanned: int, line: int, end: int) -> int | None:
    """The end of a formula that opens before `line` and closes on it or later, within the same container."""
    stop = state.eMarks[line - 1]
    for _, closed, span in protected(state.src, scanned, stop, max(stop, state.eMarks[end - 1])):
        if span and closed > stop:
            for other in range(line, bisect_left(state.eMarks, closed) + 1):
                outside = state.sCount[other] < state.blkIndent and not state.isEmpty(other)
                if outside and (not span.display or state.isEmpty(other - 1)):
                    return None
            return closed
    return None


def write(page: PageState, tokens: list[Token], index: int) -> str:
    text = tokens[index + 1]
    if text.content.startswith(("![", "[![")) and (html := implicit_figure(page, text)):
        text.hidden = tokens[index + 2].hidden = True
        return html
    check_paragraph(page, text)
    html = page.inline(text.content, page.at(text), text.children)
    text.hidden = tokens[index + 2].hidden = True
    return f"<p>{page.labels.place_waiting()}{html}</p>\n"
