"""The numbers of lesson 4."""

from types import SimpleNamespace

import numpy as np

from regression import design_matrix, log_loss, logistic_gradient, sigmoid, standardize
from regression.decisions import mistakes
from regression.inputs import Array
from studies import biopsies

CAUTIOUS = 0.2


def biopsy_study() -> SimpleNamespace:
    y, p, model = biopsies.y_test, biopsies.p_test, biopsies.model
    alarms, missed = mistakes(y, p, 0.5)
    cautious_alarms, cautious_missed = mistakes(y, p, CAUTIOUS)
    return SimpleNamespace(
        rows=len(biopsies.y),
        train_rows=len(biopsies.y) - len(y),
        test_rows=len(y),
        malignant=int(y.sum()),
        baseline=100 * (1 - y.mean()),
        b=model.intercept,
        w=model.coef,
        odds_ratio=np.exp(model.coef[0]),
        loss=log_loss(y, p),
        alarms=alarms,
        missed=missed,
        accuracy=100 * (1 - (alarms + missed) / len(y)),
        cautious=CAUTIOUS,
        cautious_alarms=cautious_alarms,
        cautious_missed=cautious_missed,
        cautious_accuracy=100 * (1 - (cautious_alarms + cautious_missed) / len(y)),
    )


def first_step() -> SimpleNamespace:
    """One step from zero, with a learning rate of 1."""
    X, y = design_matrix(np.array([-1.0, 1.0, 2.0])), np.array([0.0, 1.0, 1.0])
    start = sigmoid(np.zeros(3))
    gradient = logistic_gradient(X, y, np.zeros(2))
    p = sigmoid(X @ -gradient)
    return SimpleNamespace(
        X=X,
        start=start,
        error=start - y,
        gradient=gradient,
        w=-gradient,
        p=p,
        before=log_loss(y, start),
        after=log_loss(y, p),
    )


def biopsy_descent(steps: int, raw_rate: float, rate: float) -> SimpleNamespace:
    """The training loss that the lesson's own loop reaches, with and without standardising."""
    features, y = biopsies.X[~biopsies.test], biopsies.y[~biopsies.test]

    def loss(columns: Array, alpha: float) -> float:
        X, w = design_matrix(columns), np.zeros(3)
        for _ in range(steps):
            w = w - alpha * logistic_gradient(X, y, w)
        return log_loss(y, sigmoid(X @ w))

    return SimpleNamespace(
        steps=steps,
        raw_rate=raw_rate,
        rate=rate,
        raw=loss(features, raw_rate),
        standardised=loss(standardize(features)[0], rate),
    )


study, hand = biopsy_study(), first_step()
descent = biopsy_descent(steps=3000, raw_rate=0.01, rate=0.3)
