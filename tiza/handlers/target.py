"""Which typed numbers count as a given value. The page only looks whether a number lies in the range."""

import itertools
import math
import numbers
import re

from tiza.handlers.dispatch import Json

DEFAULT_SHARE = 0.005
NOISE = 1e-12
"""A value below this may be what rounding left of a zero."""
_LARGEST_COUNT = 1e6
"""A float this large is whole only for want of digits, as 2.998e8 is."""
_LARGEST_EXACT = 2**53


def target(value: float, tolerance: float | None, what: str = "the answer") -> Json:
    """`what` names the value in a `ValueError`."""
    largest_whole = _LARGEST_EXACT if isinstance(value, numbers.Integral) else _LARGEST_COUNT
    value = float(value)
    if not math.isfinite(value):
        raise ValueError(f"{what} is {value}, which nobody can type")
    tolerance = _default_tolerance(value, largest_whole, what) if tolerance is None else float(tolerance)
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"the tolerance of {what} must be zero or more, not {tolerance}")
    # In binary 1.1 - 0.2 is more than 0.9, and an answer on the very edge must still be inside.
    reach = tolerance + 4 * math.ulp(max(abs(value), tolerance))
    return {"value": value, "low": value - reach, "high": value + reach, "shown": _shown(value, reach)}


def figures_target(value: float, figures: int, tolerance: float | None, what: str) -> Json:
    """With no tolerance, only the right rounding to that many significant figures is near enough."""
    mantissa, _, power = f"{target(value, 0, what)['value']:.{figures - 1}e}".partition("e")
    rounded = float(f"{mantissa}e{power}")
    if -4 < int(power) < figures:
        shown = f"{rounded:.{figures - 1 - int(power)}f}"
    else:
        shown = f"{mantissa}e{int(power)}"
    half_unit = 10.0 ** (math.floor(math.log10(abs(value) or 1)) - figures + 1) / 2
    found = target(value, max(tolerance or 0, half_unit), what)
    return found | {"figures": figures, "shown": shown.replace("-", "−")}


def _default_tolerance(value: float, largest_whole: float, what: str) -> float:
    if 0 < abs(value) < NOISE:
        raise ValueError(f"{what} is {value:.2g}, which may be a rounding error of 0; give it a tolerance")
    # A whole number must be exact, since 2004 is not 2010.
    error = abs(value - round(value))
    return error if 0 < abs(round(value)) < largest_whole and error < 1e-9 else DEFAULT_SHARE * abs(value)


def _shown(value: float, reach: float) -> str:
    """Four digits, or as many more as it takes to be accepted."""
    if abs(value) < min(NOISE, reach):
        return "0"
    fewest = len(f"{abs(value):.0f}") + 3 if abs(value) < _LARGEST_COUNT else 4
    rounded = (float(f"{value:.{digits}g}") for digits in itertools.count(fewest))
    number = next(number for number in rounded if abs(number - value) <= reach)
    inexact = abs(number) >= _LARGEST_COUNT and reach >= 1
    text = repr(number).removesuffix(".0")
    if inexact and "e" not in text:
        text = re.sub(r"\.?0*e\+0?", "e", f"{number:.14e}") if number == float(f"{number:.14e}") else text
    return text.replace("e+", "e").replace("-", "−")
