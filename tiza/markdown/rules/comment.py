"""Marks that other tools do not show: Obsidian's `^block-ids`, `[TOC]`, kramdown's `{: .class}`, and the
`+++` of MyST notebooks. Comments are gone by now: see `hidden/comments.py`.
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import opening

_MARK = re.compile(
    r"\{: ?(?:[.#].*|toc)\}|\+\+\+ \{.*\}|\[TOC\]|\[\[_?(?:TOC|toc)_?\]\]|\\(?:newpage|pagebreak|clearpage)"
)
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9][A-Za-z0-9-]{3,})\Z")


def mark_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (text := opening(state, line, ("+++", "[TOC", "[[", "\\", "{:"))):
        return False
    if not (_MARK.fullmatch(text) or (text == "+++" and state.env["page"].dialect.jupytext)):
        return False
    if not silent:
        state.line = line + 1
    return True


def block_id(state: StateInline, silent: bool) -> bool:
    found = _BLOCK_ID.match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if not silent:
        state.push("block_id", "", 0).info = found[1]
    state.pos = found.end()
    return True


def write_block_id(page: PageState, tokens: list[Token], index: int) -> str:
    return f'<span id="{page.labels.anchor(tokens[index].info)}"></span>'
