"""Two classes in the plane: the boundary follows the points, the threshold and λ."""

import numpy as np

from regression import fit_logistic, log_loss
from regression.decisions import boundary, log_odds, mistakes
from regression.logistic import LogisticFit
from tiza.kit import Axis, Dots, Line, Note, Plot, Points, Readout, Region, Slider, T, View, Widget, action

NEGATIVES = [(1, 2), (2, 4.5), (2.5, 1), (3.5, 3), (5, 1.5), (6.5, 3.5)]
POSITIVES = [(4, 4), (6, 2.5), (6, 5), (7.5, 2), (8, 4.5), (9, 3)]


def verdict(model: LogisticFit, ridge: float) -> Note:
    if not model.converged and not model.separable:
        return Note(
            T(
                es="Una recta separa las clases, salvo los puntos que caen justo sobre ella. "
                r"Tampoco así hay pesos óptimos. Sube $\lambda$.",
                en="A line separates the classes, except for the points that lie exactly on it. "
                r"Here too, no weights are best. Raise $\lambda$.",
            ),
            tone="warn",
        )
    if not model.converged:
        return Note(
            T(
                es="Una recta separa las clases: no hay pesos óptimos. "
                "Cuanto más grandes, menor es la pérdida; ves un ajuste detenido a medio camino. "
                r"Sube $\lambda$.",
                en="A line separates the classes, so no weights are best: "
                "the larger they are, the lower the loss. You see a fit stopped on the way. "
                r"Raise $\lambda$.",
            ),
            tone="warn",
        )
    if ridge > 0:
        return Note(
            T(
                es=r"Con $\lambda > 0$ los pesos grandes cuestan, "
                "y el óptimo existe aunque las clases se separen.",
                en=r"With $\lambda > 0$ large weights have a price, "
                "and the optimum exists even if the classes separate.",
            )
        )
    return Note(
        T(
            es="Ninguna recta separa las clases: los puntos del lado equivocado mantienen finitos los pesos.",
            en="No line separates the classes: the points on the wrong side keep the weights finite.",
        )
    )


class Logistic(Widget):
    title = T(es="La frontera entre dos clases", en="The boundary between two classes")

    negatives = Points(NEGATIVES, x=(0.2, 9.8), y=(0.2, 5.8), label=T(es="clase 0", en="class 0"))
    positives = Points(POSITIVES, x=(0.2, 9.8), y=(0.2, 5.8), label=T(es="clase 1", en="class 1"))
    threshold = Slider(0.05, 0.95, value=0.5, step=0.01, label=T(es="umbral", en="threshold"))
    ridge = Slider(0, 5, value=0, step=0.05, label=T(es=r"penalización $\lambda$", en=r"penalty $\lambda$"))

    @action(T(es="Separar las clases", en="Separate the classes"))
    def separate(self) -> None:
        self.negatives = np.array([*NEGATIVES[:-1], (3, 2)], dtype=float)
        self.positives = np.array(POSITIVES, dtype=float)

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        X = np.vstack([self.negatives, self.positives])
        y = np.repeat([0.0, 1.0], [len(self.negatives), len(self.positives)])
        model = fit_logistic(X, y, ridge=self.ridge)
        p = model.probability(X)
        false_positives, false_negatives = mistakes(y, p, self.threshold)
        wrong = X[(p >= self.threshold) != (y == 1)]
        (w1, w2), shift = model.coef, model.intercept - log_odds(self.threshold)
        return [
            Plot(
                Region(lambda x1, x2: w1 * x1 + w2 * x2 + shift, samples=8, color="orange"),
                Line(
                    *boundary(model, 0.1, 12),
                    color="grey",
                    dash=True,
                    width=1.2,
                    label=T(es="$p$ = 0.1 y 0.9", en="$p$ = 0.1 and 0.9"),
                ),
                Line(*boundary(model, 0.9, 12), color="grey", dash=True, width=1.2),
                Line(
                    *boundary(model, self.threshold, 12),
                    color="purple",
                    label=T(es="frontera", en="boundary"),
                ),
                Dots(
                    wrong, color="ink", shape="ring", size=32, opacity=0.5, label=T(es="error", en="mistake")
                ),
                Dots(self.negatives, color="blue", label=T(es="clase 0", en="class 0")),
                Dots(self.positives, color="orange", shape="square", label=T(es="clase 1", en="class 1")),
                x=Axis(0, 10, label="$x_1$"),
                y=Axis(0, 6, label="$x_2$"),
                equal=True,
                description=T(
                    es="Dos clases y la recta que las divide. Puntos mal clasificados: "
                    f"{len(wrong)} de {len(y)}.",
                    en="Two classes and the line that divides them. Points misclassified: "
                    f"{len(wrong)} of {len(y)}.",
                ),
            ),
            Readout("log-loss", log_loss(y, p), label=T(es="pérdida logarítmica", en="log loss"), digits=3),
            Readout(
                "norm",
                np.linalg.norm(model.coef) if model.converged else "→ ∞",
                label=r"$\lVert(w_1, w_2)\rVert$",
                digits=2,
            ),
            Readout(
                "false-positives",
                false_positives,
                label=T(es="falsos positivos", en="false positives"),
                digits=0,
                color="blue",
            ),
            Readout(
                "false-negatives",
                false_negatives,
                label=T(es="falsos negativos", en="false negatives"),
                digits=0,
                color="orange",
            ),
            verdict(model, self.ridge),
        ]
