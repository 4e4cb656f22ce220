"""The numbers in cells."""

import functools
import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression.inputs import Array

LONGEST = 80
LARGEST = 1e100  # squares of anything below this are still floats

_SIGNS = str.maketrans("−–—‐‑’´\u00a0\u202f\u2009", "-----''   ")
_SIGNS.update({code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)})  # full-width digits and signs
_ODD = re.compile(f"[{''.join(map(chr, _SIGNS))}]")
_CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₡₲₹₩]|S/\.?|Bs\.?|USD|EUR|GBP|CHF|MXN|ARS|CLP|COP|PEN|UYU|BRL|CAD|AUD|JPY)"
_ONES = bytes.maketrans(b"023456789", b"111111111")
# These patterns see a cell with all its digits turned into ones.
_DRESSED = re.compile(
    rf"""'?(?:=")?(?P<open>\(?)\ *+(?P<sign>[-+]?)\ *+(?P<before>{_CURRENCY}?)\ *+(?P<inner>[-+(]?)\ *+
    (?P<digits>[.,]?1(?:[1.,'\ ]*1)?\.?)
    (?:[eE](?P<power>[-+]?1{{1,3}}))?
    (?P<close>[-)]?)\ *+
    (?P<after>(?![²³¹½¼¾])(?:[%‰°º$€£¥₡₲₹₩]|[^\W\d_])(?:[%°$€£/^.²³]|[^\W\d_]|(?<=[m^])1){{0,11}})?
    (?P<shut>\)?)"?""",
    re.VERBOSE,
)
# The whole part is bare, or in threes, or in the Indian twos and a three.
_GRAMMARS = [
    re.compile(
        rf"(?:1*|1{{1,3}}(?P<threes>[{other}' ])111(?:(?P=threes)111)*"
        rf"|11?(?P<indian>[{other}])(?:11(?P=indian))+111)(?:[{mark}]1*)?"
    )
    for mark, other in (".,", ",.")
]
_MISSING = re.compile(
    r"[-–—.?*:_ $€]*|\\n|#\S+|n[./]?[adc]\.?|s[./]?[dir]\.?|-?nan|<na>|null|nulo|none|missing|sin datos?",
    re.IGNORECASE,
)
_NO_CATEGORY = re.compile(r"[-–—.?*:_ ]*|#\S+|N/?A|n/a|s/d|NaN|nan|NULL|null")
_ACCOUNTING_ZERO = re.compile(rf"(?<![^\0])(?:({_CURRENCY}) *-|- *({_CURRENCY}))(?![^\0])")
_MONTH = (
    r"(?:jan(?:uary)?|ene(?:ro)?|feb(?:ruary|rero)?|mar(?:ch|zo)?|apr(?:il)?|abr(?:il)?|mayo?|jun(?:e|io)?"
    r"|jul(?:y|io)?|aug(?:ust)?|ago(?:sto)?|sep(?:t|tember|tiembre)?|set|oct(?:ober|ubre)?"
    r"|nov(?:ember|iembre)?|dec(?:ember)?|dic(?:iembre)?)\.?"
)
_DATE = re.compile(
    rf"""(?:\d{{1,4}}[-/]\d\d?(?:[-/]\d{{1,4}})? | \d\d?[-/]\d{{4}} | \d\d?\.\d\d?\.\d{{2,4}}
      | \d\d?(?:[-/ ]|\ de\ )?{_MONTH}(?:(?:[-/ ]|\ de\ )?\d{{2,4}})?
      | {_MONTH}[-/ ]\d{{1,4}}(?:,?\ \d{{4}})?)(?:[T ]\d\d?:.*)? | \d\d?:\d\d.*""",
    re.IGNORECASE | re.VERBOSE,
)
_SHIFTS = {"%": -2, "‰": -3}


class Numbers(NamedTuple):
    """Each cell's value if the decimal mark is a point, and if it is a comma. NaN where it cannot be."""

    point: Array
    comma: Array
    units: NDArray[np.object_]


class _Form(NamedTuple):
    """How to read every cell that differs from this one only in its digits."""

    negative: bool
    digits: slice
    power: slice
    before: str
    after: slice
    groupings: list[str | None]  # for each decimal mark: what separates thousands, or None if it cannot be


def is_number(text: str) -> bool:
    return len(text) <= LONGEST and _form(_shape(_plain(text))) is not None


def is_date(text: str) -> bool:
    """A date or a time of day: `2024-01-05`, `3-Jan`, `5 de mayo`, `12:30`."""
    return bool(_DATE.fullmatch(text))


def read_numbers(cells: list[str]) -> Numbers:
    """`1.234,5`, `−3`, `(1,200.50)`, `$ 5`, `12 %`, `80 m²`, `1,5E+3`. A percentage is divided by 100."""
    joined = _plain("\0".join(cells))
    texts = joined.split("\0")
    alike: dict[bytes, list[int]] = defaultdict(list)
    for row, shape in enumerate(_shape(joined).split(b"\0")):
        alike[shape].append(row)
    values, units = np.full((2, len(cells)), np.nan), np.full(len(cells), "", dtype=object)
    for shape, rows in alike.items():
        if len(texts[rows[0]]) <= LONGEST and (form := _form(shape)):
            group = [texts[row] for row in rows]
            values[:, rows] = _values(form, group)
            if form.before or group[0][form.after]:
                units[rows] = [form.before + text[form.after] for text in group]
    values[np.abs(values) >= LARGEST] = np.nan
    return Numbers(values[0], values[1], units)


def _values(form: _Form, texts: list[str]) -> Array:
    digits = "\0".join([text[form.digits] for text in texts])
    shift = _SHIFTS.get(texts[0][form.after], 0)
    values = np.full((2, len(texts)), np.nan)
    for k, grouping in enumerate(form.groupings):
        if grouping is not None:
            plain = digits.replace(grouping, "").replace(",", ".").split("\0")
            if shift or texts[0][form.power]:
                powers = (int(text[form.power] or 0) + shift for text in texts)
                plain = [f"{number}e{power}" for number, power in zip(plain, powers, strict=True)]
            values[k] = list(map(float, plain))
            if grouping:  # 0.125 is never 125
                values[k, [number[0] == "0" for number in plain]] = np.nan
    return -values if form.negative else values


def _plain(text: str) -> str:
    """With ASCII signs and spaces, and with `$0` for the accounting format's `$ -`."""
    text = text if text.isascii() else _ODD.sub(lambda odd: odd[0].translate(_SIGNS), text)
    return _ACCOUNTING_ZERO.sub(r"\g<1>0\g<2>", text) if "-" in text else text


def _shape(text: str) -> bytes:
    return text.encode(errors="replace").translate(_ONES)


@functools.lru_cache(maxsize=4096)
def _form(shape: bytes) -> _Form | None:
    found = _DRESSED.fullmatch(shape.decode())
    if not found or is_date(found[0]):
        return None
    if found["close"] == "-" and found["after"] and not is_currency(found["after"]):
        return None  # `3-B` is a code, not −3
    signs = "".join(found.group("open", "sign", "inner", "close", "shut"))
    if signs not in ("", "+", "-", "()"):
        return None
    groupings: list[str | None] = []
    for grammar in _GRAMMARS:
        parts = grammar.fullmatch(found["digits"])
        grouping = parts and (parts["threes"] or parts["indian"] or "")
        groupings.append(None if grouping and found["power"] else grouping)
    if groupings == [None, None]:
        return None
    digits, power, after = (slice(*found.span(name)) for name in ("digits", "power", "after"))
    return _Form(signs in ("-", "()"), digits, power, found["before"], after, groupings)


def is_missing(text: str) -> bool:
    """Empty, or one of the ways to write that there is no value: `NA`, `s/d`, `-`, `#DIV/0!`."""
    return bool(_MISSING.fullmatch(text))


def names_no_category(text: str) -> bool:
    """Stricter than `is_missing`, since `None`, `SI` and `NC` are good names for a category."""
    return bool(_NO_CATEGORY.fullmatch(text))


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(_CURRENCY, unit))
