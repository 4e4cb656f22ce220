"""The parts of a typed formula. Each knows how to compute itself with NumPy, and how it is written in TeX."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np

from tiza.kit.formula_tokens import split_name

_LARGEST_FACTORIAL = 170


class Term(NamedTuple):
    compute: Callable[[Mapping[str, Any]], Any]
    """Takes the values of the variables."""
    tex: str
    shape: Literal["atom", "sum", "other"] = "other"
    """Decides where it needs brackets."""


def _factorial(n: float) -> float:
    if n < 0 or not n.is_integer():
        return math.nan
    return math.inf if n > _LARGEST_FACTORIAL else float(math.factorial(int(n)))


_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "sec": lambda x: 1 / np.cos(x),
    "csc": lambda x: 1 / np.sin(x),
    "cot": lambda x: 1 / np.tan(x),
    "sech": lambda x: 1 / np.cosh(x),
    "csch": lambda x: 1 / np.sinh(x),
    "coth": lambda x: 1 / np.tanh(x),
    "arsinh": np.arcsinh,
    "arcosh": np.arccosh,
    "artanh": np.arctanh,
    "ln": np.log,
    "factorial": lambda x: np.reshape([_factorial(float(n)) for n in np.ravel(x)], np.shape(x)),
}
"""The others have the same name in NumPy."""
_AROUND = {
    "sqrt": (r"\sqrt{", "}"),
    "cbrt": (r"\sqrt[3]{", "}"),
    "abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor "),
    "ceil": (r"\left\lceil ", r"\right\rceil "),
}


def _applied(function: Callable[..., Any], *terms: Term) -> Callable[[Mapping[str, Any]], Any]:
    return lambda values: function(*(term.compute(values) for term in terms))


def _bracketed(term: Term, needed: bool = True) -> str:
    return rf"\left({term.tex}\right)" if needed else term.tex


def _following(term: Term) -> str:
    return _bracketed(term, term.shape == "sum" or term.tex.startswith("-"))


def _operand(term: Term) -> str:
    return _bracketed(term, term.shape != "atom")


def _word(name: str) -> str:
    escaped = name.replace("_", r"\_")
    return rf"\mathit{{{escaped}}}" if len(name) > 1 else name


def number(text: str) -> Term:
    whole, *fraction = map(np.float64, re.split("[ /]", text))
    tex = re.sub(
        r"[eE]\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", re.sub(r" (\d+)/(\d+)", r"\\tfrac{\1}{\2}", text)
    )
    return Term(
        lambda _: whole + fraction[0] / fraction[1] if fraction else whole,
        tex,
        "atom" if tex == text else "other",
    )


def variable(name: str) -> Term:
    base, subscript = split_name(name)
    return Term(lambda values: values[name], _word(base) + (subscript and f"_{{{_word(subscript)}}}"), "atom")


def constant(name: str) -> Term:
    value, tex = {"π": (math.pi, r"\pi "), "e": (math.e, "e")}[name]
    return Term(lambda _: np.float64(value), tex, "atom")


def call(name: str, argument: Term) -> Term:
    compute = _applied(_FUNCTIONS.get(name) or getattr(np, name), argument)
    if name == "factorial":
        return Term(compute, f"{_operand(argument)}!")
    if name in _AROUND:
        return Term(compute, argument.tex.join(_AROUND[name]), "atom" if name == "abs" else "other")
    letters = name.rstrip("012")
    base = name[len(letters) :]
    return Term(compute, rf"\operatorname{{{letters}}}{base and f'_{{{base}}}'}{_bracketed(argument)}")


def add(a: Term, b: Term) -> Term:
    return Term(_applied(np.add, a, b), f"{a.tex}+{_following(b)}", "sum")


def subtract(a: Term, b: Term) -> Term:
    return Term(_applied(np.subtract, a, b), f"{a.tex}-{_following(b)}", "sum")


def multiply(a: Term, b: Term) -> Term:
    sign = r"\cdot " if re.match(r"\d|\.|\\frac", _following(b)) else r"\,"
    return Term(_applied(np.multiply, a, b), _bracketed(a, a.shape == "sum") + sign + _following(b))


def divide(a: Term, b: Term) -> Term:
    return Term(_applied(np.divide, a, b), rf"\frac{{{a.tex}}}{{{b.tex}}}")


def negate(a: Term) -> Term:
    return Term(_applied(np.negative, a), f"-{_following(a)}")


def _school_power(base: Any, exponent: Any) -> Any:
    """An odd root of a negative number is real: (−8)^(1/3) is −2."""
    value = np.power(base, exponent)
    for root in (3, 5, 7, 9) if np.isnan(value).any() else ():
        numerator = np.round(exponent * root)
        odd_root = np.isnan(value) & (np.abs(exponent * root - numerator) < 1e-9)
        value = np.where(odd_root, (-1.0) ** numerator * np.abs(base) ** exponent, value)
    return value


def power(base: Term, exponent: Term) -> Term:
    return Term(_applied(_school_power, base, exponent), f"{_operand(base)}^{{{exponent.tex}}}")


def logarithm(base: Term, a: Term) -> Term:
    compute = _applied(lambda b, x: np.log(x) / np.log(b), base, a)
    return Term(compute, rf"\log_{{{base.tex}}}{_bracketed(a)}")


def degrees(a: Term) -> Term:
    return Term(_applied(np.radians, a), rf"{_operand(a)}^\circ ")
