"""The numbers of lesson 5."""

from types import SimpleNamespace

import numpy as np

from regression import fit, fit_kernel_ridge, linear_kernel
from studies import co2


def two_ways() -> SimpleNamespace:
    """Two points with λ = 1, by kernels and by weights."""
    x, y, new = np.array([1.0, 2.0]), np.array([1.0, 3.0]), [3.0]
    model = fit_kernel_ridge(x, y, kernel=linear_kernel, ridge=1)
    K = linear_kernel(x, x)
    return SimpleNamespace(
        y=y,
        K=K,
        system=K + np.eye(2),
        alpha=model.alpha,
        k=linear_kernel(new, x)[0],
        prediction=model.predict(new)[0],
        sxy=x @ y,
        sxx=x @ x,
        w=fit(x, y, intercept=False, ridge=1).coef[0],
    )


hand = two_ways()
# "At most one unit apart" is no kernel: on the points 0, 1 and 2, this vector gives vᵀKv < 0.
impostor = (np.abs(np.arange(3)[:, None] - np.arange(3)) <= 1).astype(float)
witness = np.array([1, -1, 1])
study = SimpleNamespace(
    months=len(co2.ppm),
    train_rows=int(co2.train.sum()),
    width=co2.WIDTH,
    ridge=co2.RIDGE,
    earlier={
        kernel: [co2.two_year_rmse(kernel, year) for year in range(1994, 2000)] for kernel in co2.KERNELS
    },
    **{name: co2.forecast(name) for name in co2.KERNELS},
)
