"""Controls that the reader works inside a figure: draggable points, and the direction of a 3-D view."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from tiza.kit.arrays import Array, as_floats, as_rows
from tiza.kit.control import Control, Event, Stateful, When, finite
from tiza.kit.projection import Projection
from tiza.kit.text import Text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


Bounds: TypeAlias = tuple[float, float] | None

MAX_POINTS = 500
_ANYWHERE = -1e100, 1e100


class Points(Control[Array]):
    """Rows of (x, y) or (x, y, z), which the reader drags where `Dots(self.points)` draws them.

    `x`, `y` and `z` are bounds, and `step` is a grid. While `when` is false they are ordinary dots.

    >>> class Example(Widget):
    ...     points = Points([(1, 1), (3, 2)], y=(0, 4))
    ...
    ...     def view(self):
    ...         return Plot(Dots(self.points), x=(0, 4), y=(0, 4))
    """

    mutable = True

    def __init__(
        self,
        rows: ArrayLike,
        *,
        x: Bounds = None,
        y: Bounds = None,
        z: Bounds = None,
        step: float | None = None,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.width = 3 if as_floats(rows, "Points").shape[-1:] == (3,) else 2
        self.low, self.high = np.array([ends or _ANYWHERE for ends in (x, y, z)[: self.width]], dtype=float).T
        self.step = step
        self.initial = self.check(rows)

    def read(self, widget: Stateful, state: list[list[float]]) -> Array:
        return np.array(state, dtype=float).reshape(-1, self.width)

    def check(self, state: Any) -> list[list[float]]:
        rows = as_rows(state, self.width, type(self).__name__)
        if not np.isfinite(rows).all() or len(rows) > MAX_POINTS:
            raise ValueError(f"draggable points must be finite, and no more than {MAX_POINTS}")
        checked: list[list[float]] = np.clip(rows, self.low, self.high).tolist()
        return checked

    def reachable(self, state: list[list[float]]) -> list[list[float]]:
        if not self.step:
            return state
        return self.check(
            [[float(f"{round(at / self.step) * self.step:.15g}") for at in row] for row in state]
        )

    def accept(self, widget: Stateful, state: list[list[float]], event: Event) -> list[list[float]]:
        rows, index = np.array(state, dtype=float), event["index"]
        if index >= len(rows):
            return state
        projection, point = Projection.from_json(event["projection"]), rows[index]
        dragged = event["type"] == "move"
        target = np.array(event["at"]) if dragged else projection.place(point).clip(0, 1) + event["by"]
        shift = projection.moved(point, target.clip(0, 1)) - point
        grain = projection.grain(point) if self.step is None else np.full(self.width, self.step)
        if not dragged and self.step:
            # A key press always gets somewhere, however coarse the grid.
            shift *= max(1, self.step / (np.abs(shift).max() or self.step))
        for axis in np.flatnonzero(np.abs(shift) > grain * 1e-6):
            point[axis] = float(f"{round((point[axis] + shift[axis]) / grain[axis]) * grain[axis]:.15g}")
        return self.check(rows)


class Point(Points):
    """One point that the reader drags, as an array of its coordinates.

    >>> class Example(Widget):
    ...     tip = Point((2, 1))
    ...
    ...     def view(self):
    ...         return Plot(Arrow((0, 0), self.tip), Dots(self.tip), x=(-3, 3), y=(-3, 3))
    """

    def read(self, widget: Stateful, state: list[list[float]]) -> Array:
        return np.array(state[0], dtype=float)

    def check(self, state: Any) -> list[list[float]]:
        rows = super().check(state)
        if len(rows) != 1:
            raise ValueError(f"a Point is one point, not {len(rows)}; use Points for several")
        return rows


class Camera(Control[tuple[float, float]]):
    """Where a `Plot3D` is seen from: degrees around the z axis, and degrees above the floor.

    >>> class Example(Widget):
    ...     camera = Camera(azimuth=-40)
    ...
    ...     def view(self):
    ...         return Plot3D(Dots3D((1, 2, 3)), camera=self.camera)
    """

    def __init__(self, azimuth: float = -60, elevation: float = 22) -> None:
        super().__init__()
        self.initial = self.check((azimuth, elevation))

    def read(self, widget: Stateful, state: list[float]) -> tuple[float, float]:
        return state[0], state[1]

    def check(self, state: Any) -> list[float]:
        azimuth, elevation = (finite(angle, "a camera's angle") for angle in state)
        return [round(math.remainder(azimuth, 360), 2), round(min(max(elevation, -90), 90), 2)]

    def accept(self, widget: Stateful, state: list[float], event: Event) -> list[float]:
        right, down = event["by"]
        return self.check((state[0] - 250 * right, state[1] + 250 * down))
