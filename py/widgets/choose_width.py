"""Task: find a width and a penalty with which kernel ridge predicts the points that it has not seen."""

import functools

import numpy as np

from regression import fit_kernel_ridge, rbf_kernel, rmse
from regression.inputs import Array
from studies.samples import noise
from tiza.kit import Axis, Dots, Line, Plot, Readout, Slider, T, Task, Verdict, View, number

X = np.linspace(-3, 3, 37)
Y = np.sin(2 * X) + 0.4 * X + 0.2 * noise(range(3, 4), len(X))[0]
HELD_OUT = np.arange(len(X)) % 3 == 1
GRID = np.linspace(-3.2, 3.2, 257)
GOAL = 0.3


class ChooseWidth(Task):
    title = T(es="Ni picos ni planicie", en="Neither spikes nor a plain")

    width = Slider(0.04, 6, value=0.05, log=True, step=0.05, label=T(es=r"ancho $\ell$", en=r"width $\ell$"))
    ridge = Slider(
        1e-3,
        100,
        value=10,
        log=True,
        step=0.25,
        label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$"),
    )

    def predict(self, x: Array) -> Array:
        kernel = functools.partial(rbf_kernel, width=self.width)
        return fit_kernel_ridge(X[~HELD_OUT], Y[~HELD_OUT], kernel=kernel, ridge=self.ridge).predict(x)

    def errors(self) -> tuple[float, float]:
        """On the training points and on those held out."""
        prediction = self.predict(X)
        return rmse(Y[~HELD_OUT], prediction[~HELD_OUT]), rmse(Y[HELD_OUT], prediction[HELD_OUT])

    def view(self) -> View:
        train, validation = self.errors()
        return [
            Plot(
                Line(GRID, self.predict(GRID), color="purple"),
                Dots(
                    X[~HELD_OUT],
                    Y[~HELD_OUT],
                    color="blue",
                    size=7,
                    label=T(es="entrenamiento", en="training"),
                ),
                Dots(
                    X[HELD_OUT],
                    Y[HELD_OUT],
                    color="orange",
                    shape="square",
                    size=7,
                    label=T(es="validación", en="validation"),
                ),
                x=Axis(GRID[0], GRID[-1], label="$x$"),
                y=Axis(-2.5, 2.5, label="$y$"),
                aspect=1.8,
                description=T(
                    es=f"La curva pasa a unos {number(validation, 2)} de los puntos de validación.",
                    en=f"The curve passes about {number(validation, 2)} from the validation points.",
                ),
            ),
            Readout(
                "train",
                train,
                label=T(es="RMSE de entrenamiento", en="training RMSE"),
                digits=3,
                color="blue",
            ),
            Readout(
                "validation",
                validation,
                label=T(es="RMSE de validación", en="validation RMSE"),
                digits=3,
                color="orange",
            ),
        ]

    def judge(self) -> Verdict:
        train, validation = self.errors()
        if validation < GOAL:
            return Verdict(
                True,
                T(
                    es="Casi todo el error que queda es ruido.",
                    en="Nearly all the error that is left is noise.",
                ),
            )
        if train < 0.6 * validation:
            return Verdict(
                False,
                T(
                    es="Acierta en los puntos que ve y falla entre ellos: ensancha las campanas.",
                    en="It hits the points that it sees and misses between them: widen the bumps.",
                ),
            )
        return Verdict(
            False,
            T(
                es=r"No sigue ni a los puntos que ve: sobra $\lambda$, o sobra ancho.",
                en=r"It does not even follow the points that it sees: too much $\lambda$, or too much width.",
            ),
        )

    def solution(self) -> str:
        self.width, self.ridge = 1.0, 0.01
        return rf"$\ell = {self.width:g}$, $\lambda = {self.ridge}$"
