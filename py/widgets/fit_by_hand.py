"""Task: bring a line close to the least squares of six points, with nothing to solve it."""

import numpy as np

from regression import line, sse
from tiza.kit import (
    Axis,
    Curve,
    Dots,
    Plot,
    Readout,
    Segments,
    Slider,
    Squares,
    T,
    Task,
    Verdict,
    View,
    number,
)

X = np.array([1.0, 2.5, 4.0, 5.5, 7.0, 9.0])
Y = np.array([8.4, 6.3, 6.6, 4.2, 4.4, 1.8])
GOAL = 2.5


class FitByHand(Task):
    title = T(es="Seis coches usados", en="Six used cars")

    w = Slider(-2, 1, value=0, step=0.02, label=T(es="pendiente $w$", en="slope $w$"))
    b = Slider(0, 12, value=5, step=0.1, label=T(es="intercepto $b$", en="intercept $b$"))

    def view(self) -> View:
        prediction = self.w * X + self.b
        error = sse(Y, prediction)
        return [
            Plot(
                Squares(X, Y, prediction),
                Segments(X, Y, X, prediction, color="orange", width=2),
                Curve(lambda x: self.w * x + self.b, samples=2),
                Dots(X, Y, color="ink"),
                x=Axis(0, 10, label=T(es="años $x$", en="age $x$")),
                y=Axis(0, 10, label=T(es="precio $y$", en="price $y$")),
                description=T(
                    es=f"Seis puntos que bajan y una recta de SSE {number(error, 2)}.",
                    en=f"Six falling points, and a line whose SSE is {number(error, 2)}.",
                ),
            ),
            Readout("sse", error, label="SSE", digits=2, color="orange"),
        ]

    def judge(self) -> Verdict:
        r = Y - self.w * X - self.b
        if r @ r < GOAL:
            return Verdict(
                True,
                T(
                    es="Tus residuos casi cumplen las ecuaciones normales.",
                    en="Your residuals nearly satisfy the normal equations.",
                ),
            )
        # The SSE exceeds its least value by one term for the line's height and one for its tilt.
        tilt = line(X, r)[0]
        if r.mean() ** 2 > tilt**2 * X.var():
            up = T(
                es="Los residuos suman más de cero: sube la recta.",
                en="The residuals add up to more than zero: raise the line.",
            )
            down = T(
                es="Los residuos suman menos de cero: baja la recta.",
                en="The residuals add up to less than zero: lower the line.",
            )
            return Verdict(False, up if r.mean() > 0 else down)
        more = T(
            es="Los residuos crecen hacia la derecha: sube $w$ y compensa con $b$.",
            en="The residuals rise to the right: raise $w$, and make up for it with $b$.",
        )
        less = T(
            es="Los residuos caen hacia la derecha: baja $w$ y compensa con $b$.",
            en="The residuals fall to the right: lower $w$, and make up for it with $b$.",
        )
        return Verdict(False, more if tilt > 0 else less)

    def solution(self) -> str:
        self.w, self.b = line(X, Y)
        return rf"$w \approx {self.w:.2f}$, $b \approx {self.b:.1f}$"
