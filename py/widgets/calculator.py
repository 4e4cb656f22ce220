"""The normal equations for a table of points, one matrix at a time."""

import numpy as np

from regression import normal_equations
from regression.inputs import Array
from regression.steps import Steps
from tiza.kit import (
    Controls,
    Curve,
    Dots,
    EditableTable,
    Formula,
    Matrix,
    Note,
    Number,
    Plot,
    Readout,
    Row,
    Segments,
    T,
    View,
    Widget,
    action,
    number,
    tex,
)

POINTS = np.array([(0.0, 1.0), (1.0, 2.0), (2.0, 2.0)])
LIMIT = 1e12
"""For entries and for λ. It is far beyond any exercise, and keeps every product within floating point."""
LEAST_DETERMINANT = 1e-100
"""Below it, the entries of the inverse are too large to multiply."""

MOST_DIGITS = 12
"""Of a number in the determinant's working."""

XT = r"\mathbf{X}^{\top}"
X, Y, R, W = r"\mathbf{X}", r"\mathbf{y}", r"\mathbf{r}", r"\mathbf{w}^*"


class Calculator(Widget):
    title = T(es="Las ecuaciones normales, paso a paso", en="The normal equations, step by step")
    wide = True

    points = EditableTable(
        POINTS, columns=("$x$", "$y$"), low=-LIMIT, high=LIMIT, label=T(es="Puntos", en="Points")
    )
    ridge = Number(0, low=0, high=LIMIT, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$"))

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        x, y = self.points.T
        if not len(x):
            note = T(
                es="No hay ningún punto completo. Añade una fila y escribe su $x$ y su $y$.",
                en="There is no complete point. Add a row, and type its $x$ and $y$.",
            )
            return Row(Controls(), [_readouts(None), Note(note, "warn")], widths=(1, 2))
        steps = normal_equations(x, y, ridge=self.ridge)
        if not steps.singular and steps.determinant < LEAST_DETERMINANT:
            return Row(Controls(), [_readouts(None), Note(_TOO_SMALL, "warn")], widths=(1, 2))
        w0, w1 = _weights(steps)
        line = f"ŷ = {number(w0)} {'−' if w1 < 0 else '+'} {number(abs(w1))} x"
        plot = Plot(
            Segments(x, y, x, steps.prediction, color="orange", width=2),
            Curve(lambda at: w0 + w1 * at, samples=2, dash=steps.singular),
            Dots(x, y, color="ink"),
            x="$x$",
            y="$y$",
            description=T(
                es=f"Los puntos de la tabla y la recta {line}.", en=f"The table's points and the line {line}."
            ),
        )
        return Row([Controls(), plot], [_readouts(steps), self._work(steps)], widths=(1, 2))

    def _work(self, steps: Steps) -> View:
        gram = rf"{XT}{X} + \lambda\mathbf{{D}}" if self.ridge else XT + X
        # What is left of a difference that should be zero is rounding, and would only puzzle the reader.
        size = np.abs(steps.y).max()
        r = _tidy(steps.r, size)
        check = _tidy(steps.Xtr, size * np.abs(steps.X).sum(axis=0))
        return [
            Formula(
                f"{X} =",
                Matrix(steps.X),
                rf"{Y} =",
                Matrix(steps.y),
                label=T(es="1. Los datos, con una columna de unos", en="1. The data, with a column of ones"),
            ),
            Formula(
                f"{gram} =",
                Matrix(steps.XtX, highlight=[[False, False], [False, self.ridge > 0]]),
                rf"{XT}{Y} =",
                Matrix(steps.Xty),
                label=_SYSTEM_WITH_RIDGE if self.ridge else _SYSTEM,
            ),
            Formula(
                _determinant(steps, self.ridge),
                label=T(es="3. El determinante", en="3. The determinant"),
            ),
            Note(_why_singular(steps), "warn")
            if steps.inverse is None
            else Formula(
                f"({gram})^{{-1}} =",
                Matrix(_tidy(steps.inverse, np.sqrt(np.outer(*[steps.inverse.diagonal()] * 2)))),
                label=T(es="4. La inversa", en="4. The inverse"),
            ),
            Formula(
                f"{W} =" if steps.singular else f"{W} = ({gram})^{{-1}}{XT}{Y} =",
                Matrix(_weights(steps)),
                label=T(es="5. Una de las soluciones", en="5. One of the solutions")
                if steps.singular
                else T(es="5. Los pesos", en="5. The weights"),
            ),
            Formula(
                f"{R} = {Y} - {X}{W} =",
                Matrix(r),
                rf"{XT}{R} =",
                Matrix(check),
                label=_CHECK_WITH_RIDGE if self.ridge else _CHECK,
            ),
            Note(_ROUNDED),
        ]


_TOO_SMALL = T(
    es=r"El determinante es demasiado pequeño para calcular la inversa. Separa más las $x$ o sube $\lambda$.",
    en=r"The determinant is too small to compute the inverse. Spread the $x$ values, or raise $\lambda$.",
)
_ROUNDED = T(
    es="Las matrices se muestran redondeadas. Las cuentas se hacen con todas las cifras.",
    en="The matrices are shown rounded. The arithmetic keeps every digit.",
)
_SYSTEM = T(es="2. Los dos lados del sistema", en="2. The two sides of the system")
_SYSTEM_WITH_RIDGE = T(
    es=r"2. El sistema. $\mathbf{D} = \operatorname{diag}(0, 1)$ deja el intercepto sin penalizar",
    en=r"2. The system. $\mathbf{D} = \operatorname{diag}(0, 1)$ leaves the intercept unpenalised",
)
_CHECK = T(
    es="6. El residuo es perpendicular a las dos columnas",
    en="6. The residual is perpendicular to both columns",
)
_CHECK_WITH_RIDGE = T(
    es=rf"6. Con penalización, ${XT}{R} = (0, \lambda w_1)$",
    en=rf"6. With a penalty, ${XT}{R} = (0, \lambda w_1)$",
)


def _tidy(values: Array, size: Array | float) -> Array:
    return np.where(np.abs(values) < 1e-13 * size, 0.0, values)


def _weights(steps: Steps) -> Array:
    return _tidy(steps.w, np.abs(steps.y).max() / np.abs(steps.X).max(axis=0).clip(1e-300))


def _determinant(steps: Steps, ridge: float) -> str:
    """Its two terms nearly cancel, so they are shown with every digit or not at all."""
    x, ((n, total), (_, squares)) = steps.X[:, 1], steps.XtX
    for places in range(MOST_DIGITS // 2):
        exact = (x.round(places) == x).all() and round(ridge, 2 * places) == ridge
        if exact and n * squares * 100**places < 10**MOST_DIGITS:
            first, second, result = (
                np.format_float_positional(round(value, 2 * places) + 0.0, trim="-")
                for value in (squares, total, steps.determinant)
            )
            base = f"({second})" if second.startswith("-") else second
            return rf"\det = {n:.0f} \cdot {first} - {base}^2 = {result}"
    return rf"\det \approx {tex(steps.determinant)}"


def _readouts(steps: Steps | None) -> View:
    w0, w1 = _weights(steps) if steps else (None, None)
    error = steps and (steps.sse if _tidy(steps.r, np.abs(steps.y).max()).any() else 0.0)

    def digits(value: float | None) -> int | None:
        return None if value and abs(value) < 0.001 else 4

    return [
        Readout("w0", w0, label=T(es="intercepto $w_0$", en="intercept $w_0$"), digits=digits(w0)),
        Readout("w1", w1, label=T(es="pendiente $w_1$", en="slope $w_1$"), digits=digits(w1)),
        Readout("sse", error, label="SSE", digits=digits(error), color="orange"),
    ]


def _why_singular(steps: Steps) -> T:
    cause = (
        T(
            es="Por un solo punto pasan infinitas rectas",
            en="Infinitely many lines pass through a single point",
        )
        if len(steps.y) == 1
        else T(
            es="Todas las $x$ son iguales, así que nada fija la pendiente",
            en="Every $x$ is the same, so nothing fixes the slope",
        )
    )
    return T(
        es=rf"**4. No hay inversa: el sistema es singular.** {cause}. Se muestra la solución horizontal. "
        r"Añade un punto con otra $x$, o sube $\lambda$.",
        en=rf"**4. There is no inverse: the system is singular.** {cause}. The level solution is shown. "
        r"Add a point with another $x$, or raise $\lambda$.",
    )
