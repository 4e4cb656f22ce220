"""`(name)=`, or `{#name}`, labels the block that follows it."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import opening

_TARGET = re.compile(r"\((\w[\w :./+-]*)\)=")
_ATTRIBUTES = re.compile(r"\{#([\w:.-]+)(?: +\.[\w-]+)*\}")
_TAKERS = ("grid_table", "dashed_table", "target", "heading_open", "paragraph_open", "directive", "table")


def target(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (text := opening(state, line, ("(", "{#"))):
        return False
    # Right under a formula or an image, `{#name}` is about that.
    if not (found := _TARGET.fullmatch(text) or (None if silent else _ATTRIBUTES.fullmatch(text))):
        return False
    if not silent:
        token = state.push("target", "", 0)
        token.content, token.map = found[1], [line, line + 1]
        state.line = line + 1
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    page.labels.waiting.append((tokens[index].content, page.at(tokens[index])))
    following = tokens[index + 1 : index + 2]
    # In a notebook, the block may be in the next cell.
    if not following or (following[0].type in _TAKERS and not following[0].hidden):
        return ""
    return page.labels.place_waiting()
