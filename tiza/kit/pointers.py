"""Controls that the reader works by pointing at a plot, which names them: `Plot(..., pointer="name")`."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from tiza.kit.arrays import Array, as_columns, as_floats
from tiza.kit.control import Control, Event, Stateful, Value, When, finite, resolved
from tiza.kit.part import one_of
from tiza.kit.projection import Projection
from tiza.kit.text import Phrase, Text, escape, to_plain
from tiza.kit.widget import drawing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_CELLS = 128**2
MAX_SAMPLES = 2048


class PointerControl(Control[Value]):
    """Its events have a `path` of places on a plot, its `projection`, and whether a stroke `begins`."""

    strokes: ClassVar[bool] = True
    """Whether it follows a drag, rather than only a press."""
    help: ClassVar[Phrase]

    def key_steps(self) -> tuple[int, int]:
        """How many presses of an arrow key cross the plot, and how many go down it."""
        return 40, 40

    def surface_attributes(self) -> str:
        name = escape(f"{to_plain(self.label)}: {self.help}")
        across, down = self.key_steps()
        strokes = " data-strokes" if self.strokes else ""
        return f'data-pointer="{self.name}" data-steps="{across} {down}" aria-label="{name}"{strokes}'


def pointer_control(name: str) -> PointerControl[Any] | None:
    """The control of that name in the widget being drawn, unless its `when` is false."""
    if not isinstance(name, str):
        raise TypeError('pointer= takes the name of a control, as in pointer="start", not its value')
    widget = drawing.get()
    if not (name and widget):
        return None
    pointers = {key: each for key, each in widget._controls.items() if isinstance(each, PointerControl)}
    control = pointers[one_of(name, pointers, "a Click, Paint or Sketch of this widget")]
    return control if control.when is None or control.when(widget) else None


def _rounded(points: Array, projection: Projection) -> Array:
    """To about a pixel, so that a value reads well and a link stays short."""
    grain = projection.grain(points[0])
    return np.array([[float(f"{v:.15g}") for v in row] for row in (np.rint(points / grain) * grain).tolist()])


class Click(PointerControl[tuple[float, float] | None]):
    """The point `(x, y)` where the reader last clicked or tapped a plot, or `None` until they do.

    `changed` is called at each click, so a widget can collect them.

    >>> class Target(Widget):
    ...     hit = Click((0.5, 0.5))
    ...
    ...     def view(self):
    ...         return Plot(Dots(*self.hit), x=(0, 1), y=(0, 1), pointer="hit")
    """

    strokes = False
    help = Phrase("kit.click-help")

    def __init__(self, point: ArrayLike | None = None, *, label: Text = "", when: When = None) -> None:
        super().__init__(label, when)
        self.initial = self.check(point)

    def read(self, widget: Stateful, state: list[float] | None) -> tuple[float, float] | None:
        return None if state is None else (state[0], state[1])

    def check(self, state: Any) -> list[float] | None:
        if state is not None and np.shape(state) != (2,):
            raise ValueError(f"a Click holds one point (x, y), or None, not {state!r}")
        return None if state is None else [finite(value, "a Click's coordinate") for value in state]

    def accept(self, widget: Stateful, state: Any, event: Event) -> list[float] | None:
        projection = Projection.from_json(event["projection"])
        return self.check(_rounded(projection.point_at(np.array(event["path"])), projection)[-1])


class Sketch(PointerControl[Array]):
    """A curve that the reader draws: an array with its height at each of `x`, kept from `low` to `high`.

    >>> class Guess(Widget):
    ...     x = np.linspace(0, 1, 50)
    ...     y = Sketch(x, 0.5)
    ...
    ...     def view(self):
    ...         return Plot(Line(self.x, self.y), x=(0, 1), y=(0, 1), pointer="y")
    """

    mutable = True
    help = Phrase("kit.stroke-help")

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike = 0,
        *,
        low: float = -math.inf,
        high: float = math.inf,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.x, heights = as_columns("a Sketch", x, y).T
        if not (2 <= len(self.x) <= MAX_SAMPLES and (np.diff(self.x) > 0).all()):
            raise ValueError(
                f"a Sketch starts with 2 to {MAX_SAMPLES} rising x values, as in np.linspace(0, 1, 100)"
            )
        self.low, self.high = low, high
        self.initial = self.check(heights)

    def key_steps(self) -> tuple[int, int]:
        return min(len(self.x), 40), 20

    def read(self, widget: Stateful, state: list[float]) -> Array:
        return np.array(state, dtype=float)

    def check(self, state: Any) -> list[float]:
        heights = as_columns("a Sketch", self.x, state)[:, 1]
        if not np.isfinite(heights).all():
            raise ValueError("the heights of a Sketch must be finite; replace NaN with np.nan_to_num")
        checked: list[float] = heights.clip(self.low, self.high).tolist()
        return checked

    def accept(self, widget: Stateful, state: list[float], event: Event) -> list[float]:
        projection, heights = Projection.from_json(event["projection"]), np.array(state)
        path = projection.point_at(np.array(event["path"]).clip(0, 1))
        (left, first), (right, last) = sorted(path[[0, -1]].tolist())
        start, stop = (int(np.abs(self.x - end).argmin()) for end in (left, right))
        drawn = np.linspace(first, last, stop - start + 1) if stop > start else path[-1, 1]
        heights[start : stop + 1] = _rounded(
            as_columns("a stroke", self.x[start : stop + 1], drawn), projection
        )[:, 1]
        return self.check(heights)


class Paint(PointerControl[Array]):
    """A 2-D array that the reader paints with `brush`, to `radius` cells around the pointer.

    The grid covers the whole plot, as `Heatmap(self.grid)` does. With `toggle`, a stroke that starts on a
    cell which has the brush's value paints 0 instead.

    >>> class Board(Widget):
    ...     grid = Paint(np.zeros((12, 12)))
    ...
    ...     def view(self):
    ...         return Plot(Heatmap(self.grid), color=(0, 1), pointer="grid")
    """

    mutable = True
    help = Phrase("kit.stroke-help")

    def __init__(
        self,
        values: ArrayLike,
        *,
        brush: float | Callable[[Any], float] = 1,
        radius: float | Callable[[Any], float] = 0,
        toggle: bool = True,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        grid = as_floats(values, "Paint")
        if grid.ndim != 2 or not 0 < grid.size <= MAX_CELLS:
            raise ValueError(
                f"Paint starts with a 2-D array of up to {MAX_CELLS:,} cells, as in np.zeros((16, 16))"
            )
        self.shape = grid.shape
        self.brush, self.radius, self.toggle = brush, radius, toggle
        self.initial = [0.0, self._runs(grid)]
        """The value that the present stroke paints, and the cells as runs: `[value, count]`."""

    def key_steps(self) -> tuple[int, int]:
        return self.shape[1], self.shape[0]

    def _runs(self, values: ArrayLike) -> list[list[float]]:
        grid = as_floats(values, "Paint")
        if grid.shape not in (self.shape, ()) or not np.isfinite(grid).all():
            raise ValueError(
                f"this Paint holds finite numbers of shape {self.shape}, not of shape {grid.shape}"
            )
        cells = np.broadcast_to(grid, self.shape).ravel().tolist()
        return [[value, len(list(run))] for value, run in itertools.groupby(cells)]

    def _grid(self, runs: list[list[float]]) -> Array:
        values, counts = np.array(runs, dtype=float).T
        if counts.min() < 1 or counts.sum() != math.prod(self.shape):
            raise ValueError(f"this Paint has {math.prod(self.shape)} cells")
        return np.repeat(values, counts.astype(int)).reshape(self.shape)

    def read(self, widget: Stateful, state: list[Any]) -> Array:
        return self._grid(state[1])

    def write(self, widget: Stateful, value: Any) -> list[Any]:
        return [widget._store.state[self.name][0], self._runs(value)]

    def check(self, state: Any) -> list[Any]:
        ink, runs = state
        return [finite(ink, "a brush"), self._runs(self._grid(runs))]

    def parse(self, text: str) -> list[Any]:
        return [0.0, self._runs(json.loads(text))]

    def accept(self, widget: Stateful, state: list[Any], event: Event) -> list[Any]:
        ink, grid = state[0], self._grid(state[1])
        # Row 0 and column 0 are at the low ends of the axes, whichever way those run.
        rising = Projection.from_json(event["projection"]).matrix.diagonal() > 0
        places = np.array(event["path"]).clip(0, 1 - 1e-9)
        path = (np.where(rising, places, 1 - 1e-9 - places)[:, ::-1] * self.shape).astype(int)
        if event["begins"]:
            ink = finite(resolved(self.brush, widget), "a brush")
            if self.toggle and grid[tuple(path[0])] == ink:
                ink = 0.0
        rows, columns = np.ogrid[: self.shape[0], : self.shape[1]]
        reach = resolved(self.radius, widget) + 0.25
        for row, column in np.rint(np.linspace(path[0], path[-1], np.abs(path[-1] - path[0]).max() + 1)):
            grid[(rows - row) ** 2 + (columns - column) ** 2 <= reach**2] = ink
        return [ink, self._runs(grid)]
