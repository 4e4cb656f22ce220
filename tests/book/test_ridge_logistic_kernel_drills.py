"""The drills of lessons 3 to 5, solved independently from the statement that the reader sees."""

import math
import re
from fractions import Fraction

import pytest

from tests.book.support import answers_of, hints_for, points_in
from widgets import kernel_pair, logistic_example, ridge_slope

SEEDS = range(200)


def given(problem, symbol):
    return Fraction(re.search(rf"\${re.escape(symbol)} = (-?[\d.]+)\$", str(problem.statement))[1])


def solve_pair(a, b, d, first, second):
    """Cramer's rule for [[a, b], [b, d]]."""
    determinant = a * d - b * b
    return (first * d - b * second) / determinant, (a * second - b * first) / determinant


def accepts(problem, **typed):
    return all(abs(round(typed[a.name], 2) - a.value) <= a.tolerance for a in problem.answers)


def test_ridge_slope():
    for seed in SEEDS:
        problem = ridge_slope.draw(seed)
        x, y = zip(*points_in(problem), strict=True)
        lam = given(problem, r"\lambda")
        xx, xy = sum(u * u for u in x), sum(u * v for u, v in zip(x, y, strict=True))
        b, w = solve_pair(3, sum(x), xx + lam, sum(y), xy)
        plain_b, plain_w = solve_pair(3, sum(x), xx, sum(y), xy)

        assert answers_of(problem) == pytest.approx({"w": w, "b": b})
        assert accepts(problem, w=w, b=(sum(y) - round(w, 2) * sum(x)) / 3)
        assert "least-squares slope" in hints_for(problem, "w", plain_w)
        assert "Subtract the means" in hints_for(problem, "w", xy / (xx + lam))
        assert "Use the ridge slope" in hints_for(problem, "b", plain_b)


def test_logistic_example():
    for seed in SEEDS:
        problem = logistic_example.draw(seed)
        w, b, x, y = (float(given(problem, symbol)) for symbol in "wbxy")

        def loss_at(w, b=b, x=x, y=y):
            return math.log1p(math.exp((1 - 2 * y) * (w * x + b)))

        p = (1 + math.tanh((w * x + b) / 2)) / 2
        loss, gradient = loss_at(w), (loss_at(w + 1e-6) - loss_at(w - 1e-6)) / 2e-6
        rough = round(p, 2)

        assert answers_of(problem) == pytest.approx({"p": p, "loss": loss, "gradient": gradient})
        assert accepts(problem, p=p, loss=-math.log(rough if y else 1 - rough), gradient=(rough - y) * x)
        assert "class 0" in hints_for(problem, "p", 1 - p)
        assert "natural logarithm" in hints_for(problem, "loss", loss / math.log(10))
        assert "Check the sign" in hints_for(problem, "gradient", -gradient)


def test_kernel_pair():
    for seed in SEEDS:
        problem = kernel_pair.draw(seed)
        (x1, y1), (x2, y2) = points_in(problem)
        lam = given(problem, r"\lambda")
        new = int(re.search(r"x = (-?\d)", str(problem.answers[-1].label))[1])
        k11, k12, k22, k1, k2 = ((1 + s) ** 2 for s in (x1 * x1, x1 * x2, x2 * x2, new * x1, new * x2))
        a1, a2 = solve_pair(k11 + lam, k12, k22 + lam, y1, y2)

        assert answers_of(problem) == pytest.approx(
            {"alpha1": a1, "alpha2": a2, "prediction": k1 * a1 + k2 * a2}
        )
        assert accepts(problem, alpha1=a1, alpha2=a2, prediction=k1 * round(a1, 2) + k2 * round(a2, 2))
        assert "have not added" in hints_for(problem, "alpha1", solve_pair(k11, k12, k22, y1, y2)[0])
        assert "not by $y_i$" in hints_for(problem, "prediction", k1 * y1 + k2 * y2)


@pytest.mark.parametrize("drill", [ridge_slope, logistic_example, kernel_pair])
def test_both_editions_set_the_same_numbers_and_draws_vary(drill):
    statements = [drill.draw(seed).statement.versions for seed in SEEDS]
    for versions in statements:
        assert re.findall(r"\$[^$]+\$", versions["es"]) == re.findall(r"\$[^$]+\$", versions["en"])
    assert len({versions["es"] for versions in statements}) > 100
