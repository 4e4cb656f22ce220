"""Draw sample after sample from a known line, and watch the slopes pile up."""

import numpy as np

from presentation.lines import joined
from presentation.plots import slope_histogram
from presentation.words import ANOTHER_SAMPLE, NOISE, POINTS, RESET, TRUE_LINE
from regression import fit_lines, gaussian_density
from studies.samples import MOST_POINTS, MOST_SAMPLES, TRUE_W, design, noise, truth
from tiza.kit import (
    Axis,
    Controls,
    Curve,
    Dots,
    IntSlider,
    Line,
    Plot,
    Readout,
    Row,
    Rule,
    Slider,
    T,
    View,
    Widget,
    action,
    number,
)

ENDS = np.array([0.0, 10.0])
EDGES = np.linspace(-0.525, 1.525, 42)
MOST_DRAWN = 60


class Sampling(Widget):
    title = T(es="Cada muestra, su recta", en="A line for every sample")
    wide = True

    samples = IntSlider(1, MOST_SAMPLES, value=12, label=T(es="muestras", en="samples"))
    n = IntSlider(4, MOST_POINTS, value=10, label=POINTS)
    sigma = Slider(0.5, 3, value=2, step=0.1, label=NOISE)
    spread = Slider(4, 10, value=8, step=0.5, label=T(es="amplitud de las $x$", en="spread of the $x$"))

    @action(ANOTHER_SAMPLE, primary=True)
    def draw(self) -> None:
        self.samples = self.samples % MOST_SAMPLES + 1

    @action(RESET)
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        x = design(self.n, self.spread)
        y = truth(x) + self.sigma * noise(range(self.samples), self.n)
        lines = fit_lines(x, y)
        error = self.sigma / float(np.sqrt(lines.sxx))
        heights = (lines.b[:, None] + lines.w[:, None] * ENDS)[-MOST_DRAWN:]
        last, least, most = (number(w, 2) for w in (lines.w[-1], lines.w.min(), lines.w.max()))
        per_bin = self.samples * (EDGES[1] - EDGES[0])
        data = Plot(
            Line(*joined(ENDS, heights), color="blue", width=1, opacity=0.25),
            Curve(truth, samples=2, color="ink", dash=True, label=TRUE_LINE),
            Line(ENDS, heights[-1], color="orange", label=T(es="última muestra", en="latest sample")),
            Dots(x, y[-1], color="orange", size=7),
            x=Axis(0, 10, label="$x$"),
            y=Axis(-2, 13, label="$y$"),
            aspect=1.25,
            description=T(
                es=f"Las rectas de las muestras rodean a la verdadera. La última tiene pendiente {last}.",
                en=f"The samples' lines surround the true one. The latest has slope {last}.",
            ),
        )
        slopes = slope_histogram(
            lines.w,
            EDGES,
            Rule(x=TRUE_W, color="ink", dash=True),
            Curve(
                lambda w: per_bin * gaussian_density(w - TRUE_W, error),
                color="purple",
                label=T(es="lo que predice la teoría", en="what theory predicts"),
            ),
            top=min(self.samples, per_bin * float(gaussian_density(0, error))),
            description=T(
                es=f"Histograma de las pendientes, que van de {least} a {most}.",
                en=f"Histogram of the slopes, which run from {least} to {most}.",
            ),
        )
        deviation = lines.w.std(ddof=1) if self.samples > 1 else None
        return [
            Row(data, slopes),
            Row(Controls("samples", "draw", "reset"), Controls(), widths=(2, 5)),
            Readout(
                "slope",
                lines.w[-1],
                label=T(es="última pendiente", en="latest slope"),
                digits=3,
                color="orange",
            ),
            Readout(
                "mean",
                lines.w.mean(),
                label=T(es="media de todas", en="mean of them all"),
                digits=3,
                color="blue",
            ),
            Readout(
                "deviation",
                deviation,
                label=T(es="su desviación", en="their deviation"),
                digits=3,
                color="blue",
            ),
            Readout(
                "error",
                error,
                label=T(es="desviación teórica", en="deviation in theory"),
                digits=3,
                color="purple",
            ),
        ]
