"""The numbers of lesson 7."""

from types import SimpleNamespace

import numpy as np

from regression import fit, indicators, rmse
from studies.penguins import MEASURES, SPECIES, species, study


def summary(feature: str, target: str, form: str) -> SimpleNamespace:
    """`w` and `error` follow the columns: x, then two indicators, then their products with x."""
    model, errors, prediction = study(feature, target, form)
    r = MEASURES[target] - prediction
    return SimpleNamespace(
        b=model.intercept,
        w=model.coef,
        error=errors.coef,
        rmse=rmse(MEASURES[target], prediction),
        mean_residual={name: r[species == name].mean() for name in SPECIES},
    )


def omitted_variable() -> SimpleNamespace:
    """The two factors by which leaving out "is a gentoo" turns the bill's slope around."""
    x, y, gentoo = MEASURES["bill_length"], MEASURES["bill_depth"], indicators(species, ["Gentoo"])[:, 0]
    w_x, w_z = fit(np.column_stack([x, gentoo]), y).coef
    return SimpleNamespace(w_x=w_x, w_z=w_z, delta=fit(x, gentoo).coef[0], alone=fit(x, y).coef[0])


def two_groups() -> SimpleNamespace:
    """The exercise by hand: two points in each of two groups."""
    x, y, group = np.array([[0, 2, 4, 6], [5, 7, 1, 3], [0, 0, 1, 1]], dtype=float)
    parallel = fit(np.column_stack([x, group]), y)
    dx, dy = x - x.mean(), y - y.mean()
    return SimpleNamespace(
        sxy=dx @ dy,
        sxx=dx @ dx,
        alone=fit(x, y).coef[0],
        b=parallel.intercept,
        w=parallel.coef,
        delta=fit(x, group).coef[0],
    )


count = len(species)
mass = {
    form: summary("flipper_length", "body_mass", form) for form in ("single", "means", "parallel", "free")
}
bill = {form: summary("bill_length", "bill_depth", form) for form in ("single", "parallel", "free")}
