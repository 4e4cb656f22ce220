"""Ridge as it should be used: on columns standardised with the training rows alone."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regression import cross_validate, ridge_path, standardize
from regression.inputs import Array
from regression.ridge import RidgePath


class ScaledRidge(NamedTuple):
    """One model for each λ. `path.coef` is per standard deviation."""

    path: RidgePath
    mean: Array
    scale: Array

    def predict(self, X: Array) -> Array:
        return self.path.predict((X - self.mean) / self.scale)

    def rmse(self, X: Array, y: Array) -> Array:
        error: Array = np.sqrt(np.mean((y - self.predict(X)) ** 2, axis=1))
        return error


def fit_scaled(X: Array, y: Array, ridges: ArrayLike) -> ScaledRidge:
    Z, mean, scale = standardize(X)
    return ScaledRidge(ridge_path(Z, y, ridges), mean, scale)


def validation_rmse(X: Array, y: Array, ridges: ArrayLike) -> Array:
    """The root of the mean of five folds' MSE, for each λ."""
    error: Array = np.sqrt(cross_validate(functools.partial(fit_scaled, ridges=ridges), X, y).mean(axis=0))
    return error
