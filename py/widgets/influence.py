"""The line with a point and without it: influence takes both leverage and a residual."""

import numpy as np

from presentation.words import RESIDUAL
from regression import cooks_distances, fit, leverages
from tiza.kit import Axis, Curve, Dots, Plot, Point, Readout, Segments, T, View, Widget, number

GROUP = np.array(
    [
        (1, 2.9),
        (1.6, 2.3),
        (2.3, 3.9),
        (3, 3.1),
        (3.6, 4.6),
        (4.3, 3.6),
        (5, 5.3),
        (5.6, 4.3),
        (6.3, 5.7),
        (7, 5.2),
    ]
)
WITHOUT = fit(*GROUP.T)


class Influence(Widget):
    title = T(es="Con el punto y sin él", en="With the point and without it")

    point = Point((4, 9), x=(0, 20), y=(0, 14), label=T(es="punto suelto", en="loose point"))

    def measures(self) -> tuple[float, float, float]:
        """The loose point's residual, leverage and Cook's distance."""
        x, y = np.vstack([GROUP, self.point]).T
        return y[-1] - fit(x, y).predict(x)[-1], leverages(x)[-1], cooks_distances(x, y)[-1]

    def view(self) -> View:
        model, (x, y) = fit(*np.vstack([GROUP, self.point]).T), self.point
        r, leverage, distance = self.measures()
        place = f"({number(x, 2)}, {number(y, 2)})"
        slope, before = number(model.coef[0], 2), number(WITHOUT.coef[0], 2)
        return [
            Plot(
                Curve(
                    WITHOUT.predict,
                    samples=2,
                    color="grey",
                    dash=True,
                    label=T(es="sin el punto", en="without the point"),
                ),
                Curve(
                    model.predict, samples=2, color="blue", label=T(es="con el punto", en="with the point")
                ),
                Segments(x, y, x, y - r, color="orange", width=2),
                Dots(GROUP, color="ink", size=7),
                Dots(self.point, color="orange", size=12),
                x=Axis(0, 20, label="$x$"),
                y=Axis(0, 14, label="$y$"),
                description=T(
                    es=f"La pendiente es {slope} con el punto en {place} y {before} sin él.",
                    en=f"The slope is {slope} with the point at {place} and {before} without it.",
                ),
            ),
            Readout("residual", r, label=RESIDUAL, digits=2, color="orange"),
            Readout("leverage", leverage, label=T(es="apalancamiento", en="leverage"), digits=2),
            Readout("cook", distance, label=T(es="distancia de Cook", en="Cook’s distance"), digits=2),
        ]
