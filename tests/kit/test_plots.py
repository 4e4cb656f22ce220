"""Plots, read back from their HTML and SVG."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit.drawings import page, shapes
from tiza import kit
from tiza.kit import Axis, Bars, Contours, Curve, Dots, Label, Line, Plot, Plot3D, Region, Squares, Surface
from tiza.kit.layout import output_html


def area(corners):
    x, y = corners.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def ticks(plot, side):
    return [tick.text for tick in page(plot).select(f".plot-ticks-{side} > span")]


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(0, 10), "0 2 4 6 8 10"),
        (Axis(-0.3, 0.3), "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"),
        (Axis(1998, 2024), "2000 2005 2010 2015 2020"),
        (Axis(0, 2, integer=True), "0 1 2"),
        (Axis(0, 3e9), "0 5×10⁸ 1×10⁹ 1.5×10⁹ 2×10⁹ 2.5×10⁹ 3×10⁹"),
        (Axis(0.01, 100, log=True), "0.01 0.1 1 10 100"),
        (Axis(1, 20, log=True), "1 2 5 10 20"),
        (Axis(1e-8, 1e4, log=True), "10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 1 10² 10⁴"),
        (Axis(0, 1, ticks={0: "no", 1: "sí", 2: "off"}), "no sí"),
    ],
)
def test_ticks_are_round_numbers(axis, labels):
    assert ticks(Plot(x=axis), "x") == labels.split()


@given(
    st.lists(st.floats(allow_nan=False, min_value=-1e250, max_value=1e250), min_size=1, max_size=4),
    st.booleans(),
)
def test_a_fitted_axis_holds_its_data_and_has_distinct_ticks(values, log):
    plot = Plot(Dots(values, 0), x=Axis(log=log))
    dots = np.array(shapes(plot, ".dots:not(.blank)")).reshape(-1, 2)
    assert len(dots) == sum(value > 0 or not log for value in values)
    assert ((dots >= 0) & (dots <= 1)).all()
    labels = ticks(plot, "x")
    assert 2 <= len(set(labels)) == len(labels) <= 12


@settings(max_examples=60)
@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=4), st.booleans(), st.booleans())
def test_no_number_breaks_a_figure(rows, log, fixed):
    x, y = np.array(rows).reshape(-1, 2).T
    first = rows[0] if rows else (np.nan, np.inf)
    space = np.column_stack([x, y, x])
    with np.errstate(all="ignore"):
        flat = Plot(
            [
                Dots(x, y),
                Line(x, y),
                kit.Segments(x, y, y, x),
                kit.Rule(y=y),
                kit.Arrow((0, 0), rows),
                Squares(x, y, 0),
            ],
            [Bars(x, y), kit.Area(x, y), kit.Polygon(x, y), kit.Rects(x, y, 1, 1), Label(*first, "a")],
            [
                Curve(lambda t: first[0] / t),
                Contours(lambda a, b: a * first[1] / b, samples=5),
                Region(np.subtract, samples=5),
            ],
            x=(-1, 1) if fixed else None,
            y=Axis(log=log),
        )
        solid = Plot3D(
            [kit.Dots3D(space), kit.Line3D(space), kit.Polygon3D(space), kit.Arrow3D((0, 0, 0), space)],
            [
                Surface(lambda a, b: a * first[0] / b, samples=4),
                kit.RightAngle3D((0, 0, 0), (*first, 0), (0, 0, 0)),
            ],
            z=(-1, 1) if fixed else None,
        )
    for plot in (flat, solid):
        assert not re.search(r"\bnan|\binf", output_html(plot) + plot.svg(), re.IGNORECASE)
        assert all(np.abs(corners).max() < 100 for corners in shapes(plot, "path.stroke"))


def test_nan_leaves_a_gap_and_a_far_point_keeps_its_direction():
    broken = Plot(Line([0, 1, 2, 3, 4], [0, 1, np.nan, 3, 4]), x=(0, 4), y=(0, 4))
    assert np.allclose(shapes(broken, ".stroke"), [[(0, 0), (0.25, 0.25)], [(0.75, 0.75), (1, 1)]], atol=1e-3)
    ((start, end),) = shapes(Plot(Line([0, 2e200], [0, 1e200]), x=(0, 1), y=(0, 1)), ".stroke")
    assert np.allclose([start, end], [(0, 0), (2, 1)], atol=1e-3)


def test_squares_are_square_on_the_screen():
    (square,) = shapes(Plot(Squares(5, 30, 10), x=(0, 10), y=(0, 100), aspect=2), ".tint")
    assert np.allclose([square.min(axis=0), square.max(axis=0)], [(0.4, 0.1), (0.5, 0.3)], atol=1e-3)


def test_named_bars_label_their_axis_and_stand_on_zero():
    plot = Plot(Bars(["a", "b"], [1, 2]))
    short, tall = shapes(plot, ".solid")
    assert ticks(plot, "x") == ["a", "b"]
    assert short[:, 1].min() == 0
    assert tall[:, 1].max() == pytest.approx(2 * short[:, 1].max(), abs=1e-3)


def test_contours_and_regions_follow_their_function():
    bowl = Plot(Contours(lambda x, y: x**2 + y**2, levels=[0.25, 0.64]), x=(-1, 1), y=(-1, 1))
    for loop, radius in zip(shapes(bowl, ".stroke"), (0.5, 0.8), strict=True):
        assert np.allclose(np.hypot(*(2 * loop - 1).T), radius, atol=2e-3)
    (corner,) = shapes(Plot(Region(lambda x, y: y - x - 0.5), x=(0, 1), y=(0, 1)), ".region")
    assert area(corner.clip(0, 1)) == pytest.approx(1 / 8, abs=2e-3)
    assert corner[:, 1].mean() > corner[:, 0].mean()


def test_a_surface_is_cut_at_the_top_of_its_box():
    def seen_from_above(top):
        plot = Plot3D(Surface(np.add, samples=4), x=(0, 1), y=(0, 1), z=(0, top), camera=(-90, 90))
        return sum(map(area, shapes(plot, ".facet")))

    assert seen_from_above(0.5) / seen_from_above(2) == pytest.approx(1 / 8, abs=2e-3)


def test_labels_give_way_to_each_other_and_to_the_edge():
    plot = Plot(Label(5, 5, "first"), Label(5, 5, "second"), Label(5, 10, "top"), x=(0, 10), y=(0, 10))
    sides = [label["style"].split("translate:")[1] for label in page(plot).select(".plot-label")]
    assert sides == ["-50% -100%", "-50% 0%", "-50% 0%"]


def test_a_plot_stands_alone_as_svg():
    plot = Plot(Line([0, 1], [0, 1], label="A < B & $x_1$"), x="time", title='"Title"')
    texts = [text.text for text in ElementTree.fromstring(plot._repr_svg_()).iterfind(".//{*}text")]
    assert {'"Title"', "A < B & x₁", "time", "0.4"} <= set(texts)


def test_only_parts_are_cell_output():
    assert [output_html(value) for value in (3, [], None, [Plot(), "text"])] == [None] * 4
    assert output_html([Plot(), Plot()]).count("plot-drawing") == 2
