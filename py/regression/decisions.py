"""What a threshold does to a logistic model of two features: its boundary and its mistakes."""

import numpy as np

from regression.inputs import Array
from regression.logistic import LogisticFit


def mistakes(y: Array, p: Array, threshold: float) -> tuple[int, int]:
    """The numbers of false positives and false negatives."""
    positive = p >= threshold
    return int((positive & (y == 0)).sum()), int((~positive & (y == 1)).sum())


def log_odds(p: float) -> float:
    return float(np.log(p / (1 - p)))


def boundary(model: LogisticFit, p: float, reach: float) -> tuple[Array, Array]:
    """The ends of the line where the probability is p, `reach` each way, as x and y. NaN if it has none."""
    length = np.linalg.norm(model.coef)
    if length < 1e-9:
        return np.full(2, np.nan), np.full(2, np.nan)
    normal = model.coef / length
    foot = normal * (log_odds(p) - model.intercept) / length
    along = reach * np.array([-1, 1])
    return foot[0] - normal[1] * along, foot[1] + normal[0] * along
