"""Grids, distributions, fields and graphs, read back from what they draw."""

import base64
import io
import re
import wave
from xml.etree import ElementTree

import numpy as np
import PIL.Image
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.kit.drawings import page, shapes
from tiza import kit
from tiza.kit import Axis, Dots, Heatmap, Plot
from tiza.kit.layout import output_html
from tiza.kit.palette import ramp
from tiza.kit.readings import PlotReader
from tiza.kit.text import set_language


@pytest.fixture(autouse=True)
def in_english():
    set_language("en")


def pixels(plot):
    data = page(plot).select_one("image")["href"].partition(",")[2]
    return np.array(PIL.Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA"))


def levels(plot):
    known = {tuple(bytes.fromhex(light[1:])): level for level, (light, _) in enumerate(ramp("ocean"))}
    return [[known[tuple(cell[:3])] if cell[3] else None for cell in row] for row in pixels(plot).tolist()]


def read(plot, right, down):
    reading = PlotReader(plot).read({"at": [right, down], "pixels": [600, 400]})
    return reading and reading["spoken"]


GRID = [[0, 42, 126], [7, np.nan, 100]]
TOP, BOTTOM = [0, 42, 126], [7, None, 100]


@pytest.mark.parametrize(
    ("plot", "rows", "top_left"),
    [
        (lambda: Plot(Heatmap(GRID)), [TOP, BOTTOM], "x: 0, y: 0, value: 0"),
        (lambda: Plot(Heatmap(GRID, x=list("abc"), y=["u", "v"])), [TOP, BOTTOM], "x: a, y: u, value: 0"),
        (lambda: Plot(Heatmap(GRID, x=(0, 6), y=(0, 4))), [BOTTOM, TOP], "x: 1, y: 3, value: 7"),
        (lambda: Plot(Heatmap(GRID), x=(0, 6), y=(0, 4)), [BOTTOM, TOP], "x: 1, y: 3, value: 7"),
        (lambda: Plot(Heatmap(GRID, x=[3, 2, 1])), [TOP[::-1], BOTTOM[::-1]], "x: 1, y: 0, value: 126"),
        (lambda: Plot(Heatmap(GRID), y=Axis(reverse=False)), [BOTTOM, TOP], "x: 0, y: 1, value: 7"),
    ],
)
def test_a_heat_map_draws_each_cell_where_it_is_read(plot, rows, top_left):
    assert (levels(plot()), read(plot(), 0.1, 0.1)) == (rows, top_left)


def test_cells_on_a_log_axis_are_as_wide_as_they_should_be():
    (row,) = levels(Plot(Heatmap([[0, 1]], x=(1, 199)), x=Axis(1, 199, log=True)))
    assert row.count(0) / len(row) == pytest.approx(np.log(100) / np.log(199), abs=0.005)


@given(st.integers(1, 9), st.integers(1, 9), st.sampled_from([(), (3,), (4,)]), st.booleans())
@settings(max_examples=20)
def test_an_image_keeps_its_pixels_and_stays_upright(rows, columns, channels, placed):
    given = np.random.default_rng(rows).integers(0, 256, (rows, columns, *channels))
    shown = pixels(Plot(kit.Image(given, y=(0, 1) if placed else None)))
    assert (shown[..., : channels[0]] if channels else shown[..., 0]).tolist() == given.tolist()


def test_a_histogram_counts_and_a_density_agrees_with_scipy():
    dice = Plot(kit.Histogram([1, 2, 2, 6, np.nan]))
    assert dice.marks[0].heights.tolist() == [1, 2, 0, 0, 0, 1]
    assert read(dice, 0.27, 0.6) == "interval: 1.5 … 2.5, count: 2"
    assert kit.Histogram([0.1, 0.2, 9], bins=[0, 0.5], density=True).heights == pytest.approx([4 / 3])
    sample = np.random.default_rng(0).gamma(2, size=400)
    x, height = Plot(kit.Density(sample, bandwidth=0.3)).marks[0].points[::2].T
    assert height == pytest.approx(stats.gaussian_kde(sample, 0.3 / sample.std(ddof=1))(x), abs=2e-3)


def test_steps_hold_their_values_and_error_bars_span_theirs():
    (stairs,) = shapes(Plot(kit.Steps([0, 1], [0, 1], hold="middle"), x=(0, 1), y=(0, 1)), ".stroke")
    assert stairs == pytest.approx(np.array([(0, 0), (0.5, 0), (0.5, 1), (1, 1)]))
    bar, *_ = shapes(Plot(kit.ErrorBars(0.5, 0.5, 0.1, 0.3), x=(0, 1), y=(0, 1)), ".stroke")
    assert bar == pytest.approx(np.array([(0.5, 0.4), (0.5, 0.8)]))


def test_streamlines_and_arrows_follow_a_rotation_on_unequal_axes():
    def drawn(mark):
        return [(line - 0.5) * (8, 4) for line in shapes(Plot(mark, x=(-4, 4), y=(-2, 2)), ".stroke")]

    def rotation(x, y):
        return -y, x

    lines = drawn(kit.Streamlines(rotation)) + drawn(kit.Streamlines(rotation, starts=(1, 0)))
    assert len(lines) > 10
    for line in lines:
        assert np.ptp(np.hypot(*line.T)) < 0.02
    for (x, y), (u, v) in ((line[0], line[1] - line[0]) for line in lines + drawn(kit.VectorField(rotation))):
        assert x * v - y * u > 0 or np.hypot(x, y) < 0.2


def test_a_graph_has_an_edge_for_each_weight_and_says_where_each_leads():
    plot = Plot(kit.Graph(["a", "b", "c"], matrix=[[0.5, 0.5, 0], [1, 0, 0], [0, 0, 0]]))
    assert [weight.text for weight in page(plot).select(".plot-weight")] == ["0.5", "0.5", "1"]
    assert read(plot, *plot.projection.place(plot.marks[0].nodes[0])) == "node: a, leads to: a (0.5), b (0.5)"
    ring = kit.Graph(8, [(3 * k % 8, 3 * (k + 1) % 8) for k in range(8)], layout="springs")
    assert np.ptp(np.hypot(*ring.nodes.T)) < 0.05


def test_keys_reach_every_point_and_every_mark():
    reader = PlotReader(Plot(Heatmap([[1, 2], [3, 4]]), Dots([1, 0], [0, 1], label="dots")))
    cursor, said = None, []
    for step in [(1, 0), (1, 0), (0, 1), (-1, 0), (0, 1), (1, 0), (1, 0)]:
        reading = reader.read({"step": step, "cursor": cursor})
        cursor = reading["cursor"]
        said.append(reading["spoken"])
    assert [text[-1] for text in said[:4]] == ["1", "2", "4", "3"]
    assert said[4:] == ["dots, x: 0, y: 1", "dots, x: 1, y: 0", "dots, x: 1, y: 0"]


def test_a_sound_is_a_wav_file_that_is_turned_down_rather_than_clipped():
    tone = 3 * np.sin(np.arange(4000) / 5)
    source = BeautifulSoup(output_html(kit.Sound([tone, 0 * tone], 8000)), "html.parser").audio["src"]
    with wave.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))) as file:
        assert file.getparams()[:4] == (2, 2, 8000, 4000)
        left = np.frombuffer(file.readframes(4000), "<i2")[::2]
    assert left[50:-50] / 32767 == pytest.approx(tone[50:-50] / 3, abs=1e-4)


NUMBERS = st.lists(st.sampled_from([0, 1, -2.5, 1e-200, 1e200, np.nan, np.inf]), max_size=4).map(np.array)
MARKS = [
    lambda v: Dots(v, v, color=v, opacity=v, size=np.nan_to_num(v).clip(0, 9)),
    lambda v: kit.Line(v, v, color=v),
    lambda v: kit.Bars(np.arange(len(v)), v, color=v),
    lambda v: kit.Steps(v, v),
    lambda v: kit.Stems(v, v),
    lambda v: kit.ErrorBars(v, v, abs(v)),
    lambda v: kit.Circles(v, 0, abs(v), color=v),
    kit.Histogram,
    kit.Density,
    lambda v: Heatmap([[*v, np.nan]], numbers=True),
    lambda v: kit.Contours(lambda x, y: x * v.sum(), fill=True),
    lambda v: kit.VectorField(lambda x, y: (v.sum(), 0), color="length"),
    lambda v: kit.Streamlines(lambda x, y: (v.sum(), 0), count=4),
    lambda v: kit.Graph(len(v) + 1, matrix=np.diag([*v, 1])[::-1], layout="springs"),
]


@given(NUMBERS, st.sampled_from(MARKS))
@settings(max_examples=250)
def test_any_numbers_draw_and_can_be_read(values, make):
    with np.errstate(all="ignore"):
        plot = Plot(make(values), Dots([0, 1], [0, 1]))
        PlotReader(plot).read({"step": (1, 0)})
    assert not re.search(r"\b(nan|inf)\b", re.sub(r'href="[^"]*"', "", output_html(plot)))
    ElementTree.fromstring(plot.svg())


@pytest.mark.parametrize(
    ("make", "fix"),
    [
        (lambda: Heatmap([1, 2]), "reshape it"),
        (lambda: Heatmap(np.ones((2, 2, 3))), "use Image"),
        (lambda: Heatmap(GRID, cmap="hot"), "ColorScale"),
        (lambda: Heatmap(GRID, color="heat"), "give the Plot a scheme"),
        (lambda: Heatmap(GRID, x=[1, 3, 2]), "sort it"),
        (lambda: Heatmap(np.ones((2, 2), complex)), "take .real"),
        (lambda: Plot(Heatmap(np.add)), "x=(low, high)"),
        (lambda: Plot(Heatmap(GRID), color="viridis"), "use one of: ocean"),
        (lambda: Dots([1, 2], [1, 2], color=[1, 2, 3]), "each of its 2 items"),
        (lambda: Dots(1, 2, alpha=0.5), "use opacity="),
        (lambda: Dots(1, 2, size=[1e6]), "in pixels"),
        (lambda: kit.Curve(np.sin, color=[1, 2]), "one Curve for each"),
        (lambda: Plot(Dots(range(11), 0, color=list("abcdefghijk"))), "10 or fewer"),
        (lambda: kit.Histogram([1], bins=10**9), "1000 bins"),
        (lambda: kit.ErrorBars(0, 0, -1), "abs()"),
        (lambda: kit.Arcs(0, 0, 1, 0, 90), "np.radians"),
        (lambda: Plot(kit.VectorField(np.add), x=(0, 1), y=(0, 1)), "two components"),
        (lambda: Plot(kit.Streamlines(np.add)), "x=(low, high)"),
        (lambda: kit.Graph(["a"], [("a", "b")]), "not a node"),
        (lambda: kit.Sound([0, 1], 440), "try 8000"),
        (lambda: kit.Function("x + y"), "variables="),
        (lambda: kit.Paint((16, 16)), "np.zeros"),
        (lambda: kit.Range(0, 1, value=0.5), "a pair"),
        (lambda: kit.Player(np.inf), "Player(None)"),
    ],
)
def test_a_bad_argument_names_the_fix(make, fix):
    with pytest.raises((TypeError, ValueError), match=re.escape(fix)):
        make()


def test_a_crowd_keeps_every_dot_that_can_be_told_apart():
    points = np.random.default_rng(0).random((3000, 2))
    drawn = np.concatenate(shapes(Plot(Dots(points, color=points[:, 0]), x=(0, 1), y=(0, 1)), ".dots"))
    assert len(drawn) > 2980
    assert np.abs(points[:, None] - drawn).max(axis=2).min(axis=1).max() < 1e-3
