"""Drill: from the sums of a fit to the slope's standard error, t and interval."""

import math
import random

from regression import critical_t
from tiza.kit import T
from tiza.kit.exercise import Answer, Mistake, Problem

OVER_N = T(es="La SSE se divide por $n - 2$, no por $n$.", en="The SSE is divided by $n - 2$, not by $n$.")
NO_ROOT = T(es="Esa es la varianza: falta la raíz.", en="That is the variance: take its root.")
SXX_ROOT = T(
    es=r"Divide $\hat\sigma$ por la raíz de $S_{xx}$.", en=r"Divide $\hat\sigma$ by the root of $S_{xx}$."
)
OVER_SIGMA = T(
    es=r"Divide por el error estándar, no por $\hat\sigma$.",
    en=r"Divide by the standard error, not by $\hat\sigma$.",
)
ONE_ERROR = T(es="Multiplica el error estándar por $t^*$.", en="Multiply the standard error by $t^*$.")
UPPER_END = T(es="Ese es el extremo superior.", en="That is the upper end.")


def draw(seed: int) -> Problem:
    dice = random.Random(seed)
    n, sigma, root = dice.randint(6, 14), dice.choice([2, 3, 6]), dice.choice([4, 5, 10])
    w = dice.randint(8, 40) / 10
    sse, error, factor = sigma**2 * (n - 2), sigma / root, round(critical_t(n - 2), 2)
    t, low = w / error, w - factor * error
    given = rf"$w = {w:g}$, $\mathrm{{SSE}} = {sse}$, $S_{{xx}} = {root**2}$"
    steps = [
        rf"$$\hat\sigma = \sqrt{{{sse}/({n} - 2)}} = {sigma}$$",
        rf"$${sigma}/\sqrt{{{root**2}}} = {error:g}$$",
        rf"$$t = {w:g}/{error:g} \approx {t:.2f}$$",
        rf"$${w:g} - {factor:g} \cdot {error:g} \approx {low:z.2f}$$",
    ]
    reasons = [
        T(es="Estima el ruido.", en="Estimate the noise."),
        T(
            es="El error estándar es el ruido dividido por la dispersión de las $x$.",
            en="The standard error is the noise over the spread of the $x$.",
        ),
        T(es="Cuenta a cuántos errores estándar queda el cero.", en="Count the standard errors from zero."),
        T(es="Resta $t^*$ errores estándar.", en="Subtract $t^*$ standard errors."),
    ]
    return Problem(
        statement=T(
            es=f"Una recta ajustada a $n = {n}$ puntos da {given}. "
            f"Para el 95 %, $t^* = {factor:g}$. Responde con dos decimales.",
            en=f"A line fitted to $n = {n}$ points gives {given}. "
            f"For 95%, $t^* = {factor:g}$. Give two decimals.",
        ),
        answers=[
            Answer(
                "sigma",
                T(es=r"Ruido $\hat\sigma$", en=r"Noise $\hat\sigma$"),
                sigma,
                0.006,
                [Mistake(math.sqrt(sse / n), OVER_N), Mistake(sigma**2, NO_ROOT)],
            ),
            Answer(
                "error",
                T(es="Error estándar de $w$", en="Standard error of $w$"),
                error,
                0.006,
                [Mistake(sigma / root**2, SXX_ROOT), Mistake(error**2, NO_ROOT)],
            ),
            Answer("t", "$t$", t, 0.006, [Mistake(w / sigma, OVER_SIGMA)]),
            Answer(
                "low",
                T(es="Extremo inferior del intervalo", en="Lower end of the interval"),
                low,
                0.01,
                [Mistake(w - error, ONE_ERROR), Mistake(w + factor * error, UPPER_END)],
            ),
        ],
        solution=[f"{reason} {step}" for reason, step in zip(reasons, steps, strict=True)],
    )
