"""Kernel ridge's curve as a sum of one term for each point."""

import functools

import numpy as np

from presentation.lines import joined
from regression import fit_kernel_ridge, linear_kernel, polynomial_kernel, rbf_kernel, rmse
from regression.kernels import Kernel
from tiza.kit import (
    Axis,
    Choice,
    Dots,
    IntSlider,
    Line,
    Note,
    Plot,
    Points,
    Readout,
    Slider,
    T,
    Toggle,
    View,
    Widget,
    action,
    number,
)

POINTS = [(-2.5, -0.6), (-1.8, 0.9), (-1, 1.4), (-0.3, 0.2), (0.5, -1.2), (1.4, -0.7), (2.4, 1.3)]
GRID = np.linspace(-4, 4, 161)
KERNELS = {
    "gaussian": T(es="gaussiano", en="Gaussian"),
    "polynomial": T(es="polinómico", en="polynomial"),
    "linear": T(es="lineal", en="linear"),
}
TERMS = {
    "gaussian": T(
        es=r"Cada término es una campana centrada en su punto, de altura $\alpha_i$. "
        "Lejos de los datos se apagan.",
        en=r"Each term is a bump centred on its point, of height $\alpha_i$. "
        "Far from the data they die away.",
    ),
    "polynomial": T(
        es="Cada término es un polinomio, y su suma también. Lejos de los datos suele dispararse.",
        en="Each term is a polynomial, and so is their sum. Far from the data it tends to shoot off.",
    ),
    "linear": T(
        es="Cada término es una recta por el origen, y su suma también: es ridge sin intercepto.",
        en="Each term is a line through the origin, and so is their sum: ridge without an intercept.",
    ),
}
TOO_TALL = T(
    es="Hay campanas tan altas que se salen del dibujo. Se cancelan unas con otras, y queda la suma.",
    en="Some bumps are too tall for the picture. They cancel one another, and the sum is what is left.",
)


class KernelRidge(Widget):
    title = T(es="Una curva hecha de campanas", en="A curve made of bumps")

    points = Points(POINTS, x=(-3.8, 3.8), y=(-2.8, 2.8))
    kernel = Choice(KERNELS, value="gaussian", label="kernel")
    width = Slider(
        0.1,
        5,
        value=0.5,
        log=True,
        label=T(es=r"ancho $\ell$", en=r"width $\ell$"),
        when=lambda self: self.kernel == "gaussian",
    )
    degree = IntSlider(
        1, 6, value=3, label=T(es="grado $q$", en="degree $q$"), when=lambda self: self.kernel == "polynomial"
    )
    ridge = Slider(
        1e-3, 100, value=0.1, log=True, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$")
    )
    terms = Toggle(value=True, label=T(es="mostrar los términos", en="show the terms"))

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def similarity(self) -> Kernel:
        if self.kernel == "gaussian":
            return functools.partial(rbf_kernel, width=self.width)
        if self.kernel == "polynomial":
            return functools.partial(polynomial_kernel, degree=self.degree)
        return linear_kernel

    def view(self) -> View:
        x, y = self.points.T
        model = fit_kernel_ridge(x, y, kernel=self.similarity(), ridge=self.ridge)
        bumps = model.bumps(GRID)
        error, tallest = rmse(y, model.predict(x)), np.abs(model.alpha).max()
        return [
            Plot(
                Line(
                    *joined(GRID, bumps.T),
                    color="teal",
                    width=1.2,
                    opacity=0.7,
                    label=r"$\alpha_i\,k(x, x_i)$",
                )
                if self.terms
                else None,
                Line(
                    GRID,
                    bumps.sum(axis=1),
                    color="purple",
                    width=3,
                    label=T(es="su suma", en="their sum") if self.terms else T(es="ajuste", en="fit"),
                ),
                Dots(self.points, color="blue"),
                x=Axis(-4, 4, label="$x$"),
                y=Axis(-3, 3, label="$y$"),
                aspect=1.6,
                description=T(
                    es=f"Ajuste con kernel {KERNELS[self.kernel]} a {len(x)} puntos, "
                    f"con un RMSE de {number(error, 2)}.",
                    en=f"A fit with the {KERNELS[self.kernel]} kernel to {len(x)} points, "
                    f"with an RMSE of {number(error, 2)}.",
                ),
            ),
            Readout("rmse", error, label=T(es="RMSE de entrenamiento", en="training RMSE"), digits=3),
            Readout(
                "alpha-max",
                tallest,
                label=T(es=r"mayor $|\alpha_i|$", en=r"largest $|\alpha_i|$"),
                digits=2,
                color="teal",
            ),
            Readout(
                "far",
                bumps[-1].sum(),
                label=T(es="predicción en $x = 4$", en="prediction at $x = 4$"),
                digits=2,
                color="purple",
            ),
            Note(
                TOO_TALL if self.terms and self.kernel == "gaussian" and tallest > 5 else TERMS[self.kernel]
            ),
        ]
