"""Pandoc's citations and Quarto's references: `[@key, p. 3]`, `@key`, `@fig-name`."""

import re
from html import escape

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.roles import cited_key
from tiza.markdown.rules.role import push_role
from tiza.markdown.source import Source
from tiza.model.draft import Citation

_KEY = r"\w+(?:[:./+-]\w+)*"
_BARE = re.compile(
    rf"(?<![\w@/.+-])@({_KEY})(?: \[((?:pp?|p[aá]gs?|ch|chap|cap|sec)\.[^\[\]@]*)\](?![(\[]))?"
)
_BRACKETED = re.compile(r"\[([^\[\]@]{0,80}@[^\[\]]{1,600})\](?![(\[])")
_ITEM = re.compile(rf"\s*((?:[^@]*\s)?)(-?)@({_KEY}),?([^@]*)")
_REFERENCE = re.compile(
    r"(?:fig|tbl|eq|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|nte|tip|wrn)[-:_]", re.I
)
_YEAR = re.compile(r"[^\W\d].*(?:1[5-9]|20)\d\d")


def citation(state: StateInline, silent: bool) -> bool:
    if state.linkLevel:
        return False
    if found := _BARE.match(state.src, state.pos, state.posMax):
        key = found[1]
        if _REFERENCE.match(key):
            return _reference(state, silent, key, found.end(1), bare=False)
        page = state.env["page"]
        certain = _YEAR.match(key) or key in page.mentions.citations
        if certain or page.dialect.pandoc:
            only = [(key, "", found[2] or "", False)]
            return _push(state, silent, found.end(), only, "narrative", "" if certain else found[0])
    # While a link's text is being measured, a citation would be taken for a link within it.
    elif not silent and (found := _BRACKETED.match(state.src, state.pos, state.posMax)):
        parts = found[1].split(";")
        items = [item for part in parts if (item := _ITEM.fullmatch(part))]
        if len(items) < len(parts):
            return False
        if any(_REFERENCE.match(item[3]) for item in items):
            if len(items) > 1 or items[0][4].strip():
                return False
            prefix, minus, key = items[0].group(1, 2, 3)
            if prefix:
                return push_role(state, silent, "ref", f"{prefix}%s <{key}>", found.end())
            return _reference(state, silent, key, found.end(), bare=bool(minus))
        keys = [(item[3], item[1], item[4], bool(item[2])) for item in items]
        return _push(state, silent, found.end(), keys, "brackets", "")
    return False


def _reference(state: StateInline, silent: bool, key: str, end: int, *, bare: bool) -> bool:
    """`@Fig-name` is `@fig-name` at the start of a sentence."""
    return push_role(state, silent, "number" if bare else "ref", key[0].lower() + key[1:], end)


def _push(
    state: StateInline, silent: bool, end: int, items: list[tuple[str, str, str, bool]], form: str, typed: str
) -> bool:
    """Each item is as `cited_key` takes it. `typed` is the text, if it may be no citation."""
    if not silent:
        token = state.push("citation", "", 0)
        token.content, token.meta = typed, {"items": items, "form": form}
    state.pos = end
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    source = Source("", page.at(token), page)
    items = tuple(cited_key(source, *item) for item in token.meta["items"])
    page.search.words.append(token.content)
    return page.draft.mark(
        Citation(place=source.place, items=items, form=token.meta["form"], otherwise=escape(token.content))
    )
