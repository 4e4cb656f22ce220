"""What the design says about a least-squares fit: who pulls on it, and how sure its weights are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regression.columns import Columns
from regression.inputs import Array, dataset, matrix
from regression.least_squares import Fit, fit
from regression.metrics import sse


def hat_matrix(X: ArrayLike, *, intercept: bool = True) -> Array:
    """H, with ŷ = Hy. If Q is an orthonormal basis of the column space, X(XᵀX)⁻¹Xᵀ = QQᵀ."""
    Q = Columns.of(matrix(X), intercept).orthonormal(intercept)
    return Q @ Q.T


def leverages(X: ArrayLike, *, intercept: bool = True) -> Array:
    """The diagonal of H, without forming H."""
    Q = Columns.of(matrix(X), intercept).orthonormal(intercept)
    squares: Array = (Q**2).sum(axis=1)
    return squares


class StandardErrors(NamedTuple):
    intercept: float
    coef: Array
    sigma: float  # the estimate of the noise: √(SSE / degrees of freedom)
    degrees_of_freedom: int


def standard_errors(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, model: Fit | None = None
) -> StandardErrors:
    """The square roots of the diagonal of σ²(XᵀX)⁻¹. Pass the `model` if it is already fitted."""
    X, y = dataset(X, y)
    model = model or fit(X, y, intercept=intercept)
    n, unknowns = len(y), X.shape[1] + intercept
    if n <= unknowns:
        raise ValueError(f"standard errors need more rows than the {unknowns} weights, but there are {n}")
    if model.rank < unknowns:
        raise ValueError(
            f"the columns are dependent (rank {model.rank} of {unknowns}): drop the redundant ones"
        )
    sigma = math.sqrt(sse(y, model.predict(X)) / (n - unknowns))
    columns = Columns.of(X, intercept)
    unit = np.exp2(columns.exponent)
    root = np.linalg.inv(columns.R)  # (XᵀX)⁻¹ = R⁻¹R⁻ᵀ, for the centred and scaled columns
    at_zero = (X / unit).mean(axis=0) @ root
    of_intercept = sigma * math.sqrt(1 / n + at_zero @ at_zero) if intercept else 0.0
    return StandardErrors(of_intercept, sigma * np.linalg.norm(root, axis=1) / unit, sigma, n - unknowns)


def cooks_distances(X: ArrayLike, y: ArrayLike) -> Array:
    """How far the predictions move when each row is left out. Infinite where a row's leverage is 1."""
    X, y = dataset(X, y)
    model = fit(X, y)
    r, h = y - model.predict(X), leverages(X)
    variance = standard_errors(X, y, model=model).sigma ** 2
    if variance == 0:
        return np.zeros(len(y))
    alone = h > 1 - 1e-12
    return np.where(alone, np.inf, r**2 / (model.rank * variance) * h / np.where(alone, 1, 1 - h) ** 2)
