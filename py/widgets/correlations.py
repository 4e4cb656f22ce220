"""The correlations of the penguins' four measurements, over all of them or within one species."""

import numpy as np

from presentation.words import PENGUIN_MEASURES, PENGUIN_SPECIES
from studies.penguins import MEASURES, species
from tiza.kit import Choice, ColorScale, Heatmap, Plot, T, View, Widget, number

NAMES = [
    T(es="pico, largo", en="bill length"),
    T(es="pico, alto", en="bill depth"),
    PENGUIN_MEASURES["flipper_length"],
    PENGUIN_MEASURES["body_mass"],
]


class Correlations(Widget):
    title = T(es="Qué medidas van juntas", en="Which measurements go together")

    group = Choice(
        {"all": T(es="todos", en="all"), **PENGUIN_SPECIES}, label=T(es="pingüinos", en="penguins")
    )

    def view(self) -> View:
        rows = (species == self.group) | (self.group == "all")
        matrix = np.corrcoef([values[rows] for values in MEASURES.values()])
        names, letters = (
            [f"{letter}: {name}" for letter, name in zip("ABCD", NAMES, strict=True)],
            list("ABCD"),
        )
        pairs = (
            f"{NAMES[i]} – {NAMES[j]}: {number(matrix[i, j], 2)}"
            for i, j in zip(*np.triu_indices(4, 1), strict=True)
        )
        return Plot(
            Heatmap(matrix, x=letters, y=names, numbers=True, digits=2),
            color=ColorScale(-1, 1, scheme="diverging", label=T(es="correlación", en="correlation")),
            aspect=1.6,
            description="; ".join(pairs),
        )
