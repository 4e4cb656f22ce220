"""Cuts a typed formula into numbers, names and signs, as theme/js/marking/tokens.js does for questions."""

import functools
import re
from typing import Literal, NamedTuple

from tiza.kit.text import Phrase
from tiza.kit.typed_numbers import plain_characters
from tiza.tex.readable import GREEK

MAX_LENGTH = 200

_SPELLINGS = (
    "sin sen, cos, tan tg, sec, csc cosec, cot cotg ctg cotan, arcsin asin arcsen, arccos acos, "
    "arctan atan arctg, sinh senh, cosh, tanh tgh, sech, csch, coth, arsinh asinh arcsinh, "
    "arcosh acosh arccosh, artanh atanh arctanh, exp, ln log, log10 lg, log2, sqrt raiz raíz, cbrt, abs, "
    "sign sgn, floor, ceil, factorial, frac dfrac"
)
"""Each function, followed by its other spellings."""
_FUNCTIONS = {name: group.split()[0] for group in _SPELLINGS.split(", ") for name in group.split()}
_MIXED_NUMBER = re.compile(r"\d+ \d{1,2}/\d+(?![\d.,^])", re.ASCII)
_NUMBER = re.compile(
    r"(?:\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+|\.)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII
)
_LETTER = r"[^\W\d_]"
_LEFT_SIDE = re.compile(rf"^(?:{_LETTER}[\w'’/]* ?(?:\((?:{_LETTER}|[, ])+\))? ?)?[=≈] ?")
_BEFORE_NORMALISING = (
    ("[⁺⁻]?[⁰¹²³⁴-⁹ⁿˣ]+", r"^(\g<0>)"),
    ("[₀-₉]+", r"_\g<0>"),
    (r"(?<!\d)(?<!\d )[¼-¾⅐-⅞]", r"(\g<0>)"),
    (r"(?<=\d)[¼-¾⅐-⅞]", r" \g<0>"),
    ("[º˚]", "°"),
)
_AFTER_NORMALISING = (
    (r"\$|\\left|\\right|\b(?:np|numpy|math)\.", ""),
    (r"\*\*|ˆ", "^"),
    (r"[×·⋅∙∗]|\\cdot|\\times", "*"),
    (r"_\{(\w+)\}", r"_\1"),
    (r"(?:\\,?| )+", " "),
)


class UnreadableFormula(ValueError):
    """Its text is a sentence for the reader, in the page's language."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(Phrase(f"formula.{reason}", **values))


class Token(NamedTuple):
    type: Literal["number", "variable", "constant", "function", "sign"]
    text: str


def split_name(name: str) -> tuple[str, str]:
    """A variable's base and subscript: `theta0` and `θ_0` both give θ and 0."""
    base = re.split(r"[\d_]", name, maxsplit=1)[0]
    return GREEK.get(base, base), name[len(base) :].removeprefix("_")


@functools.lru_cache(maxsize=32)
def _vocabulary(variables: tuple[str, ...]) -> list[tuple[str, Token]]:
    """Every name that may be typed, longest first."""
    names = {}
    for spelling, text in _FUNCTIONS.items():
        for form in (spelling, spelling.upper(), spelling.capitalize()):
            # Where `a` is a variable, `acos(t)` is a times a cosine; and `tg` may be t times g.
            if not (form[0] in variables and (form[1:] in _FUNCTIONS or form[1:] in variables)):
                names[form] = Token("function", text)
    names |= dict.fromkeys(("pi", "Pi", "PI", "π"), Token("constant", "π")) | {"e": Token("constant", "e")}
    for variable in variables:
        base, subscript = split_name(variable)
        for start in (base, *(name for name, letter in GREEK.items() if letter == base)):
            for end in (f"_{subscript}", subscript) if subscript else ("",):
                names[start + end] = Token("variable", variable)
    return sorted(names.items(), key=lambda entry: -len(entry[0]))


def _normalise(text: str) -> str:
    for pattern, replacement in _BEFORE_NORMALISING:
        text = re.sub(pattern, replacement, text)
    text = plain_characters(text)
    for pattern, replacement in _AFTER_NORMALISING:
        text = re.sub(pattern, replacement, text)
    return _LEFT_SIDE.sub("", text.strip())


def tokenise(typed: str, variables: tuple[str, ...]) -> list[Token]:
    if len(typed) > MAX_LENGTH:
        raise UnreadableFormula("too-long")
    text, at = _normalise(typed), 0
    tokens: list[Token] = []
    while at < len(text):
        last, length = tokens[-1] if tokens else Token("sign", ""), 1
        known = next((entry for entry in _vocabulary(variables) if text.startswith(entry[0], at)), None)
        if last.text not in ("^", "/") and (mixed := _MIXED_NUMBER.match(text, at)):
            tokens.append(Token("number", mixed[0]))
            length = len(mixed[0])
        elif number := _NUMBER.match(text, at):
            tokens.append(Token("number", number[0].replace(" ", "").replace(",", ".")))
            length = len(number[0])
        elif known:
            tokens.append(known[1])
            length = len(known[0])
        elif last.type == "number" and re.match(r"x ?10 ?\^", text[at:]):
            tokens.append(Token("sign", "*"))
        elif text[at].isalpha():
            word = next(found[0] for found in re.finditer(f"{_LETTER}+", text) if found.end() > at)
            raise UnreadableFormula("unknown", name=word if len(word) > 2 else text[at])
        elif text[at] != " ":
            tokens.append(Token("sign", text[at]))
        at += length
    return tokens
