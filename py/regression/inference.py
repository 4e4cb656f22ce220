"""From a standard error to an interval or a test: Student's t, and the formulas for a line."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regression.inputs import Array, whole


def p_value(t: float, degrees_of_freedom: int) -> float:
    """The chance that Student's t is further from zero than `t`, to about 15 decimals.

    With whole degrees of freedom the area is a finite series (Abramowitz and Stegun, 26.7.3 and 26.7.4).
    """
    dof = whole(degrees_of_freedom, "degrees_of_freedom", least=1)
    angle = math.atan(abs(t) / math.sqrt(dof))
    k = np.arange(2 + dof % 2, dof, 2)
    series = 1 + float(np.cumprod((k - 1) / k * math.cos(angle) ** 2).sum())
    if dof % 2 == 0:
        return max(0.0, 1 - math.sin(angle) * series)
    tail = math.sin(angle) * math.cos(angle) * series if dof > 1 else 0.0
    return max(0.0, 1 - 2 / math.pi * (angle + tail))


@functools.lru_cache(maxsize=256)
def critical_t(degrees_of_freedom: int, level: float = 0.95) -> float:
    """The t* such that Student's t falls between −t* and t* with probability `level`."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level}")
    low, high = 0.0, math.pi / 2  # t* is the tangent of an angle between these
    for _ in range(52):
        middle = (low + high) / 2
        if p_value(math.tan(middle), degrees_of_freedom) > 1 - level:
            low = middle
        else:
            high = middle
    return math.tan(low)


class Lines(NamedTuple):
    """The least-squares line of one sample, or of each of many."""

    w: Array
    b: Array
    sigma: Array  # the estimate of the noise
    n: int
    x_mean: Array
    sxx: Array

    @property
    def slope_error(self) -> Array:
        error: Array = self.sigma / np.sqrt(self.sxx)
        return error

    def margin(self, x: ArrayLike, *, new_case: bool = False, level: float = 0.95) -> Array:
        """Half the width, at x, of the confidence band, or with `new_case` of the prediction band."""
        variance = int(new_case) + 1 / self.n + (np.asarray(x) - self.x_mean) ** 2 / self.sxx
        half: Array = critical_t(self.n - 2, level) * self.sigma * np.sqrt(variance)
        return half


def fit_lines(x: Array, y: Array) -> Lines:
    """The last axis runs over a sample's three or more points, and any other over the samples."""
    n, x_mean, y_mean = y.shape[-1], x.mean(axis=-1), y.mean(axis=-1)
    dx, dy = x - x_mean[..., None], y - y_mean[..., None]
    sxx = (dx**2).sum(axis=-1)
    w = (dx * dy).sum(axis=-1) / sxx
    sse = ((dy - w[..., None] * dx) ** 2).sum(axis=-1)
    return Lines(w, y_mean - w * x_mean, np.sqrt(sse / (n - 2)), n, x_mean, sxx)
