"""Drill: one example's probability, loss and gradient."""

import math
import random

from regression import sigmoid
from tiza.kit import T, tex
from tiza.kit.exercise import Answer, Mistake, Problem


def draw(seed: int) -> Problem:
    generator = random.Random(seed)
    x, y = generator.randint(2, 4), generator.randint(0, 1)
    w = generator.choice([-1.5, -0.5, 0.5, 1.5, 2])
    z = generator.choice([score for score in (-1.5, -1, -0.5, 0.5, 1, 1.5) if score != w * x])
    b = z - w * x
    p = float(sigmoid(z))
    right = p if y else 1 - p
    loss, gradient = -math.log(right), (p - y) * x
    probability_mistakes = [
        Mistake(
            1 - p,
            T(
                es="Esa es la de la clase 0. El exponente es $-z$.",
                en="That is for class 0. The exponent is $-z$.",
            ),
        ),
        Mistake(
            z,
            T(
                es="Esa es la puntuación $z$: falta pasarla por la sigmoide.",
                en="That is the score $z$: now put it through the sigmoid.",
            ),
        ),
        Mistake(float(sigmoid(w * x)), T(es="Falta sumar el intercepto.", en="You left out the intercept.")),
    ]
    loss_mistakes = [
        Mistake(
            -math.log(1 - right),
            T(
                es=f"Usa la probabilidad de la clase observada, $y = {y}$.",
                en=f"Use the probability of the class observed, $y = {y}$.",
            ),
        ),
        Mistake(
            -loss,
            T(
                es="Falta el signo menos: una pérdida nunca es negativa.",
                en="The minus sign is missing: a loss is never negative.",
            ),
        ),
        Mistake(
            -math.log10(right),
            T(
                es="Usa el logaritmo natural (ln), no el decimal.",
                en="Use the natural logarithm (ln), not base 10.",
            ),
        ),
    ]
    gradient_mistakes = [
        Mistake(
            -gradient,
            T(es="Revisa el signo: el factor es $p - y$.", en="Check the sign: the factor is $p - y$."),
        ),
        Mistake(
            p - y,
            T(
                es="Esa es la derivada respecto de $b$. Multiplica por $x$.",
                en="That is the derivative with respect to $b$. Multiply by $x$.",
            ),
        ),
        Mistake(
            gradient * p * (1 - p),
            T(
                es="Sobra $p(1-p)$: se cancela con la derivada del logaritmo.",
                en="Drop $p(1-p)$: it cancels with the derivative of the logarithm.",
            ),
        ),
    ]
    given = f"$w = {w:g}$, $b = {b:g}$"
    score = rf"$$z = wx + b = {w:g} \cdot {x} {b:+g} = {z:g}$$"
    squash = rf"$$p = \frac{{1}}{{1 + e^{{{-z:g}}}}} \approx {tex(p, 4)}$$"
    surprise = rf"$$-\log {'p' if y else '(1 - p)'} \approx -\log {tex(right, 4)} \approx {tex(loss, 3)}$$"
    slope = rf"$$({tex(p, 4)} - {y}) \cdot {x} \approx {tex(gradient, 3)}$$"
    return Problem(
        statement=T(
            es=f"Un modelo logístico tiene {given}. "
            f"Para el ejemplo $x = {x}$, de clase $y = {y}$, calcula con dos decimales:",
            en=f"A logistic model has {given}. For the example $x = {x}$, of class $y = {y}$, "
            "find to two decimals:",
        ),
        # The last two tolerances allow for working from p rounded to two decimals.
        answers=[
            Answer(
                "p",
                T(es="Probabilidad de la clase 1", en="Probability of class 1"),
                p,
                tolerance=0.006,
                mistakes=probability_mistakes,
            ),
            Answer(
                "loss",
                T(es="Pérdida logarítmica", en="Log loss"),
                loss,
                tolerance=0.02,
                mistakes=loss_mistakes,
            ),
            Answer(
                "gradient",
                T(es="Su derivada respecto de $w$", en="Its derivative with respect to $w$"),
                gradient,
                tolerance=0.02,
                mistakes=gradient_mistakes,
            ),
        ],
        solution=[
            T(es=f"Primero, la puntuación. {score}", en=f"First, the score. {score}"),
            T(
                es=f"La sigmoide la convierte en probabilidad. {squash}",
                en=f"The sigmoid makes it a probability. {squash}",
            ),
            T(
                es=f"La pérdida mira la clase observada. {surprise}",
                en=f"The loss looks at the class observed. {surprise}",
            ),
            T(
                es=f"La derivada es el error multiplicado por la característica, $(p - y)x$. {slope}",
                en=f"The derivative is error times feature, $(p - y)x$. {slope}",
            ),
        ],
    )
