"""Circles and arcs, whose radii are in the units of the axes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from tiza.kit.arrays import Array, Indices, as_columns
from tiza.kit.canvas import WIDTH, Canvas, arrowheads, joined, path
from tiza.kit.mark import Filled

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

_CORNERS = 97
"""A circle is drawn through this many points, which pass through its top, bottom and sides."""


class Arcs(Filled):
    """Arcs around (x, y), from the angle `start` to `stop`, in radians, anticlockwise from the x axis.

    `fill` shades their sectors, and `arrow` puts a head on their ends.

    >>> Plot(Arcs(0, 0, 1, 0, np.pi / 3, fill=True))
    """

    rigid = True
    equal_units = True
    default_width = 2.0
    points_per_item = _CORNERS

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike,
        start: ArrayLike,
        stop: ArrayLike,
        *,
        fill: bool = False,
        arrow: bool = False,
        **style: Unpack[Style],
    ) -> None:
        columns = as_columns(type(self).__name__, x, y, radius, start, stop)
        self.centres, radii, starts, stops = columns[:, :2], *columns[:, 2:].T
        if (radii < 0).any():
            raise ValueError("a radius cannot be negative; take abs()")
        if (np.abs(stops - starts) > 8 * math.tau).any():
            raise ValueError("an arc's angles are in radians; convert degrees with np.radians")
        angles = np.linspace(starts, stops, _CORNERS, axis=1)
        offsets = radii[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        super().__init__((self.centres[:, None] + offsets).reshape(-1, 2), **style)
        self.filled, self.arrow = fill, arrow

    def draw(self, canvas: Canvas) -> str:
        arcs = canvas.place(self.points).reshape(-1, _CORNERS, 2)
        sectors = np.concatenate([arcs, canvas.place(self.centres)[:, None]], axis=1)

        def group(chosen: Indices) -> str:
            drawn = self._shaded(canvas.polygons(sectors[chosen])) + self.stroke(
                canvas.line(joined(arcs[chosen]))
            )
            return drawn + path("solid", canvas.polygons(self._heads(arcs[chosen]))) if self.arrow else drawn

        return self.styled(canvas, group)

    def _shaded(self, data: str) -> str:
        return path(
            "tint" if self.color_values is None else "solid", data if self.filled else "", ' stroke-width="0"'
        )

    def _heads(self, arcs: Array) -> Array:
        along = arcs[:, -1] - arcs[:, -4]
        heads = along / np.hypot(*along.T)[:, None] * WIDTH * (0.014 + 0.005 * self.width)
        return arrowheads(arcs[:, -1] + heads / 3, heads)

    def swatch(self) -> str:
        return self._shaded("M3 11a9 9 0 0 1 16 0z") + self.stroke("M3 11a9 9 0 0 1 16 0")


class Circles(Arcs):
    """Circles around (x, y). Their plot has equal units on both axes, unless it says `equal=False`.

    >>> Plot(Circles([0, 1], 0, [1, 0.5], fill=True))
    """

    def __init__(
        self, x: ArrayLike, y: ArrayLike, radius: ArrayLike, *, fill: bool = False, **style: Unpack[Style]
    ) -> None:
        super().__init__(x, y, radius, 0, math.tau, fill=fill, **style)

    def swatch(self) -> str:
        circle = "M6 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
        return self._shaded(circle) + self.stroke(circle)
