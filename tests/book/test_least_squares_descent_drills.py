"""The drills of lessons 1 and 2, solved in exact arithmetic from the statement that the reader sees."""

import re
from fractions import Fraction

import pytest

from tests.book.support import answers_of, hints_for, points_in
from tiza.kit.text import set_language
from widgets import descent_step, line_fit

SEEDS = range(60)


@pytest.fixture(params=["es", "en"], autouse=True)
def edition(request):
    set_language(request.param)
    yield
    set_language("en")


def test_line_fit():
    statements = set()
    for seed in SEEDS:
        problem = line_fit.draw(seed)
        points = points_in(problem)
        pairs = [(x - u, y - v) for x, y in points for u, v in points]
        slope = sum(dx * dy for dx, dy in pairs) / sum(dx * dx for dx, _ in pairs)
        intercept = sum(y - slope * x for x, y in points) / 4
        r = [y - slope * x - intercept for x, y in points]
        exact = {"slope": slope, "intercept": intercept, "residual": r[-1], "sse": sum(e * e for e in r)}

        assert answers_of(problem) == pytest.approx(exact)
        assert all((10 * value).denominator == 1 for value in exact.values())
        assert problem.solution[-1].endswith(f"= {float(exact['sse']):g}$$")
        assert "sign is reversed" in hints_for(problem, "residual", -r[-1])
        assert "leaves out the intercept" in hints_for(problem, "residual", r[-1] + intercept)
        assert "That is the MSE" in hints_for(problem, "sse", exact["sse"] / 4)
        statements.add(str(problem.statement))
    assert len(statements) > 50


def test_descent_step():
    statements = set()
    for seed in SEEDS:
        problem = descent_step.draw(seed)
        points = points_in(problem)
        w, b, rate = map(Fraction, re.findall(r"= ([\d.]+)\$", str(problem.statement)))

        def loss(w, b, points=points):
            return sum((y - w * x - b) ** 2 for x, y in points) / len(points)

        # Central differences are exact on a quadratic.
        dw, db = (loss(w + 1, b) - loss(w - 1, b)) / 2, (loss(w, b + 1) - loss(w, b - 1)) / 2
        exact = {"dw": dw, "db": db, "w": w - rate * dw, "b": b - rate * db}

        assert answers_of(problem) == pytest.approx(exact)
        assert all((100 * value).denominator == 1 for value in exact.values())
        assert loss(exact["w"], exact["b"]) < loss(w, b)
        assert problem.solution[-1].endswith(f"= {float(exact['b']):g}$$")
        assert "uphill" in hints_for(problem, "w", w + rate * dw)
        assert "The 2" in hints_for(problem, "dw", dw / 2)
        late = (loss(exact["w"], b + 1) - loss(exact["w"], b - 1)) / 2
        assert "with the new $w$" in hints_for(problem, "b", b - rate * late)
        assert abs(b - rate * late - exact["b"]) > 2 * problem.answers[-1].tolerance
        statements.add(str(problem.statement))
    assert len(statements) > 50
