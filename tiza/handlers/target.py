"""Which typed numbers count as a given value. The page only looks whether a number lies in the range."""

import itertools
import math

from tiza.handlers.dispatch import Json

DEFAULT_SHARE = 0.005
NOISE = 1e-12


def target(value: float, tolerance: float | None, what: str = "the answer") -> Json:
    """`what` names the value in a `ValueError`."""
    value = float(value)
    if not math.isfinite(value):
        raise ValueError(f"{what} is {value}, which nobody can type")
    tolerance = _default_tolerance(value, what) if tolerance is None else float(tolerance)
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"the tolerance of {what} must be zero or more, not {tolerance}")
    # In binary 1.1 - 0.2 is more than 0.9, and an answer on the very edge must still be inside.
    reach = tolerance + 4 * math.ulp(max(abs(value), tolerance))
    return {"value": value, "low": value - reach, "high": value + reach, "shown": _shown(value, reach)}


def _default_tolerance(value: float, what: str) -> float:
    if 0 < abs(value) < NOISE:
        raise ValueError(f"{what} is {value:.2g}, which may be a rounding error of 0; give it a tolerance")
    # A whole number must be exact, since 2004 is not 2010.
    error = abs(value - round(value))
    return error if round(value) and error < 1e-9 else DEFAULT_SHARE * abs(value)


def _shown(value: float, reach: float) -> str:
    """Four digits, or as many more as it takes to be accepted."""
    if abs(value) < min(NOISE, reach):
        return "0"
    rounded = (float(f"{value:.{digits}g}") for digits in itertools.count(len(f"{abs(value):.0f}") + 3))
    number = next(number for number in rounded if abs(number - value) <= reach)
    return repr(number).removesuffix(".0").replace("-", "−")
