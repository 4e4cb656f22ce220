"""Splits an environment into its lines."""

import re

_STRUCTURE = re.compile(r"(\\\\\*?(?:\[[-\d. ]+[a-z]{2}\])?)|\\(?:begin|end)(?![A-Za-z])|\\.|[{}]", re.S)
_RELATION = re.compile(r"[=<>]|\\(?:[lg]eq?|approx|sim|equiv|in)(?![a-z])")


def rows(body: str) -> list[tuple[str, str]]:
    r"""The lines of an environment, each with the `\\` that ends it. Inner environments stay whole."""
    found = []
    depth = start = 0
    for token in _STRUCTURE.finditer(body):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if token[1] and depth == 0:
            found.append((body[start : token.start()], token[1]))
            start = token.end()
    return [*found, (body[start:], "")]


def is_equation(tex: str) -> bool:
    """Whether it states a relation, and is whole: no environment, group or sum is left open."""
    bare = re.sub(r"\\[{}]", "", tex).strip()
    return (
        bool(_RELATION.search(bare, 1))
        and not re.search(r"\\(?:begin|end)\b|[-+=]$", bare)
        and bare.count("{") == bare.count("}")
        and bare.count(r"\left") == bare.count(r"\right")
    )
