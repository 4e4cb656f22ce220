"""A drill: one step of gradient descent on four points. No answer has more than two decimals."""

import random

import numpy as np

from regression import gradient
from regression.inputs import Array
from tiza.kit import T, tex
from tiza.kit.exercise import Answer, Mistake, Problem

TOLERANCE = 0.004

WRONG_SIGN = T(
    es=r"El signo está al revés. El residuo es $y - \hat y$, y la suma lleva delante $-2/n$.",
    en=r"The sign is reversed. The residual is $y - \hat y$, and the sum has $-2/n$ in front.",
)
NO_TWO = T(
    es="Falta el 2 que sale de derivar el cuadrado.", en="The 2 from differentiating the square is missing."
)
NO_MEAN = T(es="Falta dividir por $n$: el ECM es una media.", en="Divide by $n$ as well: the MSE is a mean.")
NO_X = T(
    es="Eso es $db$. En $dw$, cada residuo se multiplica por su $x_i$.",
    en="That is $db$. In $dw$, each residual is multiplied by its $x_i$.",
)
NO_INTERCEPT = T(
    es="A tus predicciones les falta el intercepto $b$.", en="Your predictions leave out the intercept $b$."
)
UPHILL = T(
    es="Has dado el paso cuesta arriba. El gradiente se resta.",
    en="You stepped uphill. The gradient is subtracted.",
)
NO_RATE = T(
    es=r"Multiplica la derivada por $\alpha$ antes de restarla.",
    en=r"Multiply the derivative by $\alpha$ before you subtract it.",
)
IN_TURN = T(
    es="Has recalculado $db$ con la $w$ nueva. Las dos derivadas se calculan en el mismo punto, "
    "antes de moverse.",
    en="You worked out $db$ again with the new $w$. Both derivatives are taken at the same point, "
    "before moving.",
)
REASONS = [
    T(es="Calcula los residuos de la recta actual.", en="Find the residuals of the current line."),
    T(es="Multiplica cada uno por su $x_i$ y suma.", en="Multiply each by its $x_i$ and add up."),
    T(es="Para el intercepto, súmalos tal cual.", en="For the intercept, add them as they are."),
    T(es="Mueve $w$ en contra de su derivada.", en="Move $w$ against its derivative."),
    T(es="Haz lo mismo con $b$.", en="Do the same with $b$."),
]


def setting(seed: int) -> tuple[Array, Array, int, int, float]:
    """x, y, w, b and a rate that converges, such that both w and b have somewhere to go."""
    dice = random.Random(seed)
    while True:
        x = np.array(sorted(dice.sample(range(5), 4)), dtype=float)
        y = np.array(sorted(dice.randint(0, 9) for _ in x), dtype=float)
        w, b = dice.randint(1, 2), dice.randint(1, 3)
        dw, db = gradient(x, y, w, b)
        if dw and db and dw != db:
            rate = dice.choice([0.02, 0.04, 0.1])
            # Updating w before finding db moves b by this much, which must be more than rounding forgives.
            if abs(2 * rate**2 * dw * x.mean()) > 2.5 * TOLERANCE:
                return x, y, w, b, rate


def derivative(name: str, value: float, *others: Mistake) -> Answer:
    slips = [Mistake(-value, WRONG_SIGN), Mistake(value / 2, NO_TWO), Mistake(4 * value, NO_MEAN), *others]
    return Answer(name, f"${name}$", value, TOLERANCE, slips)


def updated(name: str, old: float, slope: float, rate: float, *others: Mistake) -> Answer:
    slips = [Mistake(old + rate * slope, UPHILL), Mistake(old - slope, NO_RATE), *others]
    return Answer(
        name,
        T(es=f"${name}$ tras el paso", en=f"${name}$ after the step"),
        old - rate * slope,
        TOLERANCE,
        slips,
    )


def draw(seed: int) -> Problem:
    x, y, w, b, rate = setting(seed)
    dw, db = map(float, gradient(x, y, w, b))
    dw_without_b, db_without_b = gradient(x, y, w, 0)
    late_db = gradient(x, y, w - rate * dw, b)[1]
    prediction = w * x + b
    r = y - prediction
    listed = ", ".join(f"$({a:g}, {c:g})$" for a, c in zip(x, y, strict=True))
    start = rf"$w = {w}$, $b = {b}$"
    formulas = [
        rf"\res = {tex(y)} - {tex(prediction)} = {tex(r)}",
        rf"dw = -\tfrac24 ({written_sum(x * r)}) = {tex(dw)}",
        rf"db = -\tfrac24 ({written_sum(r)}) = {tex(db)}",
        rf"w \leftarrow {w} - {rate} \cdot ({tex(dw)}) = {tex(w - rate * dw)}",
        rf"b \leftarrow {b} - {rate} \cdot ({tex(db)}) = {tex(b - rate * db)}",
    ]
    return Problem(
        statement=T(
            es=f"Los datos son {listed}. Partiendo de {start}, "
            rf"da un paso de descenso sobre el ECM con $\alpha = {rate}$. No redondees.",
            en=f"The data are {listed}. Starting from {start}, "
            rf"take one step of descent on the MSE with $\alpha = {rate}$. Do not round.",
        ),
        answers=[
            derivative("dw", dw, Mistake(db, NO_X), Mistake(dw_without_b, NO_INTERCEPT)),
            derivative("db", db, Mistake(db_without_b, NO_INTERCEPT)),
            updated("w", w, dw, rate),
            updated("b", b, db, rate, Mistake(b - rate * late_db, IN_TURN)),
        ],
        solution=[f"{reason} $${formula}$$" for reason, formula in zip(REASONS, formulas, strict=True)],
    )


def written_sum(terms: Array) -> str:
    return " ".join(f"{term:+z.0f}" for term in terms).removeprefix("+")
