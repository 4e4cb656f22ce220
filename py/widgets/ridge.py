"""A polynomial that λ tames: the curve, the path of each weight, and three kinds of error."""

import functools

import numpy as np

from presentation.lines import joined
from regression import polynomial_features
from regression.inputs import Array
from regression.scaled_ridge import fit_scaled, validation_rmse
from studies.wave import DEGREE, RIDGES, TEST_X, TEST_Y, TRAIN_X, train_y, truth
from tiza.kit import (
    Axis,
    Controls,
    Dots,
    IntSlider,
    Line,
    Plot,
    Readout,
    Row,
    Rule,
    Slider,
    State,
    T,
    View,
    Widget,
    action,
    number,
)

LAMBDA_AXIS = Axis(RIDGES[0] / 2, RIDGES[-1] * 2, label=r"$\lambda$", log=True)
# Weights of either sign span four orders of magnitude, so they are drawn through arcsinh.
WEIGHT_TICKS = {float(np.arcsinh(w)): number(w, 0) for w in (-1000, -30, 0, 30, 1000)}


@functools.lru_cache(maxsize=32)
def sweep(degree: int, sample: int) -> tuple[Array, Array, Array, Array]:
    """For each of RIDGES: the weights, and the training, validation and test errors."""
    X, y = polynomial_features(TRAIN_X, degree), train_y(sample)
    model = fit_scaled(X, y, RIDGES)
    test = model.rmse(polynomial_features(TEST_X, degree), TEST_Y)
    return model.path.coef, model.rmse(X, y), validation_rmse(X, y, RIDGES), test


class Ridge(Widget):
    title = T(es="Un polinomio con freno", en="A polynomial with a brake")
    wide = True

    degree = IntSlider(1, DEGREE, value=DEGREE, label=T(es="grado", en="degree"))
    ridge = Slider(
        1e-8, 1e3, value=1e-8, log=True, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$")
    )
    sample = State(0)

    @action(T(es="Elegir λ por validación", en="Choose λ by validation"), primary=True)
    def choose(self) -> None:
        _, _, validation, _ = sweep(self.degree, self.sample)
        self.ridge = float(RIDGES[validation.argmin()])

    @action(T(es="Otra muestra", en="Another sample"))
    def resample(self) -> None:
        self.sample += 1

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        X, y = polynomial_features(TRAIN_X, self.degree), train_y(self.sample)
        X_test = polynomial_features(TEST_X, self.degree)
        model = fit_scaled(X, y, [self.ridge])
        weights = model.path.coef[0]
        train, test = model.rmse(X, y)[0], model.rmse(X_test, TEST_Y)[0]
        panel = [
            Controls(),
            Readout(
                "train-rmse",
                train,
                label=T(es="RMSE de entrenamiento", en="training RMSE"),
                digits=3,
                color="blue",
            ),
            Readout(
                "test-rmse", test, label=T(es="RMSE de prueba", en="test RMSE"), digits=3, color="orange"
            ),
            Readout(
                "norm",
                np.linalg.norm(weights),
                label=T(es=r"tamaño $\lVert\mathbf{w}\rVert$", en=r"size $\lVert\mathbf{w}\rVert$"),
                digits=2,
                color="purple",
            ),
        ]
        return [
            Row(self.curve(y, model.predict(X_test)[0]), self.errors(train, test)),
            Row(panel, self.paths(weights)),
        ]

    def curve(self, y: Array, fitted: Array) -> Plot:
        low, high = number(fitted.min(), 1), number(fitted.max(), 1)
        return Plot(
            Line(
                TEST_X, truth(TEST_X), color="grey", dash=True, label=T(es="curva verdadera", en="true curve")
            ),
            Line(TEST_X, fitted, color="purple", label=T(es="ajuste", en="fit")),
            Dots(TRAIN_X, y, size=7, color="blue", label=T(es="entrenamiento", en="training")),
            x=Axis(-1.05, 1.05, label="$x$"),
            y=Axis(-2.5, 2.5, label="$y$"),
            description=T(
                es=f"Polinomio de grado {self.degree}: va de {low} a {high}. "
                "La curva verdadera va de −1 a 1.",
                en=f"Polynomial of degree {self.degree}: it runs from {low} to {high}. "
                "The true curve runs from −1 to 1.",
            ),
        )

    def errors(self, train_now: float, test_now: float) -> Plot:
        _, train, validation, test = sweep(self.degree, self.sample)
        best = number(RIDGES[validation.argmin()])
        return Plot(
            Rule(x=self.ridge, color="grey"),
            Line(RIDGES, train, color="blue", label=T(es="entrenamiento", en="training")),
            Line(RIDGES, validation, color="teal", dash=True, label=T(es="validación", en="validation")),
            Line(RIDGES, test, color="orange", label=T(es="prueba", en="test")),
            Dots(self.ridge, train_now, color="blue"),
            Dots(self.ridge, test_now, color="orange", shape="square"),
            x=LAMBDA_AXIS,
            y=Axis(0, 1.5, label="RMSE", ticks=[0, 0.5, 1, 1.5]),
            description=T(
                es=f"El error de entrenamiento crece con λ. El de validación es mínimo en λ = {best}.",
                en=f"The training error grows with λ. The validation error is least at λ = {best}.",
            ),
        )

    def paths(self, weights: Array) -> Plot:
        paths, *_ = sweep(self.degree, self.sample)
        largest = number(np.abs(weights).max())
        return Plot(
            Rule(x=self.ridge, color="grey"),
            Line(
                *joined(RIDGES, np.arcsinh(paths.T)),
                color="purple",
                width=1.2,
                opacity=0.6,
                label=T(es="una línea por peso", en="a line per weight"),
            ),
            Dots(self.ridge, np.arcsinh(weights), color="purple", size=6),
            x=LAMBDA_AXIS,
            y=Axis(
                -9.5,
                9.5,
                label=T(es="peso (escala comprimida)", en="weight (compressed scale)"),
                ticks=WEIGHT_TICKS,
            ),
            description=T(
                es=f"Los pesos tienden a cero al crecer λ. Ahora el mayor, en valor absoluto, es {largest}.",
                en=f"The weights tend to zero as λ grows. The largest in size is now {largest}.",
            ),
        )
