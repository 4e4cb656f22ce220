"""Pandoc's citations and Quarto's references: `[@key, p. 3]`, `@key`, `@fig-name`."""

import re

from markdown_it.rules_inline import StateInline

from tiza.markdown.rules.role import push_role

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
        if _YEAR.match(key) or key in state.env["page"].mentions.citations:
            return push_role(
                state, silent, "cite:t", f"{key}{{{found[2]}}}" if found[2] else key, found.end()
            )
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
        keys = ",".join(item[3] + (f"{{{item[4].strip()}}}" if item[4].strip() else "") for item in items)
        prefix = " ".join(item[1].strip() for item in items if item[1].strip())
        return push_role(state, silent, "cite:p", f"{{{prefix}}}{keys}" if prefix else keys, found.end())
    return False


def _reference(state: StateInline, silent: bool, key: str, end: int, *, bare: bool) -> bool:
    """`@Fig-name` is `@fig-name` at the start of a sentence."""
    return push_role(state, silent, "number" if bare else "ref", key[0].lower() + key[1:], end)
