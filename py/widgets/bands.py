"""Where the line is, and where the next point will fall: only one of the two bands closes up."""

import numpy as np

from presentation.words import ANOTHER_SAMPLE, NOISE, POINTS, TRUE_LINE
from regression import fit_lines
from studies.samples import MOST_POINTS, design, noise, truth
from tiza.kit import (
    Area,
    Axis,
    Curve,
    Dots,
    IntSlider,
    Line,
    Plot,
    Readout,
    Rule,
    Slider,
    State,
    T,
    View,
    Widget,
    action,
    number,
)

GRID = np.linspace(-3, 13, 49)


class Bands(Widget):
    title = T(es="Dos bandas al 95 %", en="Two 95% bands")

    n = IntSlider(4, MOST_POINTS, value=10, label=POINTS)
    sigma = Slider(0.2, 3, value=1.5, step=0.1, label=NOISE)
    at = Slider(GRID[0], GRID[-1], value=5, step=0.5, label=T(es="predecir en $x_0$", en="predict at $x_0$"))
    sample = State(0)

    @action(ANOTHER_SAMPLE)
    def draw(self) -> None:
        self.sample += 1

    def view(self) -> View:
        x, sample = design(self.n), int(self.sample)
        y = truth(x) + self.sigma * noise(range(sample, sample + 1), self.n)[0]
        line = fit_lines(x, y)
        centre, inner, outer = line.w * GRID + line.b, line.margin(GRID), line.margin(GRID, new_case=True)
        of_mean, of_case = line.margin(self.at), line.margin(self.at, new_case=True)
        confidence, prediction = T(es="confianza", en="confidence"), T(es="predicción", en="prediction")
        return [
            Plot(
                Area(GRID, centre - outer, centre + outer, color="orange", label=prediction),
                Area(GRID, centre - inner, centre + inner, color="blue", label=confidence),
                Rule(x=self.at, color="grey"),
                Curve(truth, samples=2, color="ink", dash=True, width=1.5, label=TRUE_LINE),
                Line(GRID, centre, color="blue"),
                Dots(x, y, color="ink", size=6),
                x=Axis(GRID[0], GRID[-1], label="$x$"),
                y=Axis(-6, 17, label="$y$"),
                aspect=1.5,
                description=T(
                    es=f"En x = {number(self.at)}, la banda de confianza mide ±{number(of_mean, 2)} "
                    f"y la de predicción, ±{number(of_case, 2)}.",
                    en=f"At x = {number(self.at)}, the confidence band is ±{number(of_mean, 2)} "
                    f"and the prediction band is ±{number(of_case, 2)}.",
                ),
            ),
            Readout("prediction", line.w * self.at + line.b, label=r"$\hat y_0$", digits=2),
            Readout(
                "mean-margin",
                of_mean,
                label=T(es="± para la media", en="± for the mean"),
                digits=2,
                color="blue",
            ),
            Readout(
                "case-margin",
                of_case,
                label=T(es="± para un caso", en="± for one case"),
                digits=2,
                color="orange",
            ),
        ]
