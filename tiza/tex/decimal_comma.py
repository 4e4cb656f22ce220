"""Closes the gap that TeX leaves after a comma, where the comma is part of a number: `0,87` and `1,000`.

A comma in a pair or a list, as in `(0,1)`, `a_{1,2}` and `i = 1,2,3`, keeps its gap.
"""

import re

from tiza.tex import GROUP

_POINT_LANGUAGES = {"en", "zh", "ja", "ko", "he", "hi", "th", "ar", "ms", "ga", "mt", "ta", "bn", "ur"}
"""They write decimals with a point."""
_CANDIDATE = re.compile(r"\d,\d")
_PIECE = re.compile(
    rf"(?P<verbatim>\\(?:ce|pu|text[a-z]*|mbox|label|tag\*?)\s*{GROUP})"
    r"|(?P<open>[_^]\s*\{|[(\[]|\\\{|\\langle)|(?P<group>\{)|(?P<close>[)\]]|\\\}|\\rangle)|(?P<end>\})"
    r"|(?P<digits>(?<![\d_^#])\d[\d.]*+(?:,\d[\d.]*+)+)|\\\W"
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_DECIMAL = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+\.?")
_LIST_GOES_ON = re.compile(r",\S|,?\s*(?:\\[lc]?dots|\.\.)")
_INDEX = re.compile(r"(?<![A-Za-z\\])[ijk]\s*=\s*$")
_ONE_VALUE_BEFORE = re.compile(r"(?:[<>=;]|\\(?:[lg]eq?|approx|cdot|times|pm)|, |\d\s*[-+])\s*-?$")
_ONE_VALUE_AFTER = re.compile(r"\s*(?:[<>;]|\\(?:[lg]eq?|cdot|times|pm)(?![a-z])|, |\\,|[-+]\s*\d+,\d)")
_CONTEXT = 12
"""Characters before a number that may tell what it is."""


def with_tight_commas(tex: str, language: str) -> str:
    if not _CANDIDATE.search(tex):
        return tex
    decimal_comma = language.partition("-")[0] not in _POINT_LANGUAGES
    # For each open bracket or brace, whether it may hold a pair.
    brackets: list[bool] = []

    def piece(found: re.Match[str]) -> str:
        if found["open"] or found["group"]:
            brackets.append(bool(found["open"]))
        elif (found["close"] or found["end"]) and brackets:
            brackets.pop()
        elif found["digits"] and _is_number(found, decimal_comma, bracketed=brackets[-1:] == [True]):
            return found[0].replace(",", "{,}")
        return found[0]

    return _PIECE.sub(piece, tex)


def _is_number(found: re.Match[str], decimal_comma: bool, *, bracketed: bool) -> bool:
    digits, tex = found[0], found.string
    before = tex[max(0, found.start() - _CONTEXT) : found.start()]
    if _LIST_GOES_ON.match(tex, found.end()) or before.endswith(",") or _INDEX.search(before):
        return False
    if decimal_comma:
        fits = bool(_DECIMAL.fullmatch(digits))
    else:
        fits = bool(_THOUSANDS.fullmatch(digits) or re.fullmatch(r"0,\d\d+", digits))
    if not fits or not bracketed:
        return fits
    # No member of a pair is written with a leading zero.
    return bool(
        re.search(r",0\d", digits)
        or _ONE_VALUE_BEFORE.search(before)
        or _ONE_VALUE_AFTER.match(tex, found.end())
    )
