"""An author's numbers as arrays of points, with a clear message when they do not fit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Array: TypeAlias = "np.ndarray[Any, np.dtype[np.float64]]"
Indices: TypeAlias = "np.ndarray[Any, np.dtype[np.integer[Any]]]"


def as_floats(values: ArrayLike, what: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("they are complex; take .real or abs()")
        return array.astype(float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{what} needs real numbers: {error}") from None


def as_columns(what: str, *columns: ArrayLike) -> Array:
    """Numbers and one-dimensional arrays, broadcast, as the columns of a matrix."""
    arrays = [as_floats(column, what) for column in columns]
    lengths = {array.size for array in arrays} - {1}
    if len(lengths) > 1 or any(array.squeeze().ndim > 1 for array in arrays):
        shapes = " and ".join(str(array.shape) for array in arrays)
        raise ValueError(f"{what} needs numbers or 1-D arrays of one length, not shapes {shapes}")
    matrix = np.empty((lengths.pop() if lengths else 1, len(arrays)))
    for index, array in enumerate(arrays):
        matrix[:, index] = array.ravel()
    return matrix


def as_rows(rows: ArrayLike, width: int, what: str) -> Array:
    """One point, or several, as a matrix of `width` columns."""
    array = as_floats(rows, what)
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != width):
        raise ValueError(f"{what} needs rows of {width} numbers, not an array of shape {array.shape}")
    return array.reshape(-1, width)


def as_pairs(starts: ArrayLike, ends: ArrayLike, width: int, what: str) -> Array:
    """Starts and ends in turn, as rows. A single start or end serves them all."""
    columns = *as_rows(starts, width, what).T, *as_rows(ends, width, what).T
    return as_columns(what, *columns).reshape(-1, width)
