"""Anscombe's quartet (1973): four tables with one summary."""

import numpy as np

from presentation.plots import residual_plot
from presentation.words import SLOPE
from regression import fit_lines, r2
from tiza.kit import Axis, Choice, Curve, Dots, Note, Plot, Readout, Row, T, View, Widget

_X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
QUARTET = {
    "I": (_X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
    "II": (_X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
    "III": (_X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
    "IV": ([*[8] * 7, 19, 8, 8, 8], [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89]),
}
STORIES = {
    "I": T(
        es="Una recta con ruido: los residuos no dibujan nada.",
        en="A line with noise: the residuals draw nothing.",
    ),
    "II": T(
        es="Una curva sin ruido: los residuos dibujan un arco.",
        en="A curve without noise: the residuals draw an arch.",
    ),
    "III": T(
        es="Una recta casi perfecta, y un valor atípico que la tuerce.",
        en="A nearly perfect line, and one outlier that tilts it.",
    ),
    "IV": T(
        es="Un solo punto decide la pendiente, y su residuo es cero.",
        en="A single point decides the slope, and its residual is zero.",
    ),
}


class Anscombe(Widget):
    title = T(es="El cuarteto de Anscombe", en="Anscombe’s quartet")
    wide = True

    table = Choice(QUARTET.keys(), label=T(es="tabla", en="table"))

    def view(self) -> View:
        x, y = np.array(QUARTET[self.table], dtype=float)
        line = fit_lines(x, y)
        prediction, story = line.w * x + line.b, STORIES[self.table]
        data = Plot(
            Curve(lambda at: line.w * at + line.b, samples=2),
            Dots(x, y, color="ink"),
            x=Axis(2, 20, label="$x$"),
            y=Axis(2, 14, label="$y$"),
            aspect=1.25,
            description=T(
                es=f"Los once puntos de la tabla {self.table} y su recta.",
                en=f"The eleven points of table {self.table}, and their line.",
            ),
        )
        return [
            Row(data, residual_plot(prediction, y - prediction, 4, story)),
            Readout("w", line.w, label=SLOPE, digits=2),
            Readout("b", line.b, label=T(es="intercepto", en="intercept"), digits=2),
            Readout(
                "error", line.slope_error, label=T(es="EE de la pendiente", en="SE of the slope"), digits=2
            ),
            Readout("r2", r2(y, prediction), label="$R^2$", digits=2),
            Note(story, "info"),
        ]
