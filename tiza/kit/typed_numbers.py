"""Numbers as people type them. theme/js/marking/numbers.js reads the same spellings for questions."""

import math
import re
import unicodedata

_EXPONENT = re.compile(r"(.+?) ?(?:e|[x×*·⋅] ?10 ?(?:\^|\*\*)) ?\(?([+-]? ?\d+)\)?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,'](\d*))?")
_SIMPLE = re.compile(r"\d+[.,']?\d*|[.,]\d+")


def plain_characters(text: str) -> str:
    """`text` with one kind of minus, slash and space, and nothing invisible."""
    normal = unicodedata.normalize("NFKC", text)
    visible = (sign for sign in normal if unicodedata.category(sign) != "Cf")
    dashed = "".join("-" if unicodedata.category(sign) == "Pd" or sign == "−" else sign for sign in visible)
    return re.sub(r"\s+", " ", re.sub("[⁄∕÷]", "/", dashed))


def plain_number(typed: str) -> float:
    """The value of a decimal, a fraction, a mixed number, a power of ten or a percentage; otherwise NaN."""
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^\g<0>", typed))
    text = re.sub("['’]| \u0301", "'", plain_characters(text).lower())
    text = re.sub("^ ?[=≈]", "", re.sub(" ?([.,/]) ?", r"\1", text)).strip()
    try:
        value = _signed(text.removesuffix("%").strip())
    except (ValueError, ZeroDivisionError):
        return math.nan
    return value / 100 if text.endswith("%") else value


def _signed(text: str) -> float:
    rest = re.sub("^[+-]? ?", "", text)
    return -_magnitude(rest) if text.startswith("-") else _magnitude(rest)


def _magnitude(text: str) -> float:
    if bracketed := re.fullmatch(r"\(([^()]*)\)", text):
        return _signed(bracketed[1].strip())
    if mixed := re.fullmatch(r"(\d+) (\d{1,2})/(\d+)", text):
        return int(mixed[1]) + int(mixed[2]) / int(mixed[3])
    if fraction := re.fullmatch("([^/]+)/([^/]+)", text):
        return _signed(fraction[1]) / _signed(fraction[2])
    scientific = _EXPONENT.fullmatch(re.sub(r"^10 ?\^", r"1×\g<0>", text))
    mantissa, exponent = scientific.groups() if scientific else (text, "0")
    return float(f"{_decimal(mantissa)}e{exponent.replace(' ', '')}")


def _decimal(spaced: str) -> str:
    """Plain digits with at most a decimal point. A lone point or comma is the decimal mark."""
    text = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", spaced)
    text = re.sub(r"([.,](?:\d{3})+) (?=\d\d?$)", r"\1", text)
    if _SIMPLE.fullmatch(text):
        return re.sub("[,']", ".", text)
    if grouped := _GROUPED.fullmatch(text):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    raise ValueError(spaced)
