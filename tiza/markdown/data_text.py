"""Markdown that came from data, such as a CSV file or a cell's output, and not from the author's hand.

It may have emphasis, links, tables and formulas. It has no directives or roles, which could run Python or
publish a file, and its HTML runs no script.
"""

import functools
import re

from markdown_it import MarkdownIt

from tiza.diagnostics import Place
from tiza.markdown.delimiters import formula_at
from tiza.markdown.page import PageState
from tiza.markdown.rules.raw_html import rewrite
from tiza.markdown.sanitize import sanitized
from tiza.model.draft import Fragment

_FORMULA_START = re.compile(r"\$\$?|\\[(\[b$]")
_PLAIN_TAG = re.compile(r"<(/?(?:br|sub|sup|b|i|em|strong))\s*/?>|<(?!https?://)", re.IGNORECASE)
_EVAL = re.compile(r"\\eval(?![A-Za-z])")


def data_html(page: PageState, html: str, place: Place) -> Fragment:
    """Cleaned, with its formulas typeset and its pictures published."""
    cleaned = _EVAL.sub(r"\\operatorname{eval}", sanitized(html))
    with page.enclosing.own_tags() as missing:
        shown = rewrite(page, cleaned, place, stored=True)
    return shown + "".join(missing)


def data_markdown(page: PageState, text: str, place: Place) -> Fragment:
    return data_html(page, _parser().render(_with_formulas_intact(text)), place)


def data_cell(page: PageState, text: str, place: Place) -> Fragment:
    """One value of a table. `<` is a character, as in `<LOD`, except in a few tags such as `<sub>`."""
    text = _PLAIN_TAG.sub(
        lambda tag: f"<{tag[1]}>" if tag[1] else "&lt;", _with_formulas_intact(text.strip())
    )
    return data_html(page, _parser().renderInline(text), place)


@functools.cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"xhtmlOut": False}).enable(["table", "strikethrough"])


def _with_formulas_intact(text: str) -> str:
    """Writes their characters as HTML entities, in which Markdown sees no syntax."""
    parts: list[str] = []
    done = position = 0
    while found := _FORMULA_START.search(text, position):
        position = found.end()
        if span := formula_at(text, found.start(), len(text)):
            written = text[found.start() : span.end]
            parts += (text[done : found.start()], "".join(f"&#{ord(sign)};" for sign in written))
            done = position = span.end
    return "".join(parts) + text[done:]
