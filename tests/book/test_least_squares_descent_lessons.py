"""Lessons 1 and 2: what their pages quote, their listings, and the claims that their prose makes in words."""

import numpy as np
import pytest
from bs4 import BeautifulSoup

from studies.taxi_rides import DISTANCE, FARE
from tests.book.support import listing_output, matrix, prose
from widgets.three_lines import LINES

LEAST_SQUARES = ["minimos-cuadrados.html", "en/least-squares.html"]
DESCENT = ["descenso-de-gradiente.html", "en/gradient-descent.html"]


@pytest.mark.parametrize("name", LEAST_SQUARES)
def test_lesson_1_quotes_the_reference_values(book_site, name):
    text = prose(book_site, name)
    three_points = [
        r"\X\T\X=" + matrix(r"3&3\\3&5"),
        r"\X\T\y=" + matrix(r"5\\6"),
        r"\frac{1}{6}" + matrix(r"5&-3\\-3&3"),
        "w_0=7/6",
        "w_1=1/2",
        "=" + matrix(r"-1/6\\1/3\\-1/6"),
        "=" + matrix(r"0\\0"),
        r"\mathrm{SSE}=1/6",
        r"(5/6,\1/3,\5/6)",
    ]
    ridge = ["w_0=4/3", "w_1=1/3"]
    diabetes = ["442", "111", "56.4", "0.36", "56.3929", "0.35941", "153.068"]
    weights = ["s5(+703.2)", "bmi(+593.4)", "s1(-560.2)"]
    expected = [*three_points, *ridge, "=-10.752", *diabetes, *weights]
    assert [value for value in expected if value not in text] == []


@pytest.mark.parametrize("name", DESCENT)
def test_lesson_2_quotes_the_reference_values(book_site, name):
    text = prose(book_site, name)
    expected = ["(-4)=0.4", "(-10/3)=1/3", r"\frac{3}{4+\sqrt{10}}\approx0.4189", "56.39"]
    assert [value for value in expected if value not in text] == []


@pytest.mark.parametrize("name", DESCENT)
def test_the_cells_of_lesson_2_fit_the_rides_of_its_figures(book_site, name):
    w, b = np.polyfit(DISTANCE, FARE, 1)
    page = BeautifulSoup((book_site / name).read_text(encoding="utf-8"), "html.parser")
    descent, exact, _ = (output.text for output in page.select("[data-cell] [data-output]"))
    assert f"500  w={w:.4g}  b={b:.4g}" in descent
    assert f"[{b:.3f} {w:.3f}]" in exact


def test_the_scikit_learn_listing_prints_what_lesson_1_says(capsys):
    printed = listing_output("least_squares.py", capsys)
    assert float(printed["RMSE"]) == pytest.approx(56.3929, abs=5e-5)
    assert float(printed["R²"]) == pytest.approx(0.35941, abs=5e-6)
    assert float(printed["b"]) == pytest.approx(153.068, abs=5e-4)


def test_the_stochastic_listing_comes_within_a_point_of_the_exact_error(capsys):
    assert float(listing_output("gradient_descent.py", capsys)["RMSE"]) == pytest.approx(56.3929, abs=1)


def test_each_of_the_three_lines_has_the_merit_that_its_friend_claims():
    a, b, c = (FARE - np.polyval(LINES[name], DISTANCE) for name in "ABC")
    assert np.isclose(a, 0).sum() == 3
    assert b.sum() == pytest.approx(0)
    assert not np.isclose(c, 0).any()
    assert c @ c < min(a @ a, b @ b)
    assert abs(c).max() < min(abs(a).max(), abs(b).max())


def test_the_table_of_learning_rates_describes_what_happens():
    X = np.column_stack([np.ones(8), DISTANCE])
    steepest = np.linalg.svd(X, compute_uv=False)[0] ** 2 / 4
    assert 0.002 < 0.05 < 1 / steepest < 0.13 < 2 / steepest < 0.15
