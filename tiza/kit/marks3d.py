"""Marks in space. Most are flat marks whose points have a third coordinate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import numpy as np

from tiza.kit.arrays import Array, as_pairs, as_rows
from tiza.kit.canvas import Canvas, cut, path
from tiza.kit.contours import Field, OverGrid, sampled
from tiza.kit.dots import Dots, Label
from tiza.kit.fills import Polygon
from tiza.kit.lines import Arrow, Line, Segments
from tiza.kit.mark import Filled, Mark
from tiza.kit.palette import paint
from tiza.kit.scales import Scale
from tiza.kit.text import Text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style


class Dots3D(Dots):
    """Points in space, as rows of (x, y, z). `Dots3D(self.points)` can be dragged in the plane of the screen.

    >>> Plot3D(Dots3D([(0, 0, 0), (1, 2, 3)]))
    """

    dimensions = 3

    def __init__(
        self,
        rows: ArrayLike,
        *,
        size: float | ArrayLike | None = None,
        shape: str = "circle",
        **style: Unpack[Style],
    ) -> None:
        super().__init__(rows, size=size, shape=shape, **style)


class Arrow3D(Arrow):
    """An arrow between two points in space, or one for each row of them.

    >>> Plot3D(Arrow3D((0, 0, 0), (1, 2, 3)))
    """

    dimensions = 3


class Line3D(Line):
    """A line through rows of (x, y, z).

    >>> Plot3D(Line3D([(0, 0, 0), (1, 0, 1), (1, 1, 2)]))
    """

    dimensions = 3

    def __init__(self, rows: ArrayLike, **style: Unpack[Style]) -> None:
        Mark.__init__(self, as_rows(rows, 3, "Line3D"), **style)


class Segments3D(Segments):
    """Separate segments in space. A single start or end serves them all.

    >>> Plot3D(Segments3D((0, 0, 0), [(1, 0, 1), (0, 1, 1)]))
    """

    dimensions = 3

    def __init__(self, starts: ArrayLike, ends: ArrayLike, **style: Unpack[Style]) -> None:
        Mark.__init__(self, as_pairs(starts, ends, 3, "Segments3D"), **style)


class Polygon3D(Polygon):
    """A flat translucent shape whose corners are rows of (x, y, z).

    >>> Plot3D(Polygon3D([(1, 0, 0), (0, 1, 0), (0, 0, 1)]))
    """

    dimensions = 3

    def __init__(self, rows: ArrayLike, **style: Unpack[Style]) -> None:
        Mark.__init__(self, as_rows(rows, 3, "Polygon3D"), **style)


class Label3D(Label):
    """Text by a point in space.

    >>> Plot3D(Label3D((1, 2, 3), "$P$", side="right"))
    """

    dimensions = 3

    def __init__(self, point: ArrayLike, text: Text, *, side: str = "above", **style: Unpack[Style]) -> None:
        super().__init__(0, 0, text, side=side, **style)
        self.points = as_rows(point, 3, "Label3D")


class RightAngle3D(Line3D):
    """The right-angle sign at `corner`, between the directions `a` and `b`. If either is zero there is none.

    >>> Plot3D(RightAngle3D((0, 0, 0), (1, 0, 0), (0, 0, 1)))
    """

    default_color = "ink"
    default_width = 1.25

    def __init__(
        self, corner: ArrayLike, a: ArrayLike, b: ArrayLike, *, size: float = 0.3, **style: Unpack[Style]
    ) -> None:
        at, *sides = (as_rows(vector, 3, "RightAngle3D")[0] for vector in (corner, a, b))
        lengths = [float(np.sqrt(side @ side)) for side in sides]
        u, v = (
            side * (min(size, *lengths) / (length or np.nan))
            for side, length in zip(sides, lengths, strict=True)
        )
        super().__init__([at + u, at + u + v, at + v], **style)


class Surface(OverGrid, Filled):
    """`z = f(X, Y)`, coloured by its height and cut at the ends of the z axis.

    With a `color` of the theme it is a translucent mesh instead, through which other marks show.

    >>> Plot3D(Surface(lambda x, y: x * y), x=(-1, 1), y=(-1, 1))
    """

    dimensions = 3
    default_width = 0.6
    css = "tint mesh"

    def __init__(self, f: Field, *, samples: int = 17, **style: Unpack[Style]) -> None:
        super().__init__(f, samples, **style)
        self.uses_scale = style.get("color") is None

    def sample(self, scales: Sequence[Scale]) -> None:
        self.points = np.stack(sampled(self.f, scales, self.samples), axis=-1).reshape(-1, 3)
        if self.uses_scale:
            self.color_values = self.points[:, 2]

    def draw(self, canvas: Canvas) -> str:
        grid = self.points.reshape(self.samples, self.samples, 3)
        # Rows and columns are taken from the far side, so that nearer cells cover those behind them.
        away = np.cross(*canvas.projection.matrix)
        grid = grid[:: -1 if away[1] > 0 else 1, :: -1 if away[0] > 0 else 1]
        corners = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
        cells = np.stack(corners, axis=2).reshape(-1, 4, 3)
        low, high, z = canvas.scales[2].start, canvas.scales[2].stop, cells[..., 2]
        cells = cells[np.isfinite(z).all(axis=1) & (z.max(axis=1) >= low) & (z.min(axis=1) <= high)]
        whole = ((cells[..., 2] >= low) & (cells[..., 2] <= high)).all(axis=1)
        groups = [canvas.place(cells[whole]), canvas.place(_cut_cells(cells[~whole], low, high))]
        if self.uses_scale:
            shades, palette = canvas.colors.of(cells[..., 2].clip(low, high).mean(axis=1))
            outlines = "".join(canvas.polygons(group) for group in groups).split("z")[:-1]
            order = np.argsort(np.concatenate([np.flatnonzero(whole), np.flatnonzero(~whole)]))
            return "".join(
                path("facet", outlines[index] + "z", f" {paint(palette[shade])}")
                for index, shade in zip(order.tolist(), shades.tolist(), strict=True)
            )
        # The near and far sides are separate shapes, so the surface is darker where it lies over itself.
        return "".join(
            self.fill("".join(canvas.polygons(group[_faces_us(group) == facing]) for group in groups))
            for facing in (False, True)
        )


def _cut_cells(cells: Array, low: float, high: float) -> Array:
    """Each cell's part between two heights, as eight corners of which some repeat."""
    edges = np.stack([cells, np.roll(cells, -1, axis=1)], axis=2)
    corners = cut(edges, 2, low, high).reshape(-1, 8, 3)
    for index in (*range(8), *range(6)):
        missing = np.isnan(corners[:, index, 0])
        corners[missing, index] = corners[missing, index - 1]
    return corners


def _faces_us(corners: Array) -> Array:
    following = np.roll(corners, -1, axis=1)
    area = (corners[..., 0] * following[..., 1] - corners[..., 1] * following[..., 0]).sum(axis=1)
    facing: Array = area > 0
    return facing
