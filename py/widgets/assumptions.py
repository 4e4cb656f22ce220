"""Break one assumption at a time: see its mark in the residuals, and its cost to the intervals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from presentation.plots import residual_plot
from presentation.words import ANOTHER_SAMPLE
from regression import fit_lines
from regression.inputs import Array
from studies.samples import CENTRE, MOST_POINTS, MOST_SAMPLES, design, noise, truth
from tiza.kit import (
    Axis,
    Choice,
    Curve,
    Dots,
    Note,
    Plot,
    Readout,
    Row,
    Slider,
    State,
    T,
    View,
    Widget,
    action,
    number,
)

X = design(MOST_POINTS, spread=9)
AT = float(X[-1])
"""Where the confidence interval of the mean is put to the test."""


def _unchanged(e: Array, strength: float) -> Array:
    return e


def _funnel(e: Array, strength: float) -> Array:
    size = np.exp(0.3 * strength * (X - CENTRE))
    scaled: Array = e * size / np.sqrt(np.mean(size**2))
    return scaled


def _memory(e: Array, strength: float) -> Array:
    """Each noise keeps a share of the one before. All still have a variance of 1."""
    share, e = 0.9 * strength, e.copy()
    for i in range(1, len(X)):
        e[:, i] = share * e[:, i - 1] + (1 - share**2) ** 0.5 * e[:, i]
    return e


class Fault(NamedTuple):
    name: T
    sign: T
    bend: float = 0
    disturb: Callable[[Array, float], Array] = _unchanged


FAULTS = {
    "none": Fault(
        T(es="ninguno", en="none"),
        T(
            es="Una banda pareja alrededor del cero: así se ve un modelo sano.",
            en="An even band around zero: this is what a healthy model looks like.",
        ),
    ),
    "curve": Fault(
        T(es="linealidad", en="linearity"),
        T(
            es="Una U: la recta se queda corta en los extremos y se pasa en el centro.",
            en="A U: the line falls short at the ends and overshoots in the middle.",
        ),
        bend=0.18,
    ),
    "funnel": Fault(
        T(es="varianza constante", en="equal variance"),
        T(
            es="Un embudo: la recta acierta en promedio, pero el ruido crece hacia la derecha.",
            en="A funnel: the line is right on average, but the noise grows to the right.",
        ),
        disturb=_funnel,
    ),
    "memory": Fault(
        T(es="independencia", en="independence"),
        T(
            es="Rachas: cada residuo se parece al anterior, y aporta poca información nueva.",
            en="Runs: each residual resembles the one before, and brings little that is new.",
        ),
        disturb=_memory,
    ),
}


class Assumptions(Widget):
    title = T(es="Rompe un supuesto", en="Break an assumption")
    wide = True

    fault = Choice(
        {key: fault.name for key, fault in FAULTS.items()},
        label=T(es="supuesto roto", en="assumption broken"),
    )
    strength = Slider(
        0, 1, value=1, step=0.05, label=T(es="cuánto", en="how badly"), when=lambda self: self.fault != "none"
    )
    sample = State(0)

    @action(ANOTHER_SAMPLE)
    def draw(self) -> None:
        self.sample += 1

    def view(self) -> View:
        fault = FAULTS[self.fault if self.strength else "none"]
        square = (X - CENTRE) ** 2
        mean = truth(X) + self.strength * fault.bend * (square - square.mean())
        y = mean + fault.disturb(noise(range(MOST_SAMPLES), len(X)), self.strength)
        lines, shown = fit_lines(X, y), int(self.sample) % MOST_SAMPLES
        covered = np.abs(lines.w * AT + lines.b - mean[-1]) <= lines.margin(AT)
        w, b = lines.w[shown], lines.b[shown]
        equation = f"w = {number(w, 3)}, b = {number(b, 2)}"
        data = Plot(
            Curve(lambda x: w * x + b, samples=2),
            Dots(X, y[shown], color="ink", size=6),
            x=Axis(0, 10, label="$x$"),
            y=Axis(-1, 13, label="$y$"),
            aspect=1.25,
            description=T(
                es=f"{len(X)} puntos y su recta, {equation}.",
                en=f"{len(X)} points and their line, {equation}.",
            ),
        )
        return [
            Row(data, residual_plot(w * X + b, y[shown] - w * X - b, 5, fault.sign)),
            Readout(
                "error",
                lines.slope_error.mean(),
                label=T(es="EE de la pendiente, según la fórmula", en="SE of the slope, by the formula"),
                digits=3,
            ),
            Readout(
                "deviation",
                lines.w.std(ddof=1),
                label=T(es="su desviación real", en="its real deviation"),
                digits=3,
            ),
            Readout(
                "coverage",
                100 * covered.mean(),
                label=T(
                    es="intervalos al 95 % que aciertan la media en la última $x$",
                    en="95% intervals that catch the mean at the last $x$",
                ),
                digits=0,
                unit="%",
            ),
            Note(fault.sign, "info"),
        ]
