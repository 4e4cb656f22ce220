"""Every widget of the book at the ends of its controls and in degenerate states, without a browser."""

import html
import itertools
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from regression import fit
from tests.book.support import draw, readout
from tests.support import ROOT
from tiza.kit import Camera, Choice, Choices, EditableTable, IntSlider, Number, Player, Points, Slider, Toggle
from tiza.kit.loading import widget_class
from widgets import leverage, logistic

LESSONS = [path.read_text(encoding="utf-8") for path in (ROOT / "content").glob("*.md")]
WIDGETS = sorted({name for text in LESSONS for name in re.findall(r"\{(?:widget|task)\} (\S+)", text)})
MIXTURES = 8


@pytest.fixture(autouse=True)
def in_the_content_folder(monkeypatch):
    monkeypatch.chdir(ROOT / "content")


def arrangements(control):
    """All in one place, on an upright, level or slanting line, and with one point far from the rest."""
    start, low, high = np.array(control.initial), control.low, control.high
    corners = [np.where(corner, high, low) for corner in itertools.product([0, 1], repeat=len(low))]
    shapes = [np.broadcast_to(corner, start.shape) for corner in corners]
    if len(start) > 1:
        shapes += [np.where(np.arange(len(low)) == axis, start[0], start) for axis in range(len(low))]
        shapes += [np.linspace(low, high, len(start)), np.vstack([high, shapes[0][1:]])]
    return [shape.tolist() for shape in shapes]


def tables(control):
    low, high = repr(control.low), repr(control.high)
    return [
        [],
        [["", ""]],
        [["0", "0"]],
        [["0.1", "0.3"]] * 3,
        [["0.1", "1"], ["0.1", "2"], ["0.1", "4"]],
        [[low, high], [high, low], [high, high]],
        [["1e-200", "1"], ["2e-200", "2"]],
        [["1e9", "1"], ["1000000001", "2"], ["1000000002", "2"]],
    ]


def extremes(widget, control):
    match control:
        case Slider() | IntSlider():
            return [control.low, control.high]
        case Number():
            return [[repr(value), value] for value in (control.low, 1e-300, control.high)]
        case Toggle():
            return [False, True]
        case Player():
            return [0, 1]
        case Camera():
            return [[0, 0], [90, 90], [180, -90]]
        case Points():
            return arrangements(control)
        case EditableTable():
            return tables(control)
        case Choice():
            return list(control.offered(widget))
        case Choices():
            return [[], *([key] for key in control.offered(widget))]
    return []


@pytest.mark.parametrize("name", WIDGETS)
def test_nothing_breaks_at_the_extremes(name):
    widget, dice = widget_class(name)(), random.Random(name)
    ends = {key: states for key, control in widget._controls.items() if (states := extremes(widget, control))}
    alone = [{key: state} for key, states in ends.items() for state in states]
    together = [{key: dice.choice(states) for key, states in ends.items()} for _ in range(MIXTURES)]
    actions = [[], *([{"type": "action", "name": key}] for key in widget._actions if key != "reset")]
    for state, events in itertools.product(alone + together * (len(ends) > 1), actions):
        reply = draw(name, state, *events, language=dice.choice(["es", "en"]))
        shown = html.unescape(reply["html"]) + reply["spoken"]
        assert not re.search(r"(?i)\b(nan|inf|infinity)\b|(?<!→ )∞|\\infty", shown), (state, events)
        assert not re.search(r"−0(\.0+)?(?![.\d])", reply["spoken"]), (state, events)


@pytest.mark.parametrize("ridge", [1e-300, 1e-30, 1, 1e12])
def test_any_penalty_levels_the_line_when_every_x_is_the_same(ridge):
    model = fit([1, 1], [1, 2], ridge=ridge)
    assert (model.intercept, *model.coef) == (1.5, 0)
    model = fit([[5, 0], [5, 1], [5, 2]], [1, 2, 2], ridge=ridge)
    assert model.coef == pytest.approx([0, 1 / (2 + ridge)], rel=1e-13, abs=0)
    draw("calculator", {"points": [["1", "1"], ["1", "2"]], "ridge": [repr(ridge), ridge]})


def test_r2_is_left_blank_when_the_prices_do_not_vary():
    assert readout(draw("least-squares", {"points": [[size, 3.3] for size in range(8)]}), "r2") == ""


def test_the_leverage_figure_says_that_the_line_swings_only_when_it_does():
    for x, y in itertools.product((0, 2, 3.5, 7, 9, 18), (0, 2, 4, 6, 10.5, 12)):
        turn = np.polyfit(*np.vstack([leverage.GROUP, (x, y)]).T, 1)[0] - np.polyfit(*leverage.GROUP.T, 1)[0]
        spoken = draw("leverage", {"point": [[x, y]]})["spoken"]
        assert bool(re.search("hardly|barely", spoken)) == (abs(turn) <= 0.1), (x, y)


def test_the_first_descent_arrives_and_advises_only_when_it_will_not():
    assert "Convergence" in draw("gradient-descent", {})["spoken"]
    assert "enough iterations left" in draw("gradient-descent", {"step": 0})["spoken"]
    assert "needs more iterations" in draw("gradient-descent", {"step": 0, "iterations": 5})["spoken"]


def test_classes_that_touch_are_not_called_separate():
    apart = draw("logistic", {}, {"type": "action", "name": "separate"})
    assert "A line separates the classes, so" in apart["spoken"]
    touching = {"negatives": [*apart["state"]["negatives"][:-1], logistic.POSITIVES[0]]}
    assert "lie exactly on it" in draw("logistic", touching)["spoken"]
    for state in (apart["state"], touching):
        assert float(readout(draw("logistic", state | {"ridge": 0.05}), "norm")) < 10


def test_identical_classes_leave_the_model_in_doubt():
    reply = draw("logistic", {"positives": logistic.NEGATIVES})
    assert float(readout(reply, "log-loss")) == pytest.approx(np.log(2))
    assert "No line separates" in reply["spoken"]


@given(st.lists(st.integers(-9999, 9999), min_size=2, max_size=5), st.integers(0, 2))
@example([505, 512, 508], 1)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_calculator_s_determinant_holds_as_shown(digits, places):
    points = [[str(value / 10**places), "1"] for value in digits]
    shown = html.unescape(draw("calculator", {"points": points})["html"])
    working = re.search(r"\\det = (\d+) \\cdot ([\d.]+) - \(?(-?[\d.]+)\)?\^2 = ([\d.]+)", shown)
    n, squares, total, determinant = map(Fraction, working.groups())
    assert total == Fraction(sum(digits), 10**places)
    assert n * squares - total**2 == determinant


@pytest.mark.parametrize(
    ("typed", "slope"),
    [
        (["150.000", "1.200.000"], 1_050_000),
        (["150,000", "1,200.5"], -148_799.5),
        (["1.125", "2,5"], 1.375),
        (["1.125", "2.5"], 1.375),
        (["0.125", "1.200.000"], 1_199_999.875),
    ],
)
def test_the_calculator_reads_thousands_as_the_rest_of_the_column_does(typed, slope):
    reply = draw("calculator", {"points": [[str(x), y] for x, y in enumerate(typed)]})
    assert float(readout(reply, "w1")) == pytest.approx(slope)


def test_the_calculator_leaves_out_a_cell_that_its_column_cannot_settle():
    reply = draw("calculator", {"points": [["0", "2.5"], ["1", "1.200.000"], ["2", "150.000"]]})
    assert "Row 3 is left out: y could have decimals or thousands" in reply["html"]
    assert float(readout(reply, "w1")) == pytest.approx(1_199_997.5)


def test_the_rates_that_lesson_2_names_are_on_its_slider():
    for rate in (0.002, 0.05, 0.5):
        step = widget_class("gradient-descent").rate.step
        event = {"type": "set", "name": "rate", "value": round(np.log10(rate) / step) * step}
        assert draw("gradient-descent", {}, event)["state"]["rate"] == rate
