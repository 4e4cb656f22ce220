"""Code: fenced, indented and inline."""

import re
from html import escape

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from tiza.markdown.boxes import figure
from tiza.markdown.equations import formula
from tiza.markdown.excerpt import line_ranges
from tiza.markdown.hidden.conditions import is_shown
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import read_attributes
from tiza.markdown.rules.raw_html import rewrite
from tiza.markdown.slips import check_fence, check_indented
from tiza.model.draft import Eval

_LANGUAGE = re.compile(r"([^\s{},=]*)(?![^\s{},])")
_INLINE_CELL = re.compile(r"(?:(?P<python>\{python\})|\{r\}|\{julia\}|r) +(?P<code>[^\s=*/<>+].*)")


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
    html = page.code(token.content, language, title, line_ranges(options.get("hl_lines", "")))
    name = options.get("label") or options.get("lst-label")
    caption = page.inline(options["lst-cap"], place) if "lst-cap" in options else ""
    return figure(page, "listing", html, caption, [(name, place)] if name else [])


def write_indented(page: PageState, tokens: list[Token], index: int) -> str:
    check_indented(page, tokens[index])
    return page.code(tokens[index].content, "")


def write_inline(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    code, output_format = token.content, token.meta.get("format")
    if output_format == "html":
        return rewrite(page, code, page.at(token))
    if output_format and page.dialect.pandoc:
        return ""
    if page.dialect.pandoc and (found := _INLINE_CELL.fullmatch(code)):
        if found["python"]:
            return page.draft.mark(Eval(place=page.at(token), source=found["code"], optional=True))
        page.warn(
            page.at(token), "only Python is run, so this code is shown in place of its value; type that"
        )
    page.search.words.append(code)
    return f"<code>{escape(code, quote=False)}</code>"
