"""The diabetes weights of lesson 1, each with its 95% interval."""

import functools

import numpy as np

from regression import critical_t, fit, load_diabetes, standard_errors
from regression.inputs import Array
from tiza.kit import (
    Axis,
    Choices,
    Controls,
    Dots,
    Note,
    Plot,
    Row,
    Rule,
    Segments,
    T,
    Table,
    Text,
    View,
    Widget,
)

DATA = load_diabetes()


@functools.lru_cache(maxsize=32)
def estimates(names: tuple[str, ...]) -> tuple[Array, Array, Array]:
    """The weights on the training rows, their standard errors, and half their intervals' width."""
    X = DATA.X_train[:, [DATA.names.index(name) for name in names]]
    model = fit(X, DATA.y_train)
    errors = standard_errors(X, DATA.y_train, model=model)
    return model.coef, errors.coef, critical_t(errors.degrees_of_freedom) * errors.coef


class WeightIntervals(Widget):
    title = T(es="Los pesos y sus intervalos al 95 %", en="The weights and their 95% intervals")
    wide = True

    features = Choices(DATA.names, value=DATA.names, label=T(es="medidas", en="measurements"))

    def view(self) -> View:
        if not self.features:
            return [Controls(), Note(T(es="Marca alguna medida.", en="Tick a measurement."), "info")]
        w, error, margin = estimates(tuple(self.features))
        at = -np.array([DATA.names.index(name) for name in self.features])
        clear = np.abs(w) > margin
        named = ", ".join(np.array(self.features)[clear]) or "—"
        plot = Plot(
            Rule(x=0, color="ink", dash=True),
            [
                [
                    Segments(
                        (w - margin)[rows], at[rows], (w + margin)[rows], at[rows], color=color, width=3
                    ),
                    Dots(w[rows], at[rows], color=color, shape=shape, label=label),
                ]
                for rows, color, shape, label in (
                    (clear, "blue", "circle", T(es="excluye el cero", en="excludes zero")),
                    (~clear, "orange", "square", T(es="incluye el cero", en="includes zero")),
                )
            ],
            x=Axis(-1600, 1600, label=T(es="peso", en="weight"), ticks=(-1000, 0, 1000)),
            y=Axis(-9.6, 0.6, ticks={-j: name for j, name in enumerate(DATA.names)}),
            aspect=1.3,
            description=T(
                es=f"Intervalos que excluyen el cero: {named}.", en=f"Intervals that exclude zero: {named}."
            ),
        )
        header: list[Text] = [
            T(es="Medida", en="Measure"),
            T(es="Peso", en="Weight"),
            T(es="EE", en="SE"),
            "$t$",
        ]
        table = Table(zip(self.features, w, error, w / error, strict=True), header=header, digits=1)
        return [Controls(), Row(plot, table, widths=(3, 2))]
