"""Values from a lesson's settings: MyST's `{{ name }}`, and Quarto's `{{< meta name >}}`."""

import re
from html import escape

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.system.yaml_data import as_table, as_texts, at

_SUBSTITUTION = re.compile(r"\{\{ *+([A-Za-z_]\w*+) *+\}\}")
_SHORTCODE = re.compile(r"(?<!\{)\{\{< *+([\w-]++) *+([^<>{}\n]*?) *+>\}\}")
_TABLES = ("myst.substitutions", "substitutions", "parse.myst_substitutions")


def _substitution(page: PageState, name: str) -> list[str]:
    values = (as_table(at(page.visibility.metadata, table)).get(name) for table in _TABLES)
    return next(filter(None, map(as_texts, values)), [])


def variable(state: StateInline, silent: bool) -> bool:
    page = state.env["page"]
    if found := _SUBSTITUTION.match(state.src, state.pos, state.posMax):
        if not (values := _substitution(page, found[1])):
            return False
    elif page.dialect.pandoc and (found := _SHORTCODE.match(state.src, state.pos, state.posMax)):
        values = as_texts(at(page.visibility.metadata, found[2])) if found[1] == "meta" else []
        if found[1] == "kbd":
            values = [f"<kbd>{escape(found[2])}</kbd>"]
    else:
        return False
    if not silent:
        token = state.push("variable", "", 0)
        token.markup, token.content = found[0], ", ".join(values)
    state.pos = found.end()
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    if token.content:
        # As a block, so that a value that names itself meets the limit on nesting.
        return page.blocks(token.content, page.at(token), compact=True)
    page.warn(
        page.at(token), f"{token.markup} has no value here, so it is shown as typed; write the text itself"
    )
    return escape(token.markup)
