"""The numbers of lesson 6."""

from types import SimpleNamespace

import numpy as np

from regression import critical_t, fit_lines, p_value, r2
from widgets import bootstrap
from widgets.weight_intervals import DATA, estimates
from worked.least_squares import X3, Y3


def weight(name: str, without: tuple[str, ...] = ()) -> SimpleNamespace:
    """One diabetes weight, in the model of all the measurements but those in `without`."""
    names = tuple(other for other in DATA.names if other not in without)
    w, error, margin = (float(values[names.index(name)]) for values in estimates(names))
    dof = len(DATA.y_train) - len(names) - 1
    return SimpleNamespace(
        w=w, error=error, low=w - margin, high=w + margin, t=w / error, p=p_value(w / error, dof), dof=dof
    )


def bmi_line(at: float) -> SimpleNamespace:
    """Progression against the body mass index alone, in its own units, on all the patients."""
    x, y = DATA.raw[:, DATA.names.index("bmi")], DATA.y
    line = fit_lines(x, y)
    return SimpleNamespace(
        at=at,
        n=line.n,
        w=float(line.w),
        t=float(line.w / line.slope_error),
        prediction=float(line.w * at + line.b),
        of_mean=float(line.margin(at)),
        of_case=float(line.margin(at, new_case=True)),
        correlation=np.corrcoef(x, y)[0, 1],
        r2=r2(y, line.w * x + line.b),
    )


def three_points() -> SimpleNamespace:
    line = fit_lines(X3, Y3)
    w, error, factor = float(line.w), float(line.slope_error), critical_t(1)
    return SimpleNamespace(
        variance=float(line.sigma**2),
        sxx=float(line.sxx),
        w=w,
        error=error,
        factor=factor,
        low=w - factor * error,
        high=w + factor * error,
        p=p_value(w / error, 1),
    )


def all_resamples() -> SimpleNamespace:
    rows = bootstrap.resamples()
    slopes = fit_lines(bootstrap.BMI[rows], bootstrap.PROGRESSION[rows]).w
    return SimpleNamespace(
        count=len(rows),
        patients=bootstrap.PATIENTS,
        deviation=slopes.std(ddof=1),
        formula=float(bootstrap.ORIGINAL.slope_error),
    )
