"""Pick the best of three lines by eye, then see each one's mean squared error."""

import numpy as np

from regression import mse
from studies.taxi_rides import DISTANCE, DISTANCE_AXIS, FARE, FARE_AXIS, MSE, RIDES
from tiza.kit import (
    Choice,
    Controls,
    Dots,
    Formula,
    Label,
    Line,
    Note,
    Plot,
    Readout,
    Segments,
    Squares,
    T,
    View,
    Widget,
    number,
)

LINES = {"A": (2.0, 2.5), "B": (0.8, 4.6), "C": (1.4, 3.4)}
PREDICTIONS = {name: w * DISTANCE + b for name, (w, b) in LINES.items()}
ERRORS = {name: mse(FARE, prediction) for name, prediction in PREDICTIONS.items()}
COLORS = {"A": "orange", "B": "purple", "C": "blue"}
VERDICTS = {
    "A": T(
        es="A acierta de lleno en tres viajes, pero se pasa mucho en otros. Hay una mejor.",
        en="A gets three rides exactly right, but overshoots others by a lot. One of the others is better.",
    ),
    "B": T(
        es="Los errores de B suman cero, pero solo porque se compensan entre sí. Hay una mejor.",
        en="B’s errors add up to zero, but only because they cancel out. One of the others is better.",
    ),
    "C": T(
        es="C es la mejor de las tres. No pasa por ningún punto, pero tampoco queda lejos de ninguno.",
        en="C is the best of the three. It goes through none of the points, but stays close to them all.",
    ),
}


class ThreeLines(Widget):
    title = T(es="Tres rectas candidatas", en="Three candidate lines")

    pick = Choice(list(LINES), required=False, label=T(es="La mejor recta es", en="The best line is"))

    def view(self) -> View:
        errors = [
            Readout(
                f"mse-{name.lower()}",
                error if self.pick else None,
                label=T(es=f"{MSE} de {name}", en=f"{MSE} of {name}"),
                digits=3,
                color=COLORS[name],
            )
            for name, error in ERRORS.items()
        ]
        return [self.plot(), Controls(), errors, self.verdict()]

    def plot(self) -> Plot:
        ends = np.array([0, 4.5])
        lines = [
            [
                Line(ends, w * ends + b, color=COLORS[name], opacity=1 if self.pick in ("", name) else 0.3),
                Label(4.4, w * 4.4 + b, name, side="center", color=COLORS[name]),
            ]
            for name, (w, b) in LINES.items()
        ]
        misses, shown = None, T(es="", en="")
        if self.pick:
            prediction, color = PREDICTIONS[self.pick], COLORS[self.pick]
            misses = [
                Squares(DISTANCE, FARE, prediction, color=color),
                Segments(DISTANCE, FARE, DISTANCE, prediction, color=color),
            ]
            shown = T(
                es=f" Cada error de la recta {self.pick} es el lado de un cuadrado.",
                en=f" Each error of line {self.pick} is the side of a square.",
            )
        equations = "; ".join(f"{name}: {w:g}x + {b:g}" for name, (w, b) in LINES.items())
        return Plot(
            misses,
            *lines,
            Dots(DISTANCE, FARE, color="ink"),
            x=DISTANCE_AXIS,
            y=FARE_AXIS,
            aspect=1.35,
            description=T(
                es=f"{RIDES} y tres rectas. {equations}.{shown}",
                en=f"{RIDES} and three lines. {equations}.{shown}",
            ),
        )

    def verdict(self) -> View:
        if not self.pick:
            return Note(T(es="Elige una para ver los errores.", en="Pick one to see the errors."))
        first, *rest = (f"({r:z.1f})^2" for r in FARE - PREDICTIONS[self.pick])
        best = ERRORS[self.pick] == min(ERRORS.values())
        return [
            Note(VERDICTS[self.pick], tone="good" if best else "info"),
            Formula(
                rf"\mathrm{{{MSE}}} = \tfrac{{1}}{{{len(FARE)}}}\big[{first}",
                *(f"{{}}+ {square}" for square in rest),
                rf"\big] \approx {number(ERRORS[self.pick], 3)}",
            ),
        ]
