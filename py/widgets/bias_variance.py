"""The same method on many samples: how far its average is from the truth, and how much it scatters."""

import numpy as np

from presentation.lines import joined
from regression import polynomial_features, standardize
from regression.inputs import Array
from studies.wave import DEGREE, NOISE, RIDGES, TRAIN_X, train_y, truth
from tiza.kit import Axis, Dots, Line, Plot, Readout, Row, Rule, Slider, T, View, Widget, number

GRID = np.linspace(-1, 1, 61)
SAMPLES = np.array([train_y(sample) for sample in range(12)])

Z, MEAN, SCALE = standardize(polynomial_features(TRAIN_X, DEGREE))
U, SINGULAR, VT = np.linalg.svd(Z, full_matrices=False)
DIRECTIONS = (polynomial_features(GRID, DEGREE) - MEAN) / SCALE @ VT.T


def smoother(ridge: float) -> Array:
    """Ridge is linear in y: its predictions on GRID are this matrix times y."""
    S: Array = 1 / len(TRAIN_X) + (DIRECTIONS * SINGULAR / (SINGULAR**2 + ridge)) @ U.T
    return S


def bias_and_variance(S: Array) -> tuple[float, float]:
    """Bias² and variance over all possible samples, exactly, averaged along the curve."""
    bias = S @ truth(TRAIN_X) - truth(GRID)
    return float(np.mean(bias**2)), float(NOISE**2 * np.mean((S**2).sum(axis=1)))


BIAS2, VARIANCE = np.array([bias_and_variance(smoother(ridge)) for ridge in RIDGES]).T
BIAS2_LABEL, VARIANCE_LABEL = T(es="sesgo²", en="bias²"), T(es="varianza", en="variance")
NOISE_LABEL, TOTAL_LABEL = T(es="ruido", en="noise"), T(es="ECM esperado", en="expected MSE")


class BiasVariance(Widget):
    title = T(es="Doce muestras, doce ajustes", en="Twelve samples, twelve fits")
    wide = True

    ridge = Slider(
        1e-8, 1e3, value=1e-6, log=True, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$")
    )

    def view(self) -> View:
        S = smoother(self.ridge)
        bias2, variance = bias_and_variance(S)
        total = bias2 + variance + NOISE**2
        fits = Plot(
            Line(
                *joined(GRID, SAMPLES @ S.T),
                color="blue",
                width=1,
                opacity=0.5,
                label=T(es="ajustes", en="fits"),
            ),
            Line(
                GRID,
                S @ truth(TRAIN_X),
                color="orange",
                width=3,
                label=T(es="ajuste promedio", en="average fit"),
            ),
            Line(GRID, truth(GRID), color="ink", dash=True, label=T(es="curva verdadera", en="true curve")),
            x=Axis(-1, 1, label="$x$"),
            y=Axis(-2.5, 2.5, label="$y$"),
            aspect=1.3,
            description=T(
                es=f"Los ajustes se desvían {number(variance**0.5, 2)} de su promedio, y este, "
                f"{number(bias2**0.5, 2)} de la curva verdadera.",
                en=f"The fits stray {number(variance**0.5, 2)} from their average, "
                f"and it strays {number(bias2**0.5, 2)} from the true curve.",
            ),
        )
        best = number(RIDGES[(BIAS2 + VARIANCE).argmin()])
        balance = Plot(
            Rule(x=self.ridge, color="grey"),
            Rule(y=NOISE**2, color="grey", dash=True, label=NOISE_LABEL),
            Line(RIDGES, BIAS2, color="orange", label=BIAS2_LABEL),
            Line(RIDGES, VARIANCE, color="blue", dash=True, label=VARIANCE_LABEL),
            Line(RIDGES, BIAS2 + VARIANCE + NOISE**2, color="purple", width=3, label=T(es="suma", en="sum")),
            Dots(self.ridge, total, color="purple"),
            x=Axis(RIDGES[0] / 2, RIDGES[-1] * 2, label=r"$\lambda$", log=True),
            y=Axis(0, 1, label=T(es="ECM", en="MSE")),
            aspect=1.3,
            description=T(
                es=f"Al crecer λ baja la varianza y sube el sesgo. La suma es mínima en λ = {best}. "
                f"Con λ = {number(self.ridge)} vale {number(total, 3)}.",
                en=f"As λ grows the variance falls and the bias rises. The sum is least at λ = {best}. "
                f"At λ = {number(self.ridge)} it is {number(total, 3)}.",
            ),
        )
        return [
            Row(fits, balance),
            Readout("bias2", bias2, label=BIAS2_LABEL, digits=3, color="orange"),
            Readout("variance", variance, label=VARIANCE_LABEL, digits=3, color="blue"),
            Readout("noise", NOISE**2, label=NOISE_LABEL, digits=3, color="grey"),
            Readout("total", total, label=TOTAL_LABEL, digits=3, color="purple"),
        ]
