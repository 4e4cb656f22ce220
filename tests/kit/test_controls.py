"""Simulations, painting and ranges, driven by the events that a page sends."""

import json

import numpy as np
import pytest
from bs4 import BeautifulSoup

from tiza.handlers.widget import draw
from tiza.kit import Heatmap, Paint, Plot, Range, Readout, Simulation, Slider, Widget, action
from tiza.kit.notebook import bundles


def run(kind, *events, **request):
    """The widget after the events, each in a frame of its own, and the last reply."""
    reply = draw(kind, {"id": "w", **request})
    for event in events:
        state = json.loads(json.dumps(reply["state"], allow_nan=False))
        reply = draw(kind, {"id": "w", "state": state, "events": [event]})
    widget = kind()
    widget._store.state |= reply["state"]
    return widget, reply


START = np.zeros(2, dtype=np.int8)


class Growth(Widget):
    rate = Slider(0, 3, value=1)

    def grow(self, value, step):
        value["counts"] += 1
        return {"counts": value["counts"], "sum": value["sum"] + self.rate, (1, 2): [np.nan, 2**70 + step]}

    life = Simulation(lambda self: {"counts": START, "sum": 0.0}, grow)

    def view(self):
        return Readout("step", self.life.step)


def test_a_simulation_carries_its_history_and_its_types_through_frames_and_links():
    step = {"type": "step", "name": "life", "by": [2]}
    widget, reply = run(Growth, step, {"type": "set", "name": "rate", "value": "3"}, step)
    for each in (widget, run(Growth, link=reply["link"])[0]):
        steps, value = each.life
        assert (steps, value["sum"], value["counts"].tolist(), value["counts"].dtype) == (
            4,
            8,
            [4, 4],
            np.int8,
        )
        assert np.isnan(value[1, 2][0]) and value[1, 2][1] == 2**70 + 3
    assert START.tolist() == [0, 0]


@pytest.mark.parametrize(("extent", "row"), [({}, 0), ({"x": (0, 1), "y": (0, 1)}, 2)])
def test_paint_lands_under_the_pointer_and_a_second_stroke_erases(extent, row):
    class Board(Widget):
        grid = Paint(np.zeros((3, 4)), brush=5)

        @action("Fill")
        def fill(self):
            self.grid[1] = 2

        def view(self):
            return Plot(Heatmap(self.grid, **extent), pointer="grid")

    projection = BeautifulSoup(run(Board)[1]["html"], "html.parser").select_one("[data-pointer]")[
        "data-projection"
    ]

    def stroke(begins, *path):
        return {"type": "stroke", "name": "grid", "projection": projection, "path": path, "begins": begins}

    painting = stroke(True, (0.1, 0.1)), stroke(False, (0.1, 0.1), (1.5, -0.2))
    widget, reply = run(Board, *painting, {"type": "action", "name": "fill"}, stroke(True, (0.3, 0.1)))
    expected = np.zeros((3, 4))
    expected[row], expected[1] = [5, 0, 5, 5], 2
    assert widget.grid.tolist() == run(Board, link=reply["link"])[0].grid.tolist() == expected.tolist()


@pytest.mark.parametrize("text", ["2, 5.5", "2,5.5", "[2, 5.5]", "2, 5,5"])
def test_a_range_is_set_by_an_option(text):
    class Span(Widget):
        span = Range(0, 10)

        def view(self):
            return []

    assert run(Span, options={"span": text})[0].span == (2, 5.5)


def test_a_notebook_shows_sounds_pictures_and_heat_maps():
    source = """
import matplotlib.figure
from tiza.kit import *

class Mixed(Widget):
    grid = Paint([[0, 1]])

    def view(self):
        return [Plot(Heatmap(self.grid), pointer="grid"), Sound([0, 1], 8000), matplotlib.figure.Figure()]
"""
    assert [next(iter(bundle)) for bundle in bundles("mixed", {}, source)] == [
        "image/svg+xml",
        "text/html",
        "image/png",
    ]
