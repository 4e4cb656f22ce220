"""Whether a reader's value is the one that a check expects."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

_SMALL = 1e-4


def difference(actual: Any, expected: Any, tolerance: float, smallest: float = 1) -> str | None:
    """None when they agree; otherwise how they differ: `none`, `shape` or `value`.

    `smallest` is the least number that the author wrote. A tiny value near it is meant, and is not 0.
    """
    if actual is None and expected is not None:
        return "none"
    if isinstance(expected, bool | np.bool_):
        return None if isinstance(actual, bool | np.bool_) and actual == expected else "value"
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping) or actual.keys() != expected.keys():
            return "value"
        return _first(list(map(actual.get, expected)), list(expected.values()), tolerance, smallest)
    if isinstance(expected, list | tuple) or (isinstance(expected, np.ndarray) and expected.dtype == object):
        if not isinstance(actual, list | tuple) and np.ndim(actual) == 0:
            return "shape"
        return _first(actual, expected, tolerance, smallest) if len(actual) == len(expected) else "shape"
    if isinstance(expected, numbers.Integral) and isinstance(actual, numbers.Integral):
        return None if actual == expected else "value"
    if isinstance(expected, np.ndarray | numbers.Number):
        return _arrays(actual, np.asarray(expected), tolerance, smallest)
    same = actual == expected
    return None if isinstance(same, bool | np.bool_) and same else "value"


def _first(actual: Any, expected: Any, tolerance: float, smallest: float) -> str | None:
    found = (difference(a, e, tolerance, smallest) for a, e in zip(actual, expected, strict=True))
    return next((how if how == "shape" else "value" for how in found if how), None)


def _arrays(actual: Any, expected: "np.ndarray[Any, Any]", tolerance: float, smallest: float) -> str | None:
    try:
        given = np.asarray(actual)
    except ValueError:
        return "shape"
    if given.shape != expected.shape:
        return "shape"
    if (
        expected.dtype.kind in "US"
        or given.dtype.kind in "US"
        or {given.dtype.kind, expected.dtype.kind} <= {"i", "u"}
    ):
        return None if np.array_equal(given, expected) else "value"
    try:
        given, expected = given.astype(complex), expected.astype(complex)
    except (TypeError, ValueError, OverflowError):
        return None if np.array_equal(given, expected) else "value"
    size = np.abs(expected).max(initial=0, where=np.isfinite(expected))
    meant = smallest < _SMALL and smallest / 1000 <= size <= 10 * tolerance
    close = np.allclose(
        given, expected, rtol=tolerance, atol=tolerance * size if meant else tolerance, equal_nan=True
    )
    return None if close else "value"
