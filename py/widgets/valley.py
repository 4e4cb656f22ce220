"""Two correlated features make the cost a long valley, and λ rounds it into a bowl."""

import numpy as np

from presentation.lines import joined
from regression.inputs import Array
from tiza.kit import (
    Axis,
    Controls,
    Dots,
    Formula,
    Line,
    Matrix,
    Note,
    Plot,
    Readout,
    Row,
    Slider,
    T,
    View,
    Widget,
    number,
)

TRUE_WEIGHTS = np.array([1.0, 1.0])
# XᵀX = [[1, ρ], [ρ, 1]] has these eigenvectors, as columns, for every ρ.
AXES = np.array([[1.0, 1.0], [1.0, -1.0]]) / np.sqrt(2)
# One fixed draw of the noise: its components along the two left singular vectors of X.
NOISE = np.array([0.1, 0.5])
ANGLES = np.linspace(0, 2 * np.pi, 97)
LEVELS = np.array([0.25, 0.5, 1.0, 1.5, 2.0])


def minimum(curvature: Array, ridge: float) -> Array:
    """Ridge's weights, solved along each eigenvector. Of a flat floor, the point nearest the origin."""
    pull = curvature * (AXES.T @ TRUE_WEIGHTS) + np.sqrt(curvature) * NOISE
    stiffness = curvature + ridge
    w: Array = AXES @ np.divide(pull, stiffness, out=np.zeros(2), where=stiffness > 0)
    return w


def level_curves(centre: Array, stiffness: Array) -> tuple[Array, Array]:
    """Where the cost exceeds its minimum by each of LEVELS squared: ellipses, or lines if it is flat."""
    radii = 1 / np.sqrt(np.maximum(stiffness, 1e-4))
    x, y = AXES @ (radii[:, None] * [np.cos(ANGLES), np.sin(ANGLES)])
    _, xs = joined(ANGLES, centre[0] + np.outer(LEVELS, x))
    _, ys = joined(ANGLES, centre[1] + np.outer(LEVELS, y))
    return xs, ys


class Valley(Widget):
    title = T(es="De valle a cuenco", en="From valley to bowl")

    correlation = Slider(
        0, 1, value=0.98, step=0.01, label=T(es=r"correlación $\rho$", en=r"correlation $\rho$")
    )
    ridge = Slider(0, 2, value=0, step=0.01, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$"))

    def view(self) -> View:
        rho = self.correlation
        curvature = np.array([1 + rho, 1 - rho])
        stiffness = curvature + self.ridge
        w = minimum(curvature, self.ridge)
        flat = stiffness[1] < 1e-9
        where = f"({number(w[0], 2)}, {number(w[1], 2)})"
        floor = T(
            es=r"Las dos columnas son iguales y $\lambda = 0$: el fondo es toda una recta de mínimos.",
            en=r"The two columns are equal and $\lambda = 0$: the floor is a whole line of minima.",
        )
        least = T(es="mínimo del costo", en="least cost")
        plot = Plot(
            Line(*level_curves(w, stiffness), color="blue", width=1.2, opacity=0.7),
            Dots(
                *TRUE_WEIGHTS,
                color="ink",
                shape="ring",
                size=13,
                label=T(es="pesos verdaderos", en="true weights"),
            ),
            Line(w[0] + np.array([-9, 9]), w[1] + np.array([9, -9]), color="orange", width=3, label=least)
            if flat
            else Dots(*w, color="orange", size=11, label=least),
            x=Axis(-2, 5, label="$w_1$"),
            y=Axis(-3, 4, label="$w_2$"),
            equal=True,
            description=floor
            if flat
            else T(
                es=f"Curvas de nivel del costo. El mínimo está en {where}; los pesos verdaderos, en (1, 1).",
                en=f"Contours of the cost. The minimum is at {where}; the true weights are at (1, 1).",
            ),
        )
        matrix = Matrix(
            np.array([[1, rho], [rho, 1]]) + self.ridge * np.eye(2), digits=2, highlight=np.eye(2, dtype=bool)
        )
        panel = [
            Controls(),
            Formula(r"\X\T\X + \lambda\I =", matrix),
            Readout("w1", None if flat else w[0], label="$w_1$", digits=2, color="orange"),
            Readout("w2", None if flat else w[1], label="$w_2$", digits=2, color="orange"),
            Readout(
                "eigenvalue", stiffness[1], label=T(es="menor autovalor", en="least eigenvalue"), digits=2
            ),
        ]
        return [Row(plot, panel, widths=(6, 5)), Note(floor, tone="warn") if flat else None]
