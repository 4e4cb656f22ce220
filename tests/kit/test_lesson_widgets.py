"""The first lesson's widgets where their data are degenerate."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tiza.handlers.widget import answer


def drawn(name, language="en", **options):
    options = {key: json.dumps(value) for key, value in options.items()}
    return answer({"name": name, "id": name, "language": language, "options": options}, print)


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("least-squares", {"points": [[1, 5], [2, 5], [7, 5]]}, "R²: —"),
        ("least-squares", {"points": [[3, 1], [3, 5]]}, "the data say nothing about the slope"),
        ("calculator", {"points": [[1e-200, 1], [2e-200, 2]]}, "too small to compute the inverse"),
        ("projection", {"tip": [3, 1, 2]}, "no residual is left"),
        ("projection", {"tip": [0, 0, 0]}, "no residual is left"),
    ],
)
def test_a_degenerate_case_is_explained(name, options, said):
    assert said in drawn(name, **options)["spoken"]


entries = st.floats(-1e12, 1e12)


@settings(max_examples=80)
@given(st.lists(st.tuples(entries, entries), max_size=3), st.floats(0, 1e12))
def test_the_calculator_shows_only_finite_numbers(points, ridge):
    html = drawn("calculator", "es", points=points, ridge=ridge)["html"]
    assert not re.search(r"\b(nan|inf)\b|∞|infty|<mn>—", html, re.IGNORECASE)
