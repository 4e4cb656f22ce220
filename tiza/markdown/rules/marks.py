"""`==highlights==`, and in Pandoc's files `^superscripts^` and `~subscripts~`."""

import re

from markdown_it.rules_inline import StateInline

from tiza.markdown.rules.attributes import push_wrapped

_MARKS = {
    "=": ("mark", re.compile(r"(?<![\w=])==(?![\s=])((?>(?:[^=]|=(?!=))+))(?<!\s)==(?![\w=])")),
    "^": ("sup", re.compile(r"\^([^\s^$\[\]]++)\^")),
    "~": ("sub", re.compile(r"(?<!~)~([^\s~$\[\]]++)~(?!~)")),
}


def marks(state: StateInline, silent: bool) -> bool:
    sign = state.src[state.pos]
    if silent or sign not in _MARKS or (sign != "=" and not state.env["page"].dialect.pandoc):
        return False
    tag, pattern = _MARKS[sign]
    if found := pattern.match(state.src, state.pos, state.posMax):
        push_wrapped(state, tag, found.span(1), found.end())
    return found is not None
