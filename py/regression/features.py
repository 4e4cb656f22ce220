"""New columns from old ones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from regression.inputs import Array, matrix, numbers, vector, whole


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², ..., without a column of ones."""
    return vector(x, "x")[:, None] ** np.arange(1, whole(degree, "degree") + 1)


def standardize(X: ArrayLike) -> tuple[Array, Array, Array]:
    """(X − mean) / scale, the mean and the scale. A constant column keeps a scale of 1."""
    X = numbers(X, "X")
    matrix(X)
    constant = X.min(axis=0) == X.max(axis=0)
    mean = np.where(constant, X[0], X.mean(axis=0))
    scale = np.where(constant, 1.0, X.std(axis=0))
    return (X - mean) / scale, mean[()], scale[()]


def indicators(labels: ArrayLike, levels: Sequence[str]) -> Array:
    """A column of zeros and ones for each of `levels`. Leave the reference level out of them."""
    columns: Array = (np.asarray(labels)[:, None] == np.array(levels, dtype=str)).astype(np.float64)
    return columns
