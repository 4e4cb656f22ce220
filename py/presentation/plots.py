"""Plots that several widgets draw."""

import numpy as np

from presentation.words import PREDICTION, RESIDUAL, SLOPE
from regression.inputs import Array
from tiza.kit import Axis, Dots, Marks, Plot, Rects, Rule, T, Text


def slope_histogram(slopes: Array, edges: Array, *marks: Marks, top: float = 0, description: Text) -> Plot:
    """How many slopes fall in each bin, under other marks. The y axis reaches `top` at least."""
    counts = np.histogram(slopes, edges)[0]
    filled = counts > 0
    return Plot(
        Rects(edges[:-1][filled], 0, edges[1:][filled], counts[filled], color="blue"),
        *marks,
        x=Axis(edges[0], edges[-1], label=SLOPE),
        y=Axis(0, 1.1 * max(4, counts.max(), top), label=T(es="muestras", en="samples"), integer=True),
        aspect=1.25,
        description=description,
    )


def residual_plot(prediction: Array, r: Array, reach: float, description: Text) -> Plot:
    return Plot(
        Rule(y=0, color="blue"),
        Dots(prediction, r, color="orange", size=7),
        x=PREDICTION,
        y=Axis(-reach, reach, label=RESIDUAL),
        aspect=1.25,
        description=description,
    )
