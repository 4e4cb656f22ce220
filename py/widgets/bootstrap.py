"""Resample thirty real patients, with replacement, in place of drawing new ones."""

import functools
import random

import numpy as np

from presentation.lines import joined
from presentation.plots import slope_histogram
from regression import fit_lines, load_diabetes
from regression.inputs import Indices
from tiza.kit import Axis, Dots, IntSlider, Line, Plot, Readout, Row, Rule, T, View, Widget, action, number

PATIENTS, MOST_RESAMPLES, MOST_DRAWN = 30, 500, 60
FEWEST_FOR_AN_INTERVAL = 40
ENDS = np.array([17.0, 40.0])

_data = load_diabetes()
BMI, PROGRESSION = _data.raw[:PATIENTS, _data.names.index("bmi")], _data.y[:PATIENTS]
ORIGINAL = fit_lines(BMI, PROGRESSION)


@functools.cache
def resamples() -> Indices:
    """A row of patients' numbers for each resample."""
    generator = random.Random(0)
    return np.array([generator.choices(range(PATIENTS), k=PATIENTS) for _ in range(MOST_RESAMPLES)])


class Bootstrap(Widget):
    title = T(es="Muestras de la muestra", en="Samples from the sample")
    wide = True

    count = IntSlider(1, MOST_RESAMPLES, value=50, label=T(es="remuestras", en="resamples"))

    @action(T(es="Otra remuestra", en="Another resample"), primary=True)
    def draw(self) -> None:
        self.count = self.count % MOST_RESAMPLES + 1

    def view(self) -> View:
        rows = resamples()[: self.count]
        lines = fit_lines(BMI[rows], PROGRESSION[rows])
        times = np.bincount(rows[-1], minlength=PATIENTS)
        heights = (lines.b[:, None] + lines.w[:, None] * ENDS)[-MOST_DRAWN:]
        enough = self.count >= FEWEST_FOR_AN_INTERVAL
        low, high = np.percentile(lines.w, [2.5, 97.5]) if enough else (None, None)
        absent, middle = (times == 0).sum(), number(lines.w.mean(), 1)
        data = Plot(
            Line(*joined(ENDS, heights), color="blue", width=1, opacity=0.2),
            Line(ENDS, heights[-1], color="orange"),
            [
                Dots(BMI[kept], PROGRESSION[kept], color=color, shape=shape, size=size, label=label)
                for kept, color, shape, size, label in (
                    (times == 0, "grey", "ring", 7, T(es="no salió", en="not drawn")),
                    (times == 1, "orange", "circle", 7, T(es="una vez", en="once")),
                    (times > 1, "orange", "square", 11, T(es="varias", en="more often")),
                )
            ],
            x=Axis(*ENDS, label=T(es="índice de masa corporal", en="body mass index")),
            y=Axis(0, 350, label=T(es="progresión", en="progression")),
            aspect=1.25,
            description=T(
                es=f"En la última remuestra faltan {absent} de los {PATIENTS} pacientes.",
                en=f"The latest resample lacks {absent} of the {PATIENTS} patients.",
            ),
        )
        slopes = slope_histogram(
            lines.w,
            np.linspace(-6, 16, 34),
            Rule(x=ORIGINAL.w, color="ink", dash=True, label=T(es="pendiente original", en="original slope")),
            Rule(x=np.array([low, high]), color="purple", label=T(es="95 % central", en="middle 95%"))
            if enough
            else None,
            description=T(
                es=f"Histograma de las pendientes, con media {middle}.",
                en=f"Histogram of the slopes, with mean {middle}.",
            ),
        )
        deviation = lines.w.std(ddof=1) if self.count > 1 else None
        return [
            Row(data, slopes),
            Readout(
                "deviation",
                deviation,
                label=T(es="EE por bootstrap", en="SE by bootstrap"),
                digits=2,
                color="blue",
            ),
            Readout(
                "error",
                ORIGINAL.slope_error,
                label=T(es="EE por la fórmula", en="SE by the formula"),
                digits=2,
            ),
            Readout("low", low, label=T(es="percentil 2.5", en="2.5th percentile"), digits=1, color="purple"),
            Readout(
                "high", high, label=T(es="percentil 97.5", en="97.5th percentile"), digits=1, color="purple"
            ),
        ]
