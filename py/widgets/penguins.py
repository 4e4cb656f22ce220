"""Three species of penguin under one line, three means, parallel lines or free ones."""

import numpy as np

from presentation.words import PENGUIN_MEASURES, PENGUIN_SPECIES
from regression import r2, rmse
from studies.penguins import FORMS, MEASURES, SPECIES, columns, species, study
from tiza.kit import (
    Choice,
    Controls,
    Dots,
    Line,
    Marks,
    Plot,
    Readout,
    Row,
    T,
    Table,
    Text,
    View,
    Widget,
    number,
)

PAIRS = {"mass": ("flipper_length", "body_mass", "g"), "bill": ("bill_length", "bill_depth", "mm")}
"""The feature, the target and the target's unit."""
LOOKS = (("blue", "circle"), ("orange", "square"), ("teal", "ring"))


class Penguins(Widget):
    title = T(es="Tres especies de pingüino", en="Three species of penguin")
    wide = True

    form = Choice(
        {
            "single": T(es="una recta", en="one line"),
            "means": T(es="solo la especie", en="species only"),
            "parallel": T(es="paralelas", en="parallel"),
            "free": T(es="libres", en="free"),
        },
        label=T(es="modelo", en="model"),
    )
    pair = Choice(
        {key: PENGUIN_MEASURES[pair[1]] for key, pair in PAIRS.items()}, label=T(es="objetivo", en="target")
    )
    reference = Choice(
        PENGUIN_SPECIES, label=T(es="referencia", en="reference"), when=lambda self: FORMS[self.form].levels
    )

    def view(self) -> View:
        feature, target, unit = PAIRS[self.pair]
        x, y, form = MEASURES[feature], MEASURES[target], FORMS[self.form]
        model, errors, prediction = study(feature, target, self.form, self.reference)
        dots: list[Marks] = []
        lines: list[Marks] = []
        slopes = []
        for name, (color, shape) in zip(SPECIES, LOOKS, strict=True):
            own = species == name
            ends = np.array([x[own].min(), x[own].max()] if form.levels else [x.min(), x.max()])
            heights = model.predict(columns(form, ends, np.array([name] * 2), self.reference))
            dots.append(
                Dots(
                    x[own],
                    y[own],
                    color=color,
                    shape=shape,
                    size=6,
                    opacity=0.75,
                    label=PENGUIN_SPECIES[name],
                )
            )
            lines.append(Line(ends, heights, color=color if form.levels else "ink", width=3))
            slopes.append(f"{PENGUIN_SPECIES[name]} {number(np.diff(heights)[0] / np.diff(ends)[0], 2)}")
        plot = Plot(
            dots,
            lines,
            x=f"{PENGUIN_MEASURES[feature]} (mm)",
            y=f"{PENGUIN_MEASURES[target]} ({unit})",
            aspect=1.25,
            description=T(es=f"Pendientes: {'; '.join(slopes)}.", en=f"Slopes: {'; '.join(slopes)}."),
        )
        weights = Table(
            zip(
                self.terms(feature),
                [model.intercept, *model.coef],
                [errors.intercept, *errors.coef],
                strict=True,
            ),
            header=[T(es="Columna", en="Column"), T(es="Peso", en="Weight"), T(es="EE", en="SE")],
            digits=1 if unit == "g" else 3,
        )
        readouts = [
            Readout("rmse", rmse(y, prediction), label="RMSE", digits=0 if unit == "g" else 2, unit=unit),
            Readout("r2", r2(y, prediction), label="$R^2$", digits=3),
        ]
        return Row([plot, readouts], [Controls(), weights], widths=(3, 2))

    def terms(self, feature: str) -> list[Text]:
        """The names of the model's columns, in the order of `studies.penguins.columns`."""
        others = [str(label) for name, label in PENGUIN_SPECIES.items() if name != self.reference]
        measure = str(PENGUIN_MEASURES[feature])
        blocks = zip(
            ([measure], others, [f"{measure} × {name}" for name in others]), FORMS[self.form], strict=True
        )
        return [
            T(es="*intercepto*", en="*intercept*"),
            *(name for block, wanted in blocks if wanted for name in block),
        ]
