"""Numbers as people read them and type them."""

from __future__ import annotations

import contextlib
import math
from typing import TYPE_CHECKING, SupportsFloat

import numpy as np

from tiza.kit.formulas import UnreadableFormula, read_formula
from tiza.kit.typed_numbers import plain_number
from tiza.tex.readable import raised

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_LARGE = 1e7
MAX_TYPED = 60


def _split(value: float, digits: int | None) -> tuple[str, str]:
    """A finite number's digits, and its power of ten if it needs one."""
    if digits is not None:
        text = f"{value:z.{digits}f}" if abs(value) < _LARGE else f"{value:.2e}"
    else:
        text = f"{value:z.0f}" if 9999 < abs(value) < _LARGE else f"{value:z.4g}"
    mantissa, _, power = text.partition("e")
    return mantissa, power and str(int(power))


def number(value: SupportsFloat, digits: int | None = None) -> str:
    """A number for the reader: `digits` decimals, or else four significant digits. NaN is a dash.

    >>> number(-2 / 3, digits=2)
    '−0.67'
    """
    value = float(value)
    if not math.isfinite(value):
        return "—" if math.isnan(value) else "∞" if value > 0 else "−∞"
    mantissa, power = _split(value, digits)
    return mantissa.replace("-", "−") + (power and f"×10{raised(power)}")


def tex(value: ArrayLike, digits: int | None = None) -> str:
    """TeX for a number, a column vector or a matrix, with digits as in `number`.

    >>> Formula("w =", tex([0.5, 2]))
    """
    array = np.asarray(value, dtype=float)
    if array.ndim > 2:
        raise ValueError(f"tex takes a number, a vector or a matrix, not an array of shape {array.shape}")
    if array.ndim:
        rows = (" & ".join(tex(entry, digits) for entry in np.atleast_1d(row)) for row in array)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    scalar = float(array)
    if not math.isfinite(scalar):
        return r"\text{—}" if math.isnan(scalar) else r"\infty" if scalar > 0 else r"-\infty"
    mantissa, power = _split(scalar, digits)
    return rf"{{{mantissa}\times 10^{{{power}}}}}" if power else mantissa


def mathml(value: float, digits: int | None = None) -> str:
    """MathML for a number, with digits as in `number`."""
    mantissa, power = _split(value, digits) if math.isfinite(value) else (number(value), "")
    html = f"<mn>{mantissa}</mn>" + (power and f"<mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>")
    return html.replace("-", "−")


def read_number(text: str) -> float:
    """The finite number that someone typed, read as a quiz reads it: `1,5`, `1 1/2`, `2×10^3`, `2π`.

    A lone point or comma is the decimal mark. Raises `ValueError` for anything else.

    >>> read_number("1,5")
    1.5
    """
    value = plain_number(text) if len(text) <= MAX_TYPED else math.inf
    if math.isnan(value):
        with contextlib.suppress(UnreadableFormula):
            value = float(read_formula(text, ())())
    if not math.isfinite(value):
        raise ValueError(f"{text[:MAX_TYPED]!r} is not a number")
    return value
