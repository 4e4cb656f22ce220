"""Fit a line to eight houses by hand, and watch the squares of its errors."""

import numpy as np

from regression import fit, mae, r2, rmse, sse
from regression.inputs import Array
from tiza.kit import (
    Axis,
    Controls,
    Curve,
    Dots,
    Formula,
    Note,
    Plot,
    Points,
    Readout,
    Row,
    Segments,
    Slider,
    Squares,
    T,
    Toggle,
    View,
    Widget,
    action,
    number,
    tex,
)

HOUSES = np.array(
    [(1.5, 2.1), (2.5, 3.9), (3.6, 3.4), (4.6, 5.5), (5.8, 5.2), (6.9, 7.6), (8.0, 7.1), (9.1, 8.9)]
)
"""Invented: size in tens of square metres, and price."""
OUTLIER = (8.4, 1.0)


class LeastSquares(Widget):
    title = T(es="La recta y sus cuadrados", en="A line and its squares")
    wide = True

    points = Points(HOUSES, x=(0, 10), y=(0, 10), label=T(es="casa", en="house"))
    w = Slider(-1, 2, value=0.4, stretch=True, label=T(es="pendiente $w$", en="slope $w$"))
    b = Slider(-2, 6, value=3.0, stretch=True, label=T(es="intercepto $b$", en="intercept $b$"))
    squares = Toggle(True, label=T(es="mostrar los cuadrados", en="show the squares"))

    @action(T(es="Resolver", en="Solve"), primary=True)
    def solve(self) -> None:
        best = fit(*self.points.T)
        self.w, self.b = best.coef[0], best.intercept

    @action(T(es="Valor atípico", en="Outlier"))
    def outlier(self) -> None:
        """Add a large, cheap house, or take it away again."""
        houses = self.points[: len(HOUSES)]
        self.points = houses if len(self.points) > len(HOUSES) else np.vstack([houses, OUTLIER])

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        x, y = self.points.T
        line = self.w * x + self.b
        best = fit(x, y)
        error, least, explained = sse(y, line), sse(y, best.predict(x)), r2(y, line) if np.ptp(y) else np.nan
        equation = f"ŷ = {number(self.w, 2)} x + {number(self.b, 2)}"
        plot = Plot(
            self.squares and Squares(x, y, line),
            Segments(x, y, x, line, color="orange", width=2, label=T(es="residuo", en="residual")),
            Curve(lambda size: self.w * size + self.b, samples=2, label=r"$\hat y = wx + b$"),
            Dots(self.points, color="ink", size=11, label=T(es="casa (arrástrala)", en="house (drag it)")),
            x=Axis(0, 10, label=T(es="superficie $x$ (decenas de m²)", en="size $x$ (tens of m²)")),
            y=Axis(0, 10, label=T(es="precio $y$", en="price $y$")),
            aspect=1.25,
            description=T(
                es=f"{len(x)} casas y la recta {equation}. Quedan {(y > line).sum()} por encima de ella, y "
                f"los "
                f"cuadrados de los residuos suman {number(error, 2)}.",
                en=f"{len(x)} houses and the line {equation}. It has {(y > line).sum()} of them above it, "
                f"and the "
                f"squares of the residuals add up to {number(error, 2)}.",
            ),
        )
        readouts = [
            Readout("sse", error, label="SSE", digits=2, color="orange"),
            Readout("sse-min", least, label=T(es="SSE mínima", en="least SSE"), digits=2),
            Readout("r2", explained, label="$R^2$", digits=3),
            Readout("rmse", rmse(y, line), label="RMSE", digits=2),
            Readout("mae", mae(y, line), label="MAE", digits=2),
        ]
        return [
            Row(plot, [Controls(), readouts, _verdict(error, least, explained)], widths=(5, 3)),
            _optimum(x, y, float(best.coef[0]), best.intercept)
            if best.rank == 2
            else Note(_NO_SLOPE, "warn"),
        ]


_NO_SLOPE = T(
    es="Todas las casas tienen la misma superficie, así que los datos no dicen nada de la pendiente: sirve "
    "cualquier recta que dé a esa superficie el precio medio.",
    en="Every house has the same size, so the data say nothing about the slope: any line that gives that "
    "size the mean price will do.",
)


def _verdict(error: float, least: float, explained: float) -> Note:
    if error - least < 1e-9:
        return Note(
            T(
                es="Es el mínimo: ninguna otra recta deja menos área en los cuadrados.",
                en="This is the minimum: no other line leaves less area in the squares.",
            ),
            "good",
        )
    if explained < 0:
        return Note(
            T(
                es="$R^2 < 0$: esta recta predice peor que dar a todas las casas el precio medio.",
                en="$R^2 < 0$: this line predicts worse than giving every house the mean price.",
            ),
            "warn",
        )
    spare = number(error - least, 2 if error - least > 0.005 else None)
    return Note(
        T(
            es=f"La mejor recta deja {spare} unidades menos de área. Sigue ajustando.",
            en=f"The best line leaves {spare} units less area. Keep adjusting.",
        ),
        "info",
    )


def _optimum(x: Array, y: Array, w: float, b: float) -> Row:
    dx, dy = x - x.mean(), y - y.mean()
    slope = tex(w) if w >= 0 else f"({tex(w)})"
    return Row(
        Formula(
            r"w^* = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2}",
            rf"\approx \frac{{{tex(dx @ dy)}}}{{{tex(dx @ dx)}}} \approx {tex(w, 3)}",
            label=T(es="La mejor pendiente, con cifras redondeadas", en="The best slope, in rounded figures"),
        ),
        Formula(
            r"\vphantom{\frac{(}{(}} b^* = \bar y - w^* \bar x",
            rf"\approx {tex(y.mean())} - {slope} \cdot {tex(x.mean())} \approx {tex(b, 3)}",
            label=T(
                es="El mejor intercepto, con cifras redondeadas", en="The best intercept, in rounded figures"
            ),
        ),
    )
