"""Monthly CO₂ at Mauna Loa (Keeling and Whorf), fitted by kernel ridge with three kernels."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression import fit_kernel_ridge, linear_kernel, rbf_kernel, rmse
from regression.inputs import Array
from regression.kernels import Kernel
from studies.tables import read_table

RIDGE = 0.01
WIDTH = 0.2  # years

_year, _month, ppm = read_table("data/co2.csv").T
date = _year + (_month - 0.5) / 12
future = _year >= 2000
gaps = ~future & (np.arange(len(ppm)) % 5 == 2)
train = ~future & ~gaps


def seasonal_kernel(A: Array, B: Array) -> Array:
    """Dates a whole number of years apart are as alike as can be."""
    K: Array = np.exp(-2 * np.sin(np.pi * (A - B.T)) ** 2)
    return K


KERNELS: dict[str, Kernel] = {
    "linear": linear_kernel,
    "gaussian": functools.partial(rbf_kernel, width=WIDTH),
    "seasonal": lambda A, B: linear_kernel(A, B) + seasonal_kernel(A, B),
}


class Forecast(NamedTuple):
    ppm: Array
    gaps_rmse: float
    future_rmse: float


def _predict(kernel: str, known: NDArray[np.bool_]) -> Array:
    """Both variables are centred on the known months, since kernel ridge has no intercept."""
    t, level = date - date[known].mean(), ppm[known].mean()
    model = fit_kernel_ridge(t[known], ppm[known] - level, kernel=KERNELS[kernel], ridge=RIDGE)
    predicted: Array = level + model.predict(t)
    return predicted


@functools.cache
def forecast(kernel: str) -> Forecast:
    predicted = _predict(kernel, train)
    return Forecast(predicted, rmse(ppm[gaps], predicted[gaps]), rmse(ppm[future], predicted[future]))


def two_year_rmse(kernel: str, first_year: int) -> float:
    """The error of a forecast of `first_year` and the next, from the training months before them."""
    ahead = (_year >= first_year) & (_year < first_year + 2)
    return rmse(ppm[ahead], _predict(kernel, train & (_year < first_year))[ahead])
