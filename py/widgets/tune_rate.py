"""Task: find a learning rate that reaches the bottom of the taxi bowl in time."""

import numpy as np

from studies.taxi_rides import MSE
from tiza.kit import Axis, Line, Plot, Readout, Rule, Slider, T, Task, Verdict, View, number
from widgets.gradient_descent import CEILING, CLOSE, RAW, START, descend

STEPS = 85


class TuneRate(Task):
    title = T(es="Contra el reloj", en="Against the clock")

    rate = Slider(0.002, 0.2, value=0.02, step=0.002, label=T(es=r"tasa $\alpha$", en=r"rate $\alpha$"))

    def excess(self) -> float:
        """By how much the last loss is over the least, as a share of it."""
        return float(descend(RAW, self.rate, STEPS, *START).loss[-1] / RAW.least - 1)

    def view(self) -> View:
        loss = descend(RAW, self.rate, STEPS, *START).loss
        return [
            Plot(
                Rule(y=RAW.least, color="teal", dash=True, label=T(es="ECM mínimo", en="least MSE")),
                Line(np.arange(len(loss)), loss, color="blue"),
                x=Axis(0, STEPS, label=T(es="iteración", en="iteration"), integer=True),
                y=Axis(0.1, CEILING, label=MSE, log=True),
                aspect=2,
                description=T(
                    es=f"El ECM termina en {number(loss[-1])}.", en=f"The MSE ends at {number(loss[-1])}."
                ),
            ),
            Readout(
                "excess",
                100 * self.excess(),
                label=T(es="sobre el mínimo, al final", en="over the least, at the end"),
                digits=2,
                unit="%",
            ),
        ]

    def judge(self) -> Verdict:
        if self.excess() <= CLOSE - 1:
            limit = number(RAW.limit, 3)
            return Verdict(
                True,
                T(
                    es=f"Las mejores tasas están justo por debajo del límite, {limit}.",
                    en=f"The best rates lie just under the limit, {limit}.",
                ),
            )
        if self.rate > 0.9 * RAW.limit:
            return Verdict(
                False,
                T(
                    es="Los pasos son tan largos que el rebote no se apaga a tiempo.",
                    en="The steps are so long that the bouncing does not die away in time.",
                ),
            )
        return Verdict(
            False,
            T(
                es="Baja, pero no le da tiempo: alarga el paso.",
                en="It descends, but runs out of time: lengthen the step.",
            ),
        )

    def solution(self) -> str:
        self.rate = 0.126
        return rf"$\alpha = {self.rate}$"
