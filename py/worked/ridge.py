"""The numbers of lesson 3."""

from types import SimpleNamespace

import numpy as np

from regression import fit, load_diabetes, rmse, sse
from regression.inputs import Array
from regression.scaled_ridge import fit_scaled, validation_rmse

CANDIDATES = np.array([0, 1, 10, 30, 100, 300, 1000])


def with_products(X: Array) -> Array:
    """The ten measures and their products in pairs. Sex takes two values, so its square adds nothing."""
    pairs = [(i, j) for i in range(10) for j in range(i, 10) if (i, j) != (1, 1)]
    return np.column_stack([X, *(X[:, i] * X[:, j] for i, j in pairs)])


def quadratic_study() -> SimpleNamespace:
    data = load_diabetes()
    X, X_test = with_products(data.X_train), with_products(data.X_test)
    models = fit_scaled(X, data.y_train, CANDIDATES)
    validation = validation_rmse(X, data.y_train, CANDIDATES)
    simple = fit(data.X_train, data.y_train)
    scale = data.raw.std(axis=0) / data.X.std(axis=0)
    raw, raw_test = (with_products(X * scale + data.raw.mean(axis=0)) for X in (data.X_train, data.X_test))
    raw_ridge = CANDIDATES[validation_rmse(raw, data.y_train, CANDIDATES).argmin()]
    return SimpleNamespace(
        simple_columns=data.X.shape[1],
        columns=X.shape[1],
        train_rows=len(X),
        test_rows=len(X_test),
        simple_train=rmse(data.y_train, simple.predict(data.X_train)),
        simple_test=rmse(data.y_test, simple.predict(data.X_test)),
        ridges=CANDIDATES,
        best=int(validation.argmin()),
        train=models.rmse(X, data.y_train),
        validation=validation,
        test=models.rmse(X_test, data.y_test),
        largest=np.abs(models.path.coef).max(axis=1),
        uncentred_test=fit_scaled(raw, data.y_train, [raw_ridge]).rmse(raw_test, data.y_test)[0],
    )


def by_hand(ridge: float) -> SimpleNamespace:
    x, y = np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 2.0])
    model = fit(x, y, ridge=ridge)
    w, error = model.coef[0], sse(y, model.predict(x))
    xc, yc = x - x.mean(), y - y.mean()
    return SimpleNamespace(
        x_mean=x.mean(),
        y_mean=y.mean(),
        xc=xc,
        yc=yc,
        sxx=xc @ xc,
        sxy=xc @ yc,
        w=w,
        b=model.intercept,
        sse=error,
        cost=error + w**2,
    )


study = quadratic_study()
# `cost` is with λ = 1 in both, so that they can be compared.
plain, shrunk = by_hand(0), by_hand(1)
