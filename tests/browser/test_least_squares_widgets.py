"""The first lesson's main widgets, worked by hand and checked against plain NumPy."""

import re
from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.widgets import WidgetOnPage, live
from tests.support import axe_violations, watched_page

LESSON = "minimos-cuadrados.html"
WIDGETS = ("least-squares", "likelihood", "calculator", "projection")
BELLS = np.arange(1, 8), np.array([1.2, 2.7, 2.5, 4.8, 4.8, 6.4, 6.6])
COLUMNS = np.array([(1, 2), (1, 0), (1, 1)])


def readouts(widget, *names):
    return [widget.readout(name) for name in names]


def close_to(values):
    return pytest.approx(list(values), rel=1e-9, abs=1e-9)


def check_line(widget, w, b):
    x, y = widget.points().T
    r = y - w * x - b
    least = np.sum((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2)
    expected = r @ r, least, np.sqrt(np.mean(r**2)), np.abs(r).mean(), 1 - r @ r / (len(y) * y.var())
    assert readouts(widget, "sse", "sse-min", "rmse", "mae", "r2") == close_to(expected)


def work_least_squares(widget):
    start = widget.points()
    check_line(widget, 0.4, 3)
    widget.slide("w", -0.5)
    widget.slide("b", 4.25)
    check_line(widget, -0.5, 4.25)
    expect(widget.root).to_contain_text("peor que dar a todas las casas el precio medio")

    area = widget.root.locator(".plot-area").bounding_box()
    widget.drag(2, 30, -60)
    moved = start[2] + (300 / area["width"], 600 / area["height"])
    assert widget.points()[2] == pytest.approx(moved, abs=0.05)
    check_line(widget, -0.5, 4.25)

    widget.click("outlier")
    assert len(widget.points()) == 9
    widget.click("solve")
    best = np.polyfit(*widget.points().T, 1)
    check_line(widget, *best)
    formulas = widget.root.locator(".formula annotation").all_text_contents()
    assert [formulas[1][-5:], formulas[3][-5:]] == [f"{value:.3f}" for value in best]

    widget.click("reset")
    assert (widget.points() == start).all()
    check_line(widget, 0.4, 3)


def work_likelihood(widget):
    def check(w, b, sigma):
        r = BELLS[1] - w * BELLS[0] - b
        heights = np.exp(-(r**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))
        assert readouts(widget, "sse", "log-l") == close_to([r @ r, np.log(heights).sum()])

    assert readouts(widget, "sse", "log-l") == pytest.approx([6.680, -10.752], abs=5e-4)
    for name, value in {"w": 1.1, "b": -0.5, "sigma": 1.5}.items():
        widget.slide(name, value)
    check(1.1, -0.5, 1.5)
    widget.click("solve")
    best = np.polyfit(*BELLS, 1)
    check(*best, 1.5)
    assert readouts(widget, "w-best", "b-best", "log-l-max") == close_to([*best, widget.readout("log-l")])
    widget.click("reset")
    check(0.5, 2, 0.7)


def work_calculator(widget):
    assert readouts(widget, "w0", "w1", "sse") == close_to([7 / 6, 1 / 2, 1 / 6])
    widget.click("add-row")
    widget.type("points", "4,5", 6)
    widget.type("points", "−1", 7)
    widget.click("remove-row", 1)
    x, y = np.array([0, 2, 4.5]), np.array([1, 2, -1])
    assert readouts(widget, "w1", "w0") == close_to(np.polyfit(x, y, 1))
    widget.click("reset")
    assert readouts(widget, "w0", "w1") == close_to([7 / 6, 1 / 2])


def work_projection(widget):
    def check():
        (y,) = widget.points()
        w, (squared,), *_ = np.linalg.lstsq(COLUMNS, y)
        assert readouts(widget, "w0", "w1", "distance") == close_to([*w, np.sqrt(squared)])
        assert [float(widget.field(f"y{i}").input_value()) for i in (1, 2, 3)] == pytest.approx(y, abs=0.006)
        return y

    start = check()
    widget.slide("y2", 1.25)
    slid = check()
    assert list(slid) == [start[0], 1.25, start[2]]
    widget.drag(0, 25, 40)
    assert check()[2] < slid[2]
    widget.click("edge-on")
    plane = widget.root.locator(".plot-drawing path.tint").get_attribute("d")
    corners = np.array(plane[1:-1].split(), dtype=float).reshape(4, 2)
    assert np.linalg.svd(corners - corners.mean(axis=0), compute_uv=False)[1] < 5
    widget.click("reset")
    assert (check() == start).all()


@pytest.fixture(scope="module")
def lesson(browser, book_site):
    with watched_page(browser) as page:
        page.goto((book_site / LESSON).as_uri())
        yield page


@pytest.mark.parametrize("place", ["file", "sub-path", "sandbox"])
def test_each_widget_agrees_with_numpy(place, request, book_site, serve):
    scope = request.getfixturevalue("lesson" if place == "file" else "page")
    address = serve(book_site.parent.parent) + quote(f"{book_site.parent.name}/site/{LESSON}")
    assert "%20" in address
    if place == "sub-path":
        scope.goto(address)
    elif place == "sandbox":
        scope.goto(serve(book_site) + "404.html")
        scope.set_content(
            f'<iframe sandbox="allow-scripts" src="{address}" width="1200" height="690"></iframe>'
        )
        scope = scope.frame_locator("iframe")
    for name, work in zip(
        WIDGETS, (work_least_squares, work_likelihood, work_calculator, work_projection), strict=True
    ):
        work(live(scope, name))


def test_the_squares_can_be_hidden(lesson):
    widget = live(lesson, "least-squares")
    squares = widget.root.locator(".plot-drawing path.tint")
    assert squares.get_attribute("d").count("z") == 8
    widget.check("squares", False)
    assert squares.count() == 0
    widget.click("reset")
    expect(widget.field("squares")).to_be_checked()


def test_the_calculator_shows_each_step(lesson):
    widget = live(lesson, "calculator")
    steps = [
        [[1, 0], [1, 1], [1, 2]], [[1], [2], [2]], [[3, 3], [3, 5]], [[5], [6]], [[5 / 6, -0.5], [-0.5, 0.5]],
        [[7 / 6], [1 / 2]], [[-1 / 6], [1 / 3], [-1 / 6]], [[0], [0]],
    ]  # fmt: skip
    for shown, exact in zip(widget.matrices(), steps, strict=True):
        assert shown == pytest.approx(np.array(exact), abs=6e-5)
    assert any(
        tex.endswith(r"3 \cdot 5 - 3^2 = 6") for tex in widget.root.locator("annotation").all_text_contents()
    )

    widget.type("ridge", "1")
    assert readouts(widget, "w0", "w1") == close_to([4 / 3, 1 / 3])
    assert widget.matrices()[2].tolist() == [[3, 3], [3, 6]]
    assert widget.matrices()[-1].ravel() == pytest.approx([0, 1 / 3], abs=6e-5)
    widget.click("reset")


def test_the_calculator_explains_what_has_no_single_answer(lesson):
    widget = live(lesson, "calculator")

    def says(text):
        expect(widget.root).to_contain_text(text)
        assert not re.search(r"\b(nan|inf)\b", widget.root.inner_text(), re.IGNORECASE)

    for cell in (0, 2, 4):
        widget.type("points", "0,1", cell)
    says("son iguales, así que nada fija la pendiente")
    widget.type("ridge", "2")
    expect(widget.root).not_to_contain_text("singular")
    assert readouts(widget, "w0", "w1") == close_to([5 / 3, 0])

    widget.click("reset")
    widget.type("points", "", 5)
    says("Fila 3 omitida: y está en blanco.")
    assert readouts(widget, "w0", "w1", "sse") == close_to([1, 1, 0])
    widget.type("points", "dos", 3)
    says("Por un solo punto pasan infinitas rectas")
    widget.type("ridge", "")
    says("El campo está en blanco; se usa 0.")
    lesson.evaluate("scrollTo(0, 0)")
    assert axe_violations(lesson) == []
    widget.type("points", "1e300", 0)
    says("No hay ningún punto completo")
    widget.click("reset")


def test_the_lesson_is_whole_without_javascript(new_page, book_site):
    page = new_page(java_script_enabled=False, viewport={"width": 320, "height": 640})
    page.goto((book_site / LESSON).as_uri())
    assert page.locator("tiza-math, .math-error").count() == 0
    for name in WIDGETS:
        root = page.locator(f"[data-widget={name}][data-state=static]")
        for selector in (".plot-drawing", "[data-readout]", ".katex"):
            assert 0 < root.locator(selector).count() == root.locator(f"{selector}:visible").count()
    assert 6 <= page.locator(".derivation-step").count() == page.locator(".derivation-step:visible").count()
    check_line(WidgetOnPage(page.locator("[data-widget=least-squares]")), 0.4, 3)
    assert page.locator(".plot-ticks-y > span").first.bounding_box()["height"] >= 14
