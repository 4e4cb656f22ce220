"""Adds Tiza's inline rules to markdown-it, so that they cost little and their tokens know their line."""

import functools
import re
from bisect import bisect_left
from collections.abc import Iterable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline

MAX_BRACKETS = 12
"""Brackets nested more deeply are text."""

_STOCK_STARTS = "\n\\`~*_[]!<&"
"""The characters at which one of markdown-it's own rules has work to do."""
_STOCK_WITH_LINES = {
    "link": ("[", rules_inline.link),
    "image": ("!", rules_inline.image),
    "autolink": ("<", rules_inline.autolink),
    "html_inline": ("<", rules_inline.html_inline),
}
"""Those of its rules whose tokens a message may be about."""


def add_rules(parser: MarkdownIt, rules: Iterable[tuple[RuleFuncInlineType, str]]) -> str:
    """Try `rules` before markdown-it's, each only at the characters that come with it.

    Returns every character at which a rule may start.
    """
    by_start: dict[str, list[RuleFuncInlineType]] = {}
    for rule, characters in rules:
        for character in characters:
            by_start.setdefault(character, []).append(rule)
    parser.inline.ruler.after("text", "tiza", _first_match(by_start))
    for name, (character, rule) in _STOCK_WITH_LINES.items():
        parser.inline.ruler.at(name, _first_match({character: [rule]}))
    return _STOCK_STARTS + "".join(by_start)


def skip_text_up_to(parser: MarkdownIt, starts: str) -> re.Pattern[str]:
    """Pass over plain text in longer strides than markdown-it, which stops wherever a plugin might start.

    So this is only for a parser that has no inline rule of a plugin. Returns the pattern of the `starts`.
    """
    pattern = re.compile(f"[{re.escape(starts)}]")
    search = pattern.search

    def text(state: StateInline, silent: bool) -> bool:
        start = state.pos
        found = search(state.src, start, state.posMax)
        end = found.start() if found else state.posMax
        if end == start:
            return False
        if not silent:
            state.append_pending(state.src[start:end])
        state.pos = end
        return True

    parser.inline.ruler.at("text", text)
    return pattern


def _first_match(by_start: dict[str, list[RuleFuncInlineType]]) -> RuleFuncInlineType:
    """One rule that tries those for the character at hand, and gives the new tokens their line."""

    def first_match(state: StateInline, silent: bool) -> bool:
        start = state.pos
        character = state.src[start]
        if character not in by_start:
            return False
        if state.level > MAX_BRACKETS:
            if not silent:
                state.append_pending(state.src[start : state.posMax])
            state.pos = state.posMax
            return True
        count = len(state.tokens)
        for rule in by_start[character]:
            if rule(state, silent):
                if not silent and (breaks := _line_breaks(state.src)):
                    line = bisect_left(breaks, start)
                    for token in state.tokens[count:]:
                        token.map = token.map or [line, line + 1]
                return True
        return False

    return first_match


@functools.lru_cache(maxsize=4)
def _line_breaks(text: str) -> list[int]:
    return [found.start() for found in re.finditer("\n", text)]
