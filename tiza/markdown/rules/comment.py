"""What other tools do not show: Obsidian's `%%comments%%` and `^block-ids`, `[TOC]`, kramdown's
`{: .class}`, and the `+++` and `% comments` of MyST notebooks.
"""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import line_text, opening

_MARK = re.compile(
    r"\{: ?(?:[.#].*|toc)\}|\+\+\+ \{.*\}|\[TOC\]|\[\[_?(?:TOC|toc)_?\]\]|\\(?:newpage|pagebreak|clearpage)"
)
_COMMENT = re.compile(r"(?<!\S)%%(?>(?:[^%]|%(?!%))+)%%")
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9][A-Za-z0-9-]{3,})\Z")


def comment_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (text := opening(state, line, ("%", "+++", "[TOC", "[[", "\\", "{:"))):
        return False
    last: int | None = line
    if text == "%%":
        last = next((n for n in range(line + 1, end) if "%%" in line_text(state, n)), None)
        if last is None or not line_text(state, last).rstrip().endswith("%%"):
            return False
    elif not (
        _MARK.fullmatch(text) or ((text == "+++" or text[0] == "%") and state.env["page"].dialect.jupytext)
    ):
        return False
    if not silent and last is not None:
        state.line = last + 1
    return True


def comment(state: StateInline, silent: bool) -> bool:
    found = _COMMENT.match(state.src, state.pos, state.posMax) or _BLOCK_ID.match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if found.lastindex and not silent:
        state.push("block_id", "", 0).info = found[1]
    state.pos = found.end()
    return True


def write_block_id(page: PageState, tokens: list[Token], index: int) -> str:
    return f'<span id="{page.labels.anchor(tokens[index].info)}"></span>'
