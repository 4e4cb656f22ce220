"""Task: place six measurements so that their slope is known precisely."""

import numpy as np

from regression.inputs import Array
from tiza.kit import Area, Axis, Dots, Plot, Readout, Slider, T, Task, Verdict, View, number

GOAL = 0.1
MIDDLE = (4, 6)
GRID = np.linspace(-0.5, 10.5, 45)
FLOOR = -1.9
"""The height at which the pots stand, under the band."""


def dose(pot: int) -> Slider:
    label = T(es=f"dosis {pot}", en=f"dose {pot}")
    return Slider(0, 10, value=1.5 + pot, step=0.5, color="orange", label=label)


class DesignExperiment(Task):
    title = T(es="¿Dónde medir?", en="Where to measure?")

    x1, x2, x3, x4, x5, x6 = map(dose, range(1, 7))

    def doses(self) -> Array:
        return np.array([self.x1, self.x2, self.x3, self.x4, self.x5, self.x6])

    def error(self) -> float:
        """Of the slope, with σ = 1. NaN if the doses are all the same."""
        x = self.doses()
        return float((len(x) * x.var()) ** -0.5) if np.ptp(x) else np.nan

    def view(self) -> View:
        x, error = self.doses(), self.error()
        margin = np.sqrt(1 / len(x) + (error * (GRID - x.mean())) ** 2)
        below = np.tril(x[:, None] == x, -1).sum(axis=1)  # Pots with one dose are stacked.
        doses = ", ".join(map(number, x))
        return [
            Plot(
                Area(
                    GRID,
                    -margin,
                    margin,
                    color="blue",
                    label=T(es="cuánto baila la recta (± 1 EE)", en="how the line wobbles (± 1 SE)"),
                ),
                Dots(x, FLOOR + 0.25 * below, color="orange", shape="square", label=T(es="maceta", en="pot")),
                x=Axis(GRID[0], GRID[-1], label=T(es="dosis $x$", en="dose $x$")),
                y=Axis(-2.1, 1.6, ticks=(-1, 0, 1)),
                aspect=1.9,
                description=T(es=f"Las dosis son {doses}.", en=f"The doses are {doses}."),
            ),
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
        self.x1, self.x2, self.x3, self.x4, self.x5, self.x6 = 0, 0, 5, 10, 10, 10
        return "$x = 0, 0, 5, 10, 10, 10$"
