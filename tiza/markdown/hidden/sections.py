"""Sections that their headings hide, and what reStructuredText hides within `{eval-rst}`."""

import re

from markdown_it.token import Token

from tiza.markdown.hidden.conditions import is_shown, sphinx_tags_match
from tiza.markdown.rules.attributes import read_attributes
from tiza.model.visibility import Visibility

_RST_BLOCK = re.compile(r"^( *)\.\.(?: +(.*))?$(?:\n(?: *\n)*\1 +\S.*)*\n?", re.MULTILINE)
_RST_NOT_COMMENT = re.compile(r"[_\[|]|[\w:+.-]+?::")


def shown_sections(tokens: list[Token], visibility: Visibility) -> tuple[list[Token], Token | None]:
    """Without the hidden sections; and the heading of one that is still hidden when the tokens end."""
    kept, hiding = [], None
    for index, token in enumerate(tokens):
        is_heading = token.type == "heading_open"
        if hiding and (
            token.level < hiding.level
            or (is_heading and token.level == hiding.level and token.tag <= hiding.tag)
        ):
            hiding = None
        if is_heading and not hiding and (text := tokens[index + 1].content).endswith("}"):
            attributes = read_attributes(text[text.rfind("{") :])
            if attributes.get("visibility") == "hidden" or not is_shown(attributes, visibility):
                hiding = token
        if not hiding:
            kept.append(token)
    return kept, hiding


def shown_rst(text: str, visibility: Visibility) -> str:
    """Without its comments, or the `only` blocks that are for other readers."""

    def shown(block: re.Match[str]) -> str:
        opening = block[2] or ""
        try:
            if not _RST_NOT_COMMENT.match(opening) or (
                opening.startswith("only::") and not sphinx_tags_match(opening[6:], visibility)
            ):
                return ""
        except ValueError:
            return ""
        first, newline, rest = block[0].partition("\n")
        return first + newline + shown_rst(rest, visibility)

    return _RST_BLOCK.sub(shown, text)
