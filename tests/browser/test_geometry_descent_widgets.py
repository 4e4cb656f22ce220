"""Every control of six widgets of lessons 1 and 2, with their readouts checked by a separate route."""

import itertools

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from studies.taxi_rides import DISTANCE, FARE
from tests.browser.widgets import live
from tests.support import watched_page
from widgets.bowl import CENTRE, NOISE, OFFSETS
from widgets.leverage import GROUP
from widgets.plane import FEATURES, PRICE


@pytest.fixture(scope="module")
def lesson(browser, book_site):
    """Opens a lesson, unless the one page that these tests share already shows it."""
    with watched_page(browser) as page:

        def show(name):
            address = (book_site / name).as_uri()
            if page.url != address:
                page.goto(address)
            return page

        yield show


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def assert_turns(widget):
    before = widget.root.locator("[data-camera]").inner_html()
    widget.turn(60, 20)
    assert widget.root.locator("[data-camera]").inner_html() != before


def test_plane(lesson):
    plane = live(lesson("minimos-cuadrados.html"), "plane")
    start = plane.readout("sse")
    for b, w1, w2 in [(2, 0.5, -0.3), (0, -1.5, -1.5), (8, 1.5, 1.5)]:
        plane.slide("b", b)
        plane.slide("w1", w1)
        plane.slide("w2", w2)
        assert plane.readout("sse") == pytest.approx(((PRICE - FEATURES @ (w1, w2) - b) ** 2).sum())

    plane.click("solve")
    least = np.linalg.lstsq(with_ones(FEATURES), PRICE)[1][0]
    assert [plane.readout("sse"), plane.readout("sse-min")] == pytest.approx([least, least])
    assert_turns(plane)
    plane.click("reset")
    assert plane.readout("sse") == pytest.approx(start)


def test_bowl(lesson):
    bowl = live(lesson("minimos-cuadrados.html"), "bowl")
    for spread in (1, 0.4, 0):
        bowl.slide("spread", spread)
        x = CENTRE + spread * OFFSETS
        y = x + 2 + NOISE
        fitted = with_ones(x) @ np.linalg.lstsq(with_ones(x), y)[0]
        assert bowl.readout("sse-min") == pytest.approx(((y - fitted) ** 2).sum())
        assert bowl.readout("sse-tilted") == pytest.approx(((y - y.mean() + 0.4 * (x - x.mean())) ** 2).sum())
        assert ("Un canal" in bowl.root.inner_text()) == (spread == 0)
    assert_turns(bowl)


def test_diabetes(lesson):
    widget = live(lesson("minimos-cuadrados.html"), "diabetes")
    data = load_diabetes()
    X_train, X_test, y_train, y_test = train_test_split(data.data, data.target, random_state=0)

    widget.click("use-none")
    assert widget.readout("rmse") == pytest.approx(np.sqrt(np.mean((y_test - y_train.mean()) ** 2)))
    for count, name in enumerate(data.feature_names, 1):
        widget.choose("features", name)
        model = LinearRegression().fit(X_train[:, :count], y_train)
        assert widget.readout("r2") == pytest.approx(model.score(X_test[:, :count], y_test))

    widget.choose("features", "age", on=False)
    without_age = LinearRegression().fit(X_train[:, 1:], y_train)
    assert widget.readout("intercept") == pytest.approx(without_age.intercept_)
    widget.click("use-all")
    assert widget.readout("rmse") == pytest.approx(56.3929, abs=5e-5)


def least_absolute_error(x, y, slopes):
    """For each slope, the best intercept is the median of what is left."""
    return min(np.abs(y - w * x - np.median(y - w * x)).sum() for w in slopes)


def test_leverage(lesson):
    widget = live(lesson("minimos-cuadrados.html"), "leverage")
    start = widget.points()
    visited = set()
    for move in [(0, -120), (-190, 40), (500, 300)]:
        widget.drag(0, *move)
        x, y = np.vstack([GROUP, widget.points()]).T
        X = with_ones(x)
        assert widget.readout("leverage") == pytest.approx((X @ np.linalg.pinv(X))[-1, -1])
        assert widget.readout("w-squared") == pytest.approx(np.polyfit(x, y, 1)[0])
        pairs = itertools.combinations(zip(x, y, strict=True), 2)
        least = least_absolute_error(x, y, [(v - b) / (u - a) for (a, b), (u, v) in pairs if a != u])
        assert least_absolute_error(x, y, [widget.readout("w-absolute")]) == pytest.approx(least)
        visited.add((x[-1], y[-1]))
    assert len(visited) == 3
    assert widget.readout("w-absolute") < 0, "the lesson says that this line gives way too, far enough out"
    widget.click("reset")
    assert widget.points() == pytest.approx(start)


def test_three_lines(lesson):
    widget = live(lesson("en/gradient-descent.html"), "three-lines")
    assert np.isnan(widget.readout("mse-a"))
    for name, line in {"A": (2, 2.5), "B": (0.8, 4.6), "C": (1.4, 3.4)}.items():
        widget.choose("pick", name)
        error = np.mean((FARE - np.polyval(line, DISTANCE)) ** 2)
        assert widget.readout(f"mse-{name.lower()}") == pytest.approx(error)
        assert ("is the best of the three" in widget.root.inner_text()) == (name == "C")


def assert_descended(widget, x, rate, steps):
    """Each step multiplies the offset from the optimum by I − α·Hessian."""
    X = with_ones(x)
    best = np.linalg.lstsq(X, FARE)[0]
    shrink = np.linalg.matrix_power(np.eye(2) - rate * 2 / len(x) * X.T @ X, steps)
    b, w = best + shrink @ (widget.points()[0, ::-1] - best)
    shown = [widget.readout(name) for name in ("w", "b", "mse")]
    assert shown == pytest.approx([w, b, np.mean((FARE - w * x - b) ** 2)])


def test_gradient_descent(lesson):
    widget = live(lesson("en/gradient-descent.html"), "gradient-descent")
    first = widget.readout("mse")
    widget.slide("rate", 0.01)
    widget.slide("iterations", 60)
    assert_descended(widget, DISTANCE, 0.01, 60)
    start = widget.points()
    widget.drag(0, 150, 90)
    assert (widget.points() != start).all()
    assert_descended(widget, DISTANCE, 0.01, 60)

    widget.click("rewind")
    widget.click("step")
    assert_descended(widget, DISTANCE, 0.01, 1)
    widget.slide("step", 7)
    widget.click("play")
    expect(widget.field("step")).not_to_have_value("7")
    widget.click("play")
    assert_descended(widget, DISTANCE, 0.01, int(widget.field("step").input_value()))

    widget.slide("step", 60)
    widget.slide("rate", 1)
    expect(widget.root).to_contain_text("Divergence")
    assert first < widget.readout("mse") < np.inf

    widget.check("standardize")
    assert widget.readout("rate-limit") == pytest.approx(1)
    expect(widget.root).to_contain_text("At the limit")
    widget.slide("rate", 0.5)
    assert_descended(widget, (DISTANCE - DISTANCE.mean()) / DISTANCE.std(), 0.501, 60)
    expect(widget.root).to_contain_text("From iteration 1 on")

    widget.choose("picture", "surface")
    assert_turns(widget)
    widget.click("reset")
    assert widget.readout("mse") == pytest.approx(first)
