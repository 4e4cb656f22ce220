"""Task: place six measurements so that their slope is known precisely."""

import numpy as np

from regression.inputs import Array
from tiza.kit import Area, Axis, Dots, Plot, Points, Readout, Row, Segments, T, Task, Verdict, View, number

GOAL = 0.1
MIDDLE = (4, 6)
GRID = np.linspace(-0.5, 10.5, 45)
POTS = np.arange(1.0, 7.0)
DOSE = Axis(GRID[0], GRID[-1], label=T(es="dosis $x$", en="dose $x$"))
POT = T(es="maceta", en="pot")


class DesignExperiment(Task):
    title = T(es="¿Dónde medir?", en="Where to measure?")
    wide = True

    pots = Points(np.column_stack([np.linspace(2.5, 7.5, 6), POTS]), x=(0, 10), y=(1, 6), step=0.5, label=POT)

    def changed(self, name: str) -> None:
        """Each pot stays on its own rail."""
        self.pots = np.column_stack([self.doses(), POTS[: len(self.pots)]])

    def doses(self) -> Array:
        return self.pots[:, 0]

    def error(self) -> float:
        """Of the slope, with σ = 1. NaN if the doses are all the same."""
        x = self.doses()
        return float((len(x) * x.var()) ** -0.5) if np.ptp(x) else np.nan

    def view(self) -> View:
        x, error = self.doses(), self.error()
        margin = np.sqrt(1 / len(x) + (error * (GRID - x.mean())) ** 2)
        doses = ", ".join(map(number, x))
        rails = Plot(
            Segments(0, POTS, 10, POTS, color="grey", width=1.5),
            Dots(self.pots, color="orange", size=12),
            x=DOSE,
            y=Axis(0.4, 6.6, label=POT, ticks=POTS.tolist()),
            aspect=1.2,
            description=T(es=f"Las dosis son {doses}.", en=f"The doses are {doses}."),
        )
        wobble = Plot(
            Area(GRID, -margin, margin, color="blue"),
            x=DOSE,
            y=Axis(
                -1.6, 1.6, label=T(es="cuánto baila la recta (± 1 EE)", en="how the line wobbles (± 1 SE)")
            ),
            aspect=1.2,
            description=T(
                es=f"En la dosis mayor, la recta baila ±{number(margin[-3], 2)}.",
                en=f"At the largest dose, the line wobbles by ±{number(margin[-3], 2)}.",
            ),
        )
        return [
            Row(rails, wobble),
            Readout(
                "error", error, label=T(es="EE de la pendiente", en="SE of the slope"), digits=3, color="blue"
            ),
        ]

    def judge(self) -> Verdict:
        x = self.doses()
        if not self.error() < GOAL:
            return Verdict(
                False,
                T(
                    es=r"Aún baila demasiado. ¿Qué hace crecer $S_{xx}$?",
                    en=r"It still wobbles too much. What makes $S_{xx}$ grow?",
                ),
            )
        if not ((MIDDLE[0] <= x) & (x <= MIDDLE[1])).any():
            return Verdict(
                False,
                T(
                    es="Muy preciso, pero sin una dosis central no verías una curva.",
                    en="Very precise, but without a middle dose you could not see a curve.",
                ),
            )
        return Verdict(
            True,
            T(
                es="Los extremos miden la pendiente, y el centro vigila el modelo.",
                en="The ends measure the slope, and the middle keeps watch on the model.",
            ),
        )

    def solution(self) -> str:
        self.pots = np.column_stack([[0, 0, 5, 10, 10, 10], POTS])
        return "$x = 0, 0, 5, 10, 10, 10$"
