"""The Palmer penguins of Gorman, Williams and Fraser (2014), less the two that were not measured."""

import functools
from typing import NamedTuple

import numpy as np

from regression import Fit, fit, indicators, standard_errors
from regression.diagnostics import StandardErrors
from regression.inputs import Array

SPECIES = ("Adelie", "Chinstrap", "Gentoo")

with open("data/penguins.csv", encoding="utf-8") as _file:  # noqa: PTH123 - pathlib is one more download
    _header, *_rows = (line.split(",") for line in _file.read().splitlines())
_table = np.array([row for row in _rows if row[1] != "NA"])
species = _table[:, 0]
MEASURES = {name: _table[:, j].astype(np.float64) for j, name in enumerate(_header) if 1 <= j <= 4}


class Form(NamedTuple):
    """Which columns a model has: x, the species' indicators, and their products with x."""

    slope: bool
    levels: bool
    products: bool


FORMS = {
    "single": Form(slope=True, levels=False, products=False),
    "means": Form(slope=False, levels=True, products=False),
    "parallel": Form(slope=True, levels=True, products=False),
    "free": Form(slope=True, levels=True, products=True),
}


def columns(form: Form, x: Array, labels: np.ndarray, reference: str) -> Array:
    D = indicators(labels, [name for name in SPECIES if name != reference])
    blocks = zip((x[:, None], D, D * x[:, None]), form, strict=True)
    return np.hstack([block for block, wanted in blocks if wanted])


class Study(NamedTuple):
    model: Fit
    errors: StandardErrors
    prediction: Array


@functools.cache
def study(feature: str, target: str, form: str, reference: str = SPECIES[0]) -> Study:
    X, y = columns(FORMS[form], MEASURES[feature], species, reference), MEASURES[target]
    model = fit(X, y)
    return Study(model, standard_errors(X, y, model=model), model.predict(X))
