"""Drill: read two lines out of a model with an indicator and an interaction."""

import random

from tiza.kit import T
from tiza.kit.exercise import Answer, Mistake, Problem

ONLY_DIFFERENCE = T(
    es="Eso es la diferencia con el grupo A. Súmale la pendiente de A.",
    en="That is the difference from group A. Add A’s slope to it.",
)
GROUP_A = T(es="Eso es del grupo A, con $z = 0$.", en="That is for group A, with $z = 0$.")
NO_PRODUCT = T(es="Falta el término $xz$.", en="You left out the term in $xz$.")
AT_ZERO = T(
    es="Esa es la diferencia solo en $x = 0$: las rectas no son paralelas.",
    en="That is the gap at $x = 0$ only: the lines are not parallel.",
)
REVERSED = T(es="Resta al revés: B menos A.", en="Subtract the other way: B minus A.")


def draw(seed: int) -> Problem:
    dice = random.Random(seed)
    b, w, x = dice.randint(10, 30), dice.randint(2, 6), dice.randint(3, 8)
    product = dice.choice([-3, -1, 1, 2, 3])
    shift = dice.choice([k for k in (-8, -7, -5, -4, 4, 5, 7, 8) if k != -product * x])
    in_a, gap = b + w * x, shift + product * x
    model = rf"$\hat y = {b} + {w}\,x {shift:+}\,z {product:+}\,xz$"
    line = rf"$$\hat y = ({b} {shift:+}) + ({w} {product:+})\,x$$"
    value = rf"$${b + shift} {w + product:+} \cdot {x} = {in_a + gap}$$"
    difference = rf"$${shift} {product:+} \cdot {x} = {gap}$$"
    return Problem(
        statement=T(
            es=f"En el modelo {model}, el indicador $z$ vale 0 en el grupo A y 1 en el grupo B.",
            en=f"In the model {model}, the indicator $z$ is 0 in group A and 1 in group B.",
        ),
        answers=[
            Answer(
                "slope",
                T(es="Pendiente de B", en="Slope of B"),
                w + product,
                0.01,
                [Mistake(product, ONLY_DIFFERENCE), Mistake(w, GROUP_A)],
            ),
            Answer(
                "prediction",
                T(es=f"Predicción de B en $x = {x}$", en=f"Prediction for B at $x = {x}$"),
                in_a + gap,
                0.01,
                [Mistake(in_a, GROUP_A), Mistake(in_a + shift, NO_PRODUCT)],
            ),
            Answer(
                "gap",
                T(es=f"B menos A en $x = {x}$", en=f"B minus A at $x = {x}$"),
                gap,
                0.01,
                [Mistake(shift, AT_ZERO), Mistake(-gap, REVERSED)],
            ),
        ],
        solution=[
            T(
                es=f"Pon $z = 1$ y agrupa: es la recta de B. {line}",
                en=f"Set $z = 1$ and collect terms: this is B’s line. {line}",
            ),
            T(es=f"Evalúala. {value}", en=f"Evaluate it. {value}"),
            T(
                es=f"La diferencia son los términos con $z$. {difference}",
                en=f"The gap is the terms that have $z$. {difference}",
            ),
        ],
    )
