"""Results written as on the blackboard: 7/6 rather than 1.167."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike


def tex(value: ArrayLike) -> str:
    """TeX for a simple fraction, or for a vector or a matrix of them."""
    array = np.asarray(value, dtype=float)
    if array.ndim:
        rows = (" & ".join(map(tex, np.atleast_1d(line))) for line in array)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    fraction = Fraction(float(array)).limit_denominator(1000)
    if abs(fraction - float(array)) > 1e-12:
        raise ValueError(f"{array} is not a simple fraction")
    return str(fraction)


def row(values: ArrayLike) -> str:
    return "(" + r",\ ".join(map(tex, np.ravel(values))) + ")"


def scientific(value: float) -> str:
    """TeX for a large number's order of magnitude, with one digit."""
    digit, power = f"{value:.0e}".split("e")
    return rf"{digit} \times 10^{{{int(power)}}}"
