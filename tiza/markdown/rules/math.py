"""Formulas in running text, with the label and punctuation that may follow a display formula."""

import re

from markdown_it.common.utils import escapeHtml
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.delimiters import ENVIRONMENT, formula_at
from tiza.markdown.equations import formula
from tiza.markdown.page import PageState

_AFTER = re.compile(
    r"(?:[ \t]*(?P<stop>[.,;:])(?=\s|$))?"
    r"(?:[ \t]*\((?P<myst>[^\W\d][\w:.-]*)\)(?=[ \t]*$)"
    r"|\s*\{ ?#(?P<quarto>[\w:.-]+)[^{}\n]*\}"
    r"|\s*:eqlabel:`(?P<d2l>[^`\n]+)`)?",
    re.M,
)
_DOLLARS = re.compile(r"\$+")
_TEX_FOLLOWS = re.compile(r"[ \t]*$|[^$\n]{0,200}?(?:\\[A-Za-z]|[_^=])", re.M)


def math(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if text[start] not in "$\\":
        return False
    span = formula_at(text, start, state.posMax)
    if span is None:
        return _left_open(state, silent)
    after = _AFTER.match(text, span.end, state.posMax) if span.display else None
    if after and (word := after["myst"] or "").isalpha() and word not in state.env["page"].mentions.labels:
        # A remark, such as "(Bayes)", rather than a label.
        after = None
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.block = span.tex, span.display
        if after:
            token.markup = after["stop"] or ""
            token.info = after["myst"] or after["quarto"] or after["d2l"] or ""
    state.pos = after.end() if after else span.end
    return True


def _left_open(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    opener = _DOLLARS.match(text, start, state.posMax) or ENVIRONMENT.match(text, start, state.posMax)
    if not opener:
        return False
    if not silent:
        starts_line = not start or text[start - 1] == "\n"
        ends_line = text[opener.end() : opener.end() + 1] in ("", "\n")
        meant = starts_line or (not ends_line and _TEX_FOLLOWS.match(text, opener.end(), state.posMax))
        if (opener[0] == "$$" and meant) or (opener[0][0] == "\\" and starts_line):
            state.push("open_math", "", 0).content = opener[0]
        else:
            state.append_pending(opener[0])
    state.pos = opener.end()
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    place = page.at(token)
    if not token.block:
        return formula(page, token.content, place)
    labels = [(token.info, Place(place.path, place.line + token.content.count("\n")))] if token.info else []
    return formula(page, token.content, place, display=True, labels=labels, stop=token.markup)


def write_open(page: PageState, tokens: list[Token], index: int) -> str:
    opener = tokens[index].content
    fix = (
        r"close it, or write \$\$ for the signs"
        if opener == "$$"
        else "add " + opener.replace("begin", "end")
    )
    page.draft.report.error(
        page.at(tokens[index]), f"the formula that {opener} opens here is never closed; {fix}"
    )
    return escapeHtml(opener)
