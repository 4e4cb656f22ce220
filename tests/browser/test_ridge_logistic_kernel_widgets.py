"""Every control of the widgets of lessons 3 to 5, with their readouts checked against scikit-learn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_breast_cancer
from sklearn.gaussian_process.kernels import RBF, DotProduct, ExpSineSquared
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from studies.wave import RIDGES, TEST_X, TEST_Y, TRAIN_X, train_y
from tests.browser.widgets import live
from tests.support import ROOT, watched_page
from widgets import lift
from widgets.sigmoid import HOURS, PASSED

TRAIN, TEST = TRAIN_X[:, None], TEST_X[:, None]


@pytest.fixture(scope="module")
def widget(browser, book_site):
    """Finds a widget, and loads its lesson only if it is not the one that is open."""
    with watched_page(browser) as page:

        def find(lesson, name):
            address = (book_site / lesson).as_uri()
            if not page.url.startswith(address):
                page.goto(address)
            return live(page, name)

        yield find


def readouts(w, *names):
    return [w.readout(name) for name in names]


def polynomial(degree, ridge=1.0):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(powers, StandardScaler(), Ridge(ridge, solver="svd"))


def logistic(X, y, ridge=0):
    return LogisticRegression(
        C=1 / (2 * ridge) if ridge else np.inf, solver="newton-cholesky", tol=1e-10
    ).fit(X, y)


def test_ridge(widget):
    w = widget("ridge.html", "ridge")

    def agrees(degree, ridge, sample):
        y = train_y(sample)
        model = polynomial(degree, ridge).fit(TRAIN, y)
        expected = [
            rmse(y, model.predict(TRAIN)),
            rmse(TEST_Y, model.predict(TEST)),
            np.linalg.norm(model[-1].coef_),
        ]
        assert readouts(w, "train-rmse", "test-rmse", "norm") == pytest.approx(expected, rel=1e-5)

    agrees(15, 1e-8, 0)
    overfitted = w.readout("test-rmse")
    w.click("choose")
    assert w.readout("test-rmse") < overfitted
    w.slide("ridge", 1000)
    agrees(15, 1000, 0)
    w.slide("degree", 1)
    agrees(1, 1000, 0)
    w.slide("degree", 7)
    w.click("resample")
    w.click("choose")
    folds = PredefinedSplit(np.arange(len(TRAIN)) % 5)
    search = GridSearchCV(polynomial(7), {"ridge__alpha": RIDGES}, cv=folds, scoring="neg_mean_squared_error")
    agrees(7, search.fit(TRAIN, train_y(1)).best_params_["ridge__alpha"], 1)
    w.click("reset")
    agrees(15, 1e-8, 0)


@pytest.mark.parametrize("ridge", [1e-8, 1000])
def test_bias_and_variance_match_a_simulation(widget, ridge):
    w = widget("ridge.html", "bias-variance")
    w.slide("ridge", ridge)
    grid = np.linspace(-1, 1, 61)[:, None]
    noise = np.random.default_rng(0).normal(0, 0.3, (len(TRAIN), 10_000))
    samples = np.sin(np.pi * TRAIN) + np.hstack([noise, -noise])
    fits = polynomial(15, ridge).fit(TRAIN, samples).predict(grid)
    errors = fits - np.sin(np.pi * grid)
    expected = [np.mean(errors.mean(axis=1) ** 2), fits.var(axis=1).mean(), np.mean(errors**2) + 0.09]
    assert readouts(w, "bias2", "variance", "total") == pytest.approx(expected, rel=0.05)


def test_valley(widget):
    w = widget("ridge.html", "valley")
    for rho, ridge in [(0.5, 2), (0, 0), (0.99, 0.3), (1, 0.01)]:
        w.slide("correlation", rho)
        w.slide("ridge", ridge)
        a, b = np.sqrt((1 + rho) / 2), np.sqrt((1 - rho) / 2)
        X = np.array([[a, a], [b, -b]])
        expected = Ridge(ridge, fit_intercept=False).fit(X, X @ [1, 1] + [0.1, 0.5]).coef_
        assert readouts(w, "w1", "w2", "eigenvalue") == pytest.approx([*expected, 1 - rho + ridge])
    w.slide("ridge", 0)
    expect(w.root).to_contain_text("una recta de mínimos")


def test_sigmoid(widget):
    w = widget("en/logistic-regression.html", "sigmoid")
    start = w.readout("log-loss")
    for weight, bias in [(-1, -12), (1.5, 4)]:
        w.slide("w", weight)
        w.slide("b", bias)
        p = 1 / (1 + np.exp(-weight * HOURS - bias))
        expected = [log_loss(PASSED, p), np.mean((p - PASSED) * HOURS), np.mean(p - PASSED)]
        assert readouts(w, "log-loss", "dw", "db") == pytest.approx(expected)
    w.click("solve")
    least = log_loss(PASSED, logistic(HOURS[:, None], PASSED).predict_proba(HOURS[:, None]))
    assert readouts(w, "log-loss", "log-loss-min", "dw", "db") == pytest.approx(
        [least, least, 0, 0], abs=1e-7
    )
    w.check("line", True)
    assert w.readout("line-at-10") == pytest.approx(np.polyval(np.polyfit(HOURS, PASSED, 1), 10))
    assert w.readout("line-at-10") > 1
    w.click("reset")
    assert w.readout("log-loss") == pytest.approx(start)


def test_biopsies(widget):
    w = widget("en/logistic-regression.html", "biopsies")
    data = load_breast_cancer()
    X, y, test = data.data[:, :2], 1 - data.target, np.arange(569) % 4 == 0
    p = logistic(X[~test], y[~test]).predict_proba(X[test])[:, 1]
    for threshold in (0.01, 0.2, 0.5, 0.99):
        w.slide("threshold", threshold)
        (benign, alarms), (missed, found) = confusion_matrix(y[test], p >= threshold)
        expected = [alarms, missed, 100 * (benign + found) / len(p)]
        assert readouts(w, "alarms", "missed", "accuracy") == pytest.approx(expected)


def test_logistic(widget):
    w = widget("en/logistic-regression.html", "logistic")
    start, y = w.points(), np.repeat([0, 1], 6)

    def agrees(threshold, ridge):
        model = logistic(w.points(), y, ridge)
        p = model.predict_proba(w.points())[:, 1]
        (_, false_positives), (false_negatives, _) = confusion_matrix(y, p >= threshold)
        expected = [log_loss(y, p), np.linalg.norm(model.coef_), false_positives, false_negatives]
        shown = readouts(w, "log-loss", "norm", "false-positives", "false-negatives")
        assert shown == pytest.approx(expected, rel=1e-4)

    w.drag(0, 60, -40)
    w.drag(11, -80, 50)
    assert np.flatnonzero((w.points() != start).any(axis=1)).tolist() == [0, 11]
    for threshold in (0.05, 0.95):
        w.slide("threshold", threshold)
        agrees(threshold, 0)
    w.click("separate")
    expect(w.root).to_contain_text("no weights are best")
    w.slide("ridge", 5)
    agrees(0.95, 5)
    w.click("reset")
    assert np.array_equal(w.points(), start)
    agrees(0.5, 0)


def test_kernel_ridge(widget):
    w = widget("kernel-ridge.html", "kernel-ridge")
    start = w.points()

    def agrees(**options):
        X, y = w.points()[:, :1], w.points()[:, 1]
        model = KernelRidge(**options).fit(X, y)
        expected = [rmse(y, model.predict(X)), abs(model.dual_coef_).max(), model.predict([[4]])[0]]
        assert readouts(w, "rmse", "alpha-max", "far") == pytest.approx(expected, rel=1e-4, abs=1e-8)

    w.drag(2, 10, -40)
    assert w.points()[2, 1] > start[2, 1]
    for width, ridge in [(0.1, 100), (5, 0.001)]:
        w.slide("width", width)
        w.slide("ridge", ridge)
        agrees(kernel="rbf", gamma=1 / (2 * width**2), alpha=ridge)
    expect(w.root).to_contain_text("se salen del dibujo")
    w.choose("kernel", "polynomial")
    w.slide("degree", 6)
    agrees(kernel="poly", degree=6, gamma=1, coef0=1, alpha=0.001)
    w.choose("kernel", "linear")
    agrees(kernel="linear", alpha=0.001)
    expect(w.root).to_contain_text("su suma")
    w.check("terms", False)
    expect(w.root.get_by_text("su suma", exact=True)).to_have_count(0)
    w.click("reset")
    assert np.array_equal(w.points(), start)
    agrees(kernel="rbf", gamma=2, alpha=0.1)


def test_co2(widget):
    w = widget("kernel-ridge.html", "co2")
    year, month, y = np.loadtxt(ROOT / "content/data/co2.csv", delimiter=",", skiprows=1).T
    future = year >= 2000
    gaps = ~future & (np.arange(len(y)) % 5 == 2)
    train = ~future & ~gaps
    t = (year + month / 12)[:, None]
    t, y = t - t[train].mean(), y - y[train].mean()
    line = DotProduct(sigma_0=0)
    for name, kernel in {
        "linear": line,
        "seasonal": line + ExpSineSquared(1, 1),
        "gaussian": RBF(0.2),
    }.items():
        w.choose("kernel", name)
        predicted = (
            KernelRidge(0.01, kernel="precomputed")
            .fit(kernel(t[train]), y[train])
            .predict(kernel(t, t[train]))
        )
        expected = [rmse(y[rows], predicted[rows]) for rows in (gaps, future)]
        assert readouts(w, "gaps-rmse", "future-rmse") == pytest.approx(expected, rel=1e-5)


def test_lift(widget):
    w = widget("kernel-ridge.html", "lift")
    for square, degree in [(False, 1), (True, 2)]:
        w.check("square", square)
        coef = np.polyfit(lift.X, lift.Y, degree)
        expected = [coef[0] if square else 0, rmse(lift.Y, np.polyval(coef, lift.X))]
        assert readouts(w, "w2", "rmse") == pytest.approx(expected)
    before = w.root.locator("[data-camera]").inner_html()
    w.turn(60, 10)
    assert w.root.locator("[data-camera]").inner_html() != before
    assert readouts(w, "w2", "rmse") == pytest.approx(expected)
