"""A hundred samples, a hundred intervals: count those that catch the true slope."""

import numpy as np

from presentation.words import POINTS, SLOPE
from regression import critical_t, fit_lines
from studies.samples import MOST_POINTS, TRUE_W, design, noise, truth
from tiza.kit import (
    Axis,
    Choice,
    Dots,
    IntSlider,
    Plot,
    Readout,
    Rule,
    Segments,
    State,
    T,
    Toggle,
    View,
    Widget,
    action,
)

INTERVALS = 100
SIGMA = 2
NORMAL = {"50": 0.6745, "80": 1.2816, "95": 1.96, "99": 2.5758}
"""By level in per cent: what t* tends to as n grows."""


class Coverage(Widget):
    title = T(es="Cien intervalos", en="A hundred intervals")
    wide = True

    level = Choice(
        {level: f"{level} %" for level in NORMAL}, value="95", label=T(es="confianza", en="confidence")
    )
    n = IntSlider(3, MOST_POINTS, value=10, label=POINTS)
    normal = Toggle(label=T(es="usar la normal en lugar de $t$", en="use the normal instead of $t$"))
    batch = State(0)

    @action(T(es="Otras cien muestras", en="Another hundred samples"), primary=True)
    def draw(self) -> None:
        self.batch += 1

    def view(self) -> View:
        x, first = design(self.n), INTERVALS * int(self.batch)
        lines = fit_lines(x, truth(x) + SIGMA * noise(range(first, first + INTERVALS), self.n))
        factor = NORMAL[self.level] if self.normal else critical_t(self.n - 2, int(self.level) / 100)
        margin = factor * lines.slope_error
        covers, at = np.abs(lines.w - TRUE_W) <= margin, np.arange(1, INTERVALS + 1)
        low, high = lines.w - margin, lines.w + margin
        return [
            Plot(
                Segments(
                    at[covers],
                    low[covers],
                    at[covers],
                    high[covers],
                    color="blue",
                    width=1.5,
                    opacity=0.6,
                    label=T(es="la atrapa", en="catches it"),
                ),
                Segments(at[~covers], low[~covers], at[~covers], high[~covers], color="orange", width=2.5),
                Dots(
                    at[~covers],
                    lines.w[~covers],
                    color="orange",
                    shape="square",
                    size=6,
                    label=T(es="falla", en="misses"),
                ),
                Rule(y=TRUE_W, color="ink", dash=True, label=T(es="pendiente verdadera", en="true slope")),
                x=Axis(0, INTERVALS + 1, label=T(es="muestra", en="sample")),
                y=Axis(-1.5, 2.5, label=SLOPE),
                aspect=2.4,
                description=T(
                    es=f"De {INTERVALS} intervalos, {covers.sum()} contienen la pendiente verdadera.",
                    en=f"Of {INTERVALS} intervals, {covers.sum()} contain the true slope.",
                ),
            ),
            Readout("covered", covers.sum(), label=T(es="la atrapan", en="catch it"), color="blue"),
            Readout(
                "factor",
                factor,
                label=T(es="errores estándar a cada lado", en="standard errors each way"),
                digits=2,
            ),
            Readout("width", 2 * margin.mean(), label=T(es="ancho medio", en="mean width"), digits=2),
        ]
