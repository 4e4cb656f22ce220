"""Whether two computers gave the same reply, but for the noise in the last digits of floating point."""

import html
import itertools
import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

RELATIVE = 1e-7
NEGLIGIBLE = 1e-9
_SHOWN = 6
"""Tokens of context on each side of a difference."""

_UNSTABLE = re.compile(r"\b0x[0-9a-fA-F]{4,}|<img\b[^>]*\bsrc=\"data:[^>]*>")
"""An object's address, and a bitmap."""
_TAG = re.compile(r"(<[^<>]*>)")
_TOKEN = re.compile(
    r"(?P<number>[-−+]?\d+(?:\.\d*)?(?:e[-−+]?\d{1,3}(?!\d)|\s*\\times 10\^\{-?\d{1,3}\})?)|[^\W\d]+|\S",
    re.ASCII,
)
_Token = tuple[str, Decimal | None, bool]
"""Its text, its value if it is a number, and whether it is within a tag."""


def disagreement(built: dict[str, Any], replayed: dict[str, Any]) -> tuple[str, str] | None:
    """An excerpt of each at the first difference that a reader can see, or else the first in the markup."""
    hidden = None
    for first, second in itertools.zip_longest(_leaves(built), _leaves(replayed), fillvalue=""):
        if first != second:
            tokens = list(_tokens(first)), list(_tokens(second))
            if found := _difference(*([token for token in side if not token[2]] for side in tokens)):
                return found
            hidden = hidden or _difference(*tokens)
    return hidden


def _leaves(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        if key == "failure":
            # The wording of exceptions changes from one version of Python to the next.
            yield value["message"].partition(":")[0]
        # Warnings name files on the computer, and a link is the state once more, encoded.
        elif value.get("kind") != "stderr":
            for name in sorted(value.keys() - {"link", "kind"}):
                yield from _leaves(value[name], name)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, key)
    elif isinstance(value, str):
        yield value if key == "html" else html.escape(value, quote=False)
    else:
        yield json.dumps(value)


def _tokens(markup: str) -> Iterator[_Token]:
    for index, piece in enumerate(_TAG.split(_UNSTABLE.sub("", markup))):
        for match in _TOKEN.finditer(html.unescape(piece)):
            number = match["number"] and re.sub(r"\s*\\times 10\^\{(.*)\}", r"e\1", match[0]).replace(
                "−", "-"
            )
            yield match[0], Decimal(number) if number else None, index % 2 == 1


def _difference(built: list[_Token], replayed: list[_Token]) -> tuple[str, str] | None:
    pairs = enumerate(itertools.zip_longest(built, replayed))
    at = next((index for index, (a, b) in pairs if not (a and b and _alike(a, b))), None)
    if at is None:
        return None
    return _excerpt(built, at), _excerpt(replayed, at)


def _alike(first: _Token, second: _Token) -> bool:
    (text, a, in_tag), (other, b, _) = first, second
    if text == other or a is None or b is None:
        return text == other
    if a == b or max(abs(a), abs(b)) < NEGLIGIBLE:
        return True
    # A value on the edge may round either way: in a drawing, or when shown with three digits or more.
    unit = Decimal(1).scaleb(min(int(a.as_tuple().exponent), int(b.as_tuple().exponent)))
    if in_tag and abs(a - b) <= unit:
        return True
    if not re.search(r"[.e^]", text + other):
        return False
    return math.isclose(a, b, rel_tol=RELATIVE) or abs(a - b) <= unit <= min(abs(a), abs(b)) / 100


def _excerpt(tokens: list[_Token], at: int) -> str:
    text = " ".join(token[0] for token in tokens[max(at - _SHOWN, 0) : at + _SHOWN])
    return re.sub(r" (?=[,.:;)\]}(\[])|(?<=[(\[{\\]) ", "", text)[:120]
