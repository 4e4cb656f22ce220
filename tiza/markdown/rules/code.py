"""Code: fenced, indented and inline."""

import re
from html import escape

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from tiza.markdown.equations import formula
from tiza.markdown.excerpt import line_ranges
from tiza.markdown.hidden.conditions import is_shown
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import read_attributes
from tiza.markdown.slips import check_fence, check_indented

_LANGUAGE = re.compile(r"([^\s{},=]*)(?![^\s{},])")


def write_fence(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    check_fence(page, token)
    info, place = unescapeAll(token.info).strip(), page.at(token)
    language = found[1] if (found := _LANGUAGE.match(info)) else ""
    options = read_attributes(info.removeprefix(language)) if info != language else {}
    if not is_shown(options, page.visibility):
        return ""
    language = language or options.get("class", "").partition(" ")[0]
    if language == "math":
        labels = [(options["label"], place)] if "label" in options else []
        return f"<p>{formula(page, chr(10) + token.content, place, display=True, labels=labels)}</p>\n"
    title = escape(options.get("title") or options.get("filename", ""))
    return page.code(token.content, language, title, line_ranges(options.get("hl_lines", "")))


def write_indented(page: PageState, tokens: list[Token], index: int) -> str:
    check_indented(page, tokens[index])
    return page.code(tokens[index].content, "")


def write_inline(page: PageState, tokens: list[Token], index: int) -> str:
    page.search.words.append(tokens[index].content)
    return f"<code>{escape(tokens[index].content, quote=False)}</code>"
