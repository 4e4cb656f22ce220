"""Lessons 3 to 5: what they quote, against their scikit-learn listings, and what they claim in words."""

import importlib

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss

from tests.book.support import listing_output, matrix, prose
from tests.support import ROOT


@pytest.fixture(autouse=True)
def in_the_content_folder(monkeypatch):
    monkeypatch.chdir(ROOT / "content")


def assert_quoted(site, names, expected):
    for name in names:
        text = prose(site, name)
        assert [value for value in expected if value not in text] == [], name


def test_ridge_quotes_its_listing_and_the_three_points(book_site, capsys):
    printed = listing_output("ridge.py", capsys)
    expected = [rf"\lambda={printed['λ']}", f"{float(printed['RMSE']):.2f}", "56.4", "+1}=1/3", "-1/3=4/3"]
    assert_quoted(book_site, ["ridge.html", "en/ridge.html"], expected)


def test_logistic_regression_quotes_its_listing_and_the_first_step(book_site, capsys):
    printed = listing_output("logistic_regression.py", capsys)
    weights = [float(w) for w in printed["w"].strip("[]").split()]
    accuracy = 100 * (1 - sum(map(int, printed["FP, FN"].split())) / 143)
    expected = [f"b={float(printed['b']):.2f}", f"{accuracy:.1f}%", f"{np.exp(weights[0]):.2f}"]
    expected += [f"{value:.3f}" for value in (*weights, float(printed["J"]))]
    expected += [matrix(r"-1/6\\-2/3"), "18/19"]
    assert_quoted(book_site, ["regresion-logistica.html", "en/logistic-regression.html"], expected)


def test_kernel_ridge_quotes_its_listing_and_the_two_points(book_site, capsys):
    errors = [f"{float(error):.2f}" for error in listing_output("kernel_ridge.py", capsys)["RMSE"].split()]
    expected = [*errors, matrix(r"-1/6\\2/3"), r"\alpha_2=7/2", "3w=7/2", r"\vv\T\K\vv=-1"]
    assert_quoted(book_site, ["kernel-ridge.html", "en/kernel-ridge.html"], expected)


def test_the_biopsies_are_the_published_ones():
    data, biopsies = load_breast_cancer(), importlib.import_module("studies.biopsies")
    assert np.array_equal(biopsies.X, data.data[:, :2])
    assert np.array_equal(biopsies.y, data.target_names[data.target] == "malignant")


def test_ridge_wins_back_most_of_what_the_products_lose_but_not_all():
    study = importlib.import_module("worked.ridge").study
    chosen = study.test[study.best]
    assert study.train[0] < study.simple_train
    assert study.simple_test < chosen < (study.simple_test + study.test[0]) / 2
    assert (np.diff(study.train) > 0).all()
    assert (np.diff(study.validation[: study.best + 1]) < 0).all()
    assert (np.diff(study.validation[study.best :]) > 0).all()


def test_the_cautious_threshold_misses_fewer_tumours_and_is_less_accurate():
    study = importlib.import_module("worked.logistic").study
    assert study.cautious_missed == 0 < study.missed
    assert study.baseline < study.cautious_accuracy < study.accuracy


def test_the_best_kernel_in_the_gaps_is_the_worst_in_the_future():
    study = importlib.import_module("worked.kernel_ridge").study
    assert study.gaussian.gaps_rmse < study.seasonal.gaps_rmse < study.linear.gaps_rmse
    assert study.seasonal.future_rmse < study.linear.future_rmse < study.gaussian.future_rmse / 2


def test_the_forecast_is_luckiest_at_the_last_cut_off():
    study = importlib.import_module("worked.kernel_ridge").study
    seasonal, linear = (np.array(study.earlier[kernel]) for kernel in ("seasonal", "linear"))
    assert study.seasonal.future_rmse < 0.9 < seasonal.min() < seasonal.max() < 2
    assert (seasonal < linear).all()


def test_ridge_beats_the_simple_model_only_if_the_products_are_not_centred():
    study = importlib.import_module("worked.ridge").study
    assert study.uncentred_test < study.simple_test < study.test[study.best]


def test_descent_reaches_the_biopsy_fit_only_on_standardised_columns():
    descent, data = (
        importlib.import_module("worked.logistic").descent,
        importlib.import_module("studies.biopsies"),
    )
    least = log_loss(data.y[~data.test], data.model.probability(data.X[~data.test]))
    assert descent.standardised == pytest.approx(least)
    assert descent.raw > 1.5 * least


def test_in_the_valley_a_weight_crosses_zero_and_grows_while_the_norm_falls():
    valley = importlib.import_module("widgets.valley")
    path = np.array([valley.minimum(np.array([1.98, 0.02]), ridge) for ridge in np.linspace(0, 2, 201)])
    assert (np.diff(np.linalg.norm(path, axis=1)) < 0).all()
    assert path[0, 1] < 0 < path[-1, 1] < path[:, 1].max()


@pytest.mark.parametrize("name", ["regresion-logistica.html", "en/logistic-regression.html"])
def test_the_training_cell_reaches_the_weights_of_the_first_figure(book_site, name):
    best = importlib.import_module("widgets.sigmoid").BEST
    page = BeautifulSoup((book_site / name).read_text(encoding="utf-8"), "html.parser")
    assert str(np.round([best.intercept, *best.coef], 2)) in page.select_one("[data-cell] [data-output]").text
