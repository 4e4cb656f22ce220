"""`---` as an em dash and `--` as an en dash, as Pandoc and Sphinx read them."""

import re

from markdown_it.token import Token

_HYPHENS = re.compile(r"(?<!-)(?:---|(?<!\s)(?<!^)--|--(?!\w))(?![->])")
"""Not those that start an option, as in `--help`, nor an arrow or a longer rule."""


def set_dashes(tokens: list[Token]) -> None:
    for token in tokens:
        if token.type == "text" and "://" not in token.content:
            token.content = _HYPHENS.sub(lambda found: "—" if found[0] == "---" else "–", token.content)
