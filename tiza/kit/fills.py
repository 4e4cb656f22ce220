"""Marks that cover an area."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from tiza.kit.arrays import Array, as_columns
from tiza.kit.canvas import Canvas
from tiza.kit.mark import AxisNeeds, Filled
from tiza.kit.text import T, Text
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style


class Rects(Filled):
    """Rectangles, each between the corners (x1, y1) and (x2, y2).

    >>> Plot(Rects([0, 2], 0, [1, 3], [1, 2]))
    """

    points_per_item = 2

    def __init__(
        self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, **style: Unpack[Style]
    ) -> None:
        super().__init__(as_columns(type(self).__name__, x1, y1, x2, y2).reshape(-1, 2), **style)

    def draw(self, canvas: Canvas) -> str:
        return self.rectangles(canvas, canvas.place_floored(self.points).reshape(-1, 2, 2))

    def rectangles(self, canvas: Canvas, pairs: Array) -> str:
        """All are wound the same way, so that where two overlap neither cuts a hole in the other."""
        sides = np.concatenate([pairs.min(axis=1), pairs.max(axis=1)], axis=1)
        corners = sides[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
        return self.styled(canvas, lambda chosen: self.fill(canvas.polygons(corners[chosen])))


class Squares(Rects):
    """A square on each upright segment, square on the screen.

    It lies to the left of its segment where `y1` is above `y2`, and otherwise to the right.

    >>> Plot(Squares([1, 3], [2, 1], [1.5, 2]), x=(0, 4), y=(0, 3))
    """

    rigid = True
    default_color = "orange"

    def __init__(self, x: ArrayLike, y1: ArrayLike, y2: ArrayLike, **style: Unpack[Style]) -> None:
        super().__init__(x, y1, x, y2, **style)

    def draw(self, canvas: Canvas) -> str:
        pairs = canvas.place(self.points).reshape(-1, 2, 2)
        pairs[:, 1, 0] += pairs[:, 0, 1] - pairs[:, 1, 1]
        return self.rectangles(canvas, pairs)


class Bars(Rects):
    """Bars from zero. `positions` are numbers, or names for the axis.

    `thickness` is a share of the space between two of them.

    >>> Plot(Bars(["heads", "tails"], [48, 52]))
    """

    css = "solid"

    def __init__(
        self,
        positions: ArrayLike | Sequence[Text],
        values: ArrayLike,
        *,
        horizontal: bool = False,
        thickness: float = 0.7,
        **style: Unpack[Style],
    ) -> None:
        given: Any = positions
        names = list(given) if np.ndim(given) and len(given) and isinstance(given[0], str | T) else []
        # Horizontal bars are read from the top.
        order = np.arange(len(names)) * (-1 if horizontal else 1)
        at, lengths = as_columns("Bars", order if names else given, values).T
        self.names: dict[float, Text] = dict(zip(at.tolist(), names, strict=False))
        self.along = int(not horizontal)
        gaps = np.diff(np.sort(at))
        half = thickness * min(gaps[gaps > 0].tolist(), default=1) / 2
        if horizontal:
            super().__init__(0, at - half, lengths, at + half, **style)
        else:
            super().__init__(at - half, 0, at + half, lengths, **style)
        self.tips = np.column_stack([lengths, at] if horizontal else [at, lengths])

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(from_zero=True) if axis == self.along else AxisNeeds(names=self.names)

    def values(self) -> Values:
        return Values(self.tips, colors=self.color_values, boxes=self.points.reshape(-1, 2, 2))


class Polygon(Filled):
    """A filled shape with these corners. NaN separates shapes.

    >>> Plot(Polygon([0, 2, 1], [0, 0, 2]))
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, **style: Unpack[Style]) -> None:
        super().__init__(as_columns("Polygon", x, y), **style)

    def draw(self, canvas: Canvas) -> str:
        return self.fill(canvas.shapes(canvas.place(self.points)))


class Area(Filled):
    """The band between two lines.

    >>> Plot(Area([0, 1, 2], [1, 3, 2], [0, 1, 1]))
    """

    default_width = 0.0

    def __init__(self, x: ArrayLike, y1: ArrayLike, y2: ArrayLike = 0, **style: Unpack[Style]) -> None:
        super().__init__(as_columns("Area", x, y1, x, y2).reshape(-1, 2), **style)

    def draw(self, canvas: Canvas) -> str:
        pairs = canvas.place(self.points).reshape(-1, 2, 2)
        gaps = np.flatnonzero(~np.isfinite(pairs).all(axis=(1, 2)))
        runs = [run[np.isfinite(run).all(axis=(1, 2))] for run in np.split(pairs, gaps)]
        return self.fill("".join(canvas.shapes(np.concatenate([run[:, 0], run[::-1, 1]])) for run in runs))

    def values(self) -> Values:
        upper, lower = self.points[::2], self.points[1::2]
        return Values(np.concatenate([upper, lower]) if lower[:, 1].any() else upper)
