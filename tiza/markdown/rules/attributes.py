"""Pandoc's and MkDocs' `{#id .class key=value}`: after a heading, image or link, and in `[spans]{.mark}`."""

import re

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.hidden.conditions import is_shown

_ITEM = re.compile(r"""([#.])([\w:.-]++)|(?<![\w.-])([\w.-]++) ?= ?(?:"([^"]*+)"|'([^']*+)'|([^\s,{}]++))""")
_BRACES = re.compile(rf"\{{:?[ ,]*+(?>(?:(?:{_ITEM.pattern}|-(?=[ }}]))[ ,]*+)+)\}}")
_RAW = re.compile(r"\{=(\w+)\}")
"""Pandoc's mark on code that is to be copied into one format of output."""
_SPAN = re.compile(r"\[([^\[\]]*+)\](?=\{)")
_NESTED_SPAN = re.compile(r"\[(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\](?=\{)")
_SPAN_TAGS = {"underline": "u", "mark": "mark"}


def read_attributes(text: str) -> dict[str, str]:
    """Named as directives' options are: `#x` is `label`, and the classes are `class`."""
    found: dict[str, str] = {}
    classes = []
    for item in _ITEM.finditer(text):
        if item[1] == ".":
            classes.append(item[2])
        elif item[1]:
            found["label"] = item[2]
        else:
            value = item[4] or item[5] or item[6] or ""
            # Quarto's conditions may be repeated, to name several formats or profiles.
            repeated = item[3] in found and item[3].startswith(("when-", "unless-"))
            found[item[3]] = f"{found[item[3]]} {value}" if repeated else value
    return found | {"class": " ".join(classes)} if classes else found


def split_attributes(text: str) -> tuple[str, dict[str, str]]:
    """Text, apart from the attributes that end it. They need a `#`, a `.` or a hyphenated key."""
    start = text.rfind("{")
    if start > 0 and text[start - 1] not in "\\])" and _BRACES.fullmatch(text, start):
        found = read_attributes(text[start:])
        if not found or any(key in ("label", "class") or "-" in key for key in found):
            return text[:start].rstrip(" #"), found
    return text, {}


def attributes(state: StateInline, silent: bool) -> bool:
    if silent or not state.tokens or state.tokens[-1].type not in ("image", "link_close", "code_inline"):
        return False
    if state.src[state.pos - 1] not in ")]`}" or state.pending:
        return False
    if state.tokens[-1].type == "code_inline" and (raw := _RAW.match(state.src, state.pos, state.posMax)):
        state.tokens[-1].meta["format"] = raw[1]
        state.pos = raw.end()
        return True
    if not (found := _BRACES.match(state.src, state.pos, state.posMax)):
        return False
    state.tokens[-1].meta |= read_attributes(found[0])
    state.pos = found.end()
    return True


def span(state: StateInline, silent: bool) -> bool:
    text = None if silent else _SPAN.match(state.src, state.pos, state.posMax)
    if not text or not (braces := _BRACES.match(state.src, text.end(), state.posMax)):
        return False
    found = read_attributes(braces[0])
    if label := found.get("label"):
        state.push("target", "", 0).content = label
    push_wrapped(state, _SPAN_TAGS.get(found.get("class", ""), "span"), text.span(1), braces.end())
    return True


def hidden_span(state: StateInline, silent: bool) -> bool:
    """One that this copy of the book leaves out. Unlike other spans, it may hold links."""
    found = _NESTED_SPAN.match(state.src, state.pos, state.posMax)
    if not found or not (braces := _BRACES.match(state.src, found.end(), state.posMax)):
        return False
    if is_shown(read_attributes(braces[0]), state.env["page"].visibility):
        return False
    state.pos = braces.end()
    return True


def push_wrapped(state: StateInline, tag: str, inside: tuple[int, int], end: int) -> Token:
    """An element around the inline Markdown between two positions. Returns its opening token."""
    limit = state.posMax
    opening = state.push(f"{tag}_open", tag, 1)
    state.pos, state.posMax = inside
    state.md.inline.tokenize(state)
    state.push(f"{tag}_close", tag, -1)
    state.pos, state.posMax = end, limit
    return opening
