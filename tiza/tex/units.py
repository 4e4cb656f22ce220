r"""The common commands of siunitx, which neither KaTeX nor MathJax has, as plain TeX.

`\SI{9.8}{\metre\per\second\squared}` becomes `9.8\,\mathrm{m}\,\mathrm{s}^{-2}`.
"""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from tiza.tex import GROUP


def _pairs(text: str) -> dict[str, str]:
    return dict(re.findall(r"(\S+) (\S+)", text))


_MICRO = r"\text{µ}"
_PREFIXES = _pairs(
    "yocto y zepto z atto a femto f pico p nano n milli m centi c deci d deca da deka da hecto h kilo k "
    "mega M giga G tera T peta P exa E zetta Z yotta Y kibi Ki mebi Mi gibi Gi tebi Ti"
) | {"micro": _MICRO}
_UNITS = _pairs(
    "ampere A candela cd kelvin K kilogram kg gram g metre m meter m mole mol second s becquerel Bq "
    "coulomb C farad F gray Gy hertz Hz henry H joule J katal kat lumen lm lux lx newton N pascal Pa "
    "radian rad siemens S sievert Sv steradian sr tesla T volt V watt W weber Wb astronomicalunit au bel B "
    "dalton Da day d decibel dB electronvolt eV hectare ha hour h litre L liter L minute min neper Np "
    "tonne t bar bar barn b knot kn mmHg mmHg atomicmassunit u bit bit byte B "
    r"ohm \Omega percent \% angstrom \text{Å} degree {}^{\circ} arcminute {}' arcsecond {}'' "
    r"degreeCelsius {}^{\circ}C celsius {}^{\circ}C"
)
_ABBREVIATION = re.compile(r"([fpnumcdhkMGT]?)(g|m|s|mol|A|l|L|Hz|N|Pa|ohm|V|W|Wh|J|eV|F|H|C|K|T|dB)")
r"""Such as `\kg`, `\us` and `\MHz`."""
_POWERS = {"square": "2", "cubic": "3", "squared": "2", "cubed": "3"}
_UNSPACED = (r"\mathrm{{}^{\circ}}", r"\mathrm{{}'}", r"\mathrm{{}''}")
"""Angles follow their number with no space."""

_COMMAND = re.compile(
    r"\\(num|si|unit|SI|qty|ang|(?:num|SI|qty)(?:range|list)|(?:num|qty)product|DeclareSIUnit|sisetup)"
    r"(?![A-Za-z])\s*(?:\[([^\[\]]*)\])?"
)
_ARGUMENT = re.compile(rf"\s*(?:{GROUP}|(\\[A-Za-z]+))")
_UNIT_PART = re.compile(
    rf"\\(tothe|raiseto|of)\s*{GROUP}|([_^])\s*(?:{GROUP}|(-?\w))"
    rf"|\\([A-Za-z]+)(?:{GROUP})?|([^\W\d_]+|#\d|\\?[^\s.~{{}}])"
)
_NUMBER = re.compile(r"(?<![\\\w#\0])(\d*)(?:([.,])(\d+))?(\(\d+\))?(?:\s*[eEdD]\s*\+?(-?\d+))?(?![\d\0])")
_QUANTITY = re.compile(r"(?:[-+\d\s.,eEdD()<>=]|\\pm|\\approx|\\sim|\\times|\\pi|\^\{?-?\d+\}?|[#\0])+")


def number(text: str) -> str:
    """`12345.6e-3` with its digits grouped and its power of ten. The decimal mark stays as typed."""

    def written(found: re.Match[str]) -> str:
        whole, mark, fraction, uncertainty, exponent = found.groups("")
        if len(whole) > 4:
            whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", r"\\,", whole)
        if len(fraction) > 4:
            fraction = re.sub(r"(\d{3})(?=\d)", r"\1\\,", fraction)
        digits = (f"{whole or 0}{'{,}' if mark == ',' else '.'}{fraction}" if mark else whole) + uncertainty
        if not exponent:
            return digits
        return rf"{digits}\times 10^{{{int(exponent)}}}" if digits else f"10^{{{int(exponent)}}}"

    text = text.strip().replace("+-", r"\pm ")
    # One power of ten holds for a value and its uncertainty.
    if shared := re.fullmatch(r"([-+\d., ]+\\pm[\d., ]+)[eEdD]\+?(-?\d+)", text):
        return rf"({number(shared[1])})\times 10^{{{int(shared[2])}}}"
    return _NUMBER.sub(written, text)


@dataclass(slots=True)
class _Factor:
    tex: str
    power: str = ""
    divides: bool = False

    def written(self, *, inverted: bool = False) -> str:
        power = f"-{self.power or 1}".removeprefix("--") if inverted else self.power
        return f"{self.tex}^{{{power}}}" if power else self.tex


def unit(text: str, options: str = "") -> str:
    r"""From names, as in `\kilo\metre\per\hour`, or from symbols, as in `kg.m/s^2`."""
    factors: list[_Factor] = []
    prefix = power = ""
    divides = False
    for part in _UNIT_PART.finditer(text):
        command, argument, script, braced, single, name, group, literal = part.groups("")
        if name == "per":
            divides = True
        elif name in _PREFIXES:
            prefix = _PREFIXES[name]
        elif name in ("square", "cubic") or command == "raiseto":
            power = argument or _POWERS[name]
        elif factors and (name in _POWERS or command == "tothe" or script == "^"):
            factors[-1].power = argument or braced or single or _POWERS[name]
        elif factors and (command or script):
            factors[-1].tex += rf"_{{\mathrm{{{argument or braced or single}}}}}"
        else:
            symbol = (
                _symbol(name) if name and not group else part[0].replace("%", r"\%").replace("\\\\", "\\")
            )
            tex = literal if literal in ("/", "(", ")") else rf"\mathrm{{{prefix}{symbol}}}"
            factors.append(_Factor(tex, power, divides))
            prefix, power, divides = "", "", False
    below = [factor.written() for factor in factors if factor.divides]
    if below and (mode := re.search(r"per-mode\s*=\s*(symbol|fraction)", options)):
        top = _product([factor.written() for factor in factors if not factor.divides]) or "1"
        if mode[1] == "fraction":
            return rf"\frac{{{top}}}{{{_product(below)}}}"
        return f"{top}/({_product(below)})" if len(below) > 1 else f"{top}/{below[0]}"
    return _product([factor.written(inverted=factor.divides) for factor in factors])


def _symbol(name: str) -> str:
    """A name that siunitx lacks stays a command: it is the author's own, or gets a warning."""
    if name in _UNITS:
        return _UNITS[name]
    if short := _ABBREVIATION.fullmatch(name):
        return (_MICRO if short[1] == "u" else short[1]) + _UNITS.get(short[2], short[2])
    return f"\\{name}"


def _product(factors: list[str]) -> str:
    return re.sub(r"\\,(?=[/)])|(?<=[/(])\\,", "", r"\,".join(factors))


def _quantity(value: str, symbols: str) -> str:
    written = number(value)
    if r"\pm" in written.removeprefix(r"\pm") and not written.startswith("("):
        written = f"({written})"
    return written + symbols if symbols in _UNSPACED else rf"{written}\,{symbols}"


def _angle(text: str) -> str:
    signs = (r"^{\circ}", "'", "''")
    return "".join(number(part) + sign for part, sign in zip(text.split(";"), signs, strict=False) if part)


def _several(joiner: str, values: list[str], symbols: str | None) -> str:
    return joiner.join(number(value) if symbols is None else _quantity(value, symbols) for value in values)


_RANGE, _LIST, _PRODUCT = r"\,\text{–}\,", r";\ ", r"\times "
_COMMANDS: dict[str, tuple[int, Callable[..., str]]] = {
    "num": (1, lambda _, value: number(value)),
    "unit": (1, lambda options, text: unit(text, options)),
    "qty": (2, lambda options, value, text: _quantity(value, unit(text, options))),
    "ang": (1, lambda _, text: _angle(text)),
    "numrange": (2, lambda _, *ends: _several(_RANGE, list(ends), None)),
    "qtyrange": (3, lambda options, low, high, text: _several(_RANGE, [low, high], unit(text, options))),
    "numlist": (1, lambda _, values: _several(_LIST, values.split(";"), None)),
    "qtylist": (2, lambda options, values, text: _several(_LIST, values.split(";"), unit(text, options))),
    "numproduct": (1, lambda _, values: _several(_PRODUCT, values.split("x"), None)),
    "qtyproduct": (
        2,
        lambda options, values, text: _several(_PRODUCT, values.split("x"), unit(text, options)),
    ),
    "DeclareSIUnit": (2, lambda options, name, text: rf"\def{name}{{{unit(text, options)}}}"),
    "sisetup": (1, lambda *_: ""),
}
"""How many arguments each takes, and what writes it from its options and those."""
_OLDER_NAMES = {"si": "unit", "SI": "qty", "SIrange": "qtyrange", "SIlist": "qtylist"}


def command_end(tex: str) -> int | None:
    """The end of the siunitx command that `tex` starts with, with its arguments, if there is one."""
    head = _COMMAND.match(tex)
    call = head and _call(head)
    return call[1] if call else None


def _call(head: re.Match[str]) -> tuple[str, int] | None:
    """The plain TeX for a command, and where its arguments end."""
    name = _OLDER_NAMES.get(head[1], head[1])
    count, write = _COMMANDS[name]
    arguments, end = [], head.end()
    for _ in range(count):
        if not (found := _ARGUMENT.match(head.string, end)):
            return None
        arguments.append(found[2] or found[1])
        end = found.end()
    # The physics package has a \qty too, which draws brackets around anything.
    if head[1] == "qty" and not _QUANTITY.fullmatch(arguments[0]):
        return None
    written = write(head[2] or "", *arguments)
    return (written if name in ("DeclareSIUnit", "sisetup") else f"{{{written}}}"), end


def without_siunitx(tex: str, own: Container[str] = ()) -> str:
    """Commands in `own` are the author's macros, and are left alone."""
    parts: list[str] = []
    done = 0
    for head in _COMMAND.finditer(tex):
        if head.start() >= done and f"\\{head[1]}" not in own and (call := _call(head)):
            written = call[0]
            if re.search(
                r"\\(?:text[a-z]*|mbox)\s*\{[^{}$]*$", tex[max(0, head.start() - 200) : head.start()]
            ):
                written = f"${written}$"
            parts += (tex[done : head.start()], written)
            done = call[1]
    return "".join(parts) + tex[done:]
