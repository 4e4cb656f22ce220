"""The values that a reader reads off a plot, by pointing at it or by stepping through it with the keys."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.projection import Projection

Cursor: TypeAlias = tuple[int, int]
"""Which of a plot's readable marks, and which of that mark's points."""

_REACH = 24
"""Pixels from the pointer within which a point is read."""


class Values:
    """What can be read off a mark. Each of `points` is shown by its coordinates, its colour and `extra`.

    `extra` has a value for each point, by label. `boxes`, of shape (points, 2, 2), are opposite corners of
    the area that stands for each point. A grid gives its `row_length`, for the up and down keys.

    >>> Values(np.array([[0, 1], [1, 3]]), extra={"count": [12, 30]})
    """

    def __init__(
        self,
        points: Array,
        *,
        colors: Any = None,
        extra: Mapping[Any, Any] | None = None,
        boxes: Array | None = None,
        row_length: int = 0,
        coordinates: bool = True,
    ) -> None:
        self.points, self.colors, self.extra = points, colors, extra or {}
        self.boxes, self.row_length, self.coordinates = boxes, row_length, coordinates


def grid_values(x: Array, y: Array, colors: Any = None, extra: Mapping[Any, Any] | None = None) -> Values:
    """For a grid whose columns are centred on `x` and whose rows are centred on `y`."""
    points = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    corners = np.stack(np.meshgrid(cell_edges(x), cell_edges(y)), axis=-1)
    boxes = np.stack([corners[:-1, :-1], corners[1:, 1:]], axis=2).reshape(-1, 2, 2)
    return Values(points, colors=colors, extra=extra, boxes=boxes, row_length=len(x))


def cell_edges(centres: Array) -> Array:
    """Halfway between neighbours. The outer cells reach as far out as they do in."""
    gaps = np.diff(centres) if len(centres) > 1 else np.ones(1)
    return np.concatenate(
        [centres[:1] - gaps[:1] / 2, centres + np.append(gaps, gaps[-1])[: len(centres)] / 2]
    )


class ValueFinder:
    """Finds a point among the readable marks of one plot. A place is in fractions of the figure."""

    def __init__(self, marks: Sequence[Values], projection: Projection) -> None:
        self.places = [projection.place(values.points) for values in marks]
        self._marks = marks
        self._boxes = [
            None if each.boxes is None else np.sort(projection.place(each.boxes), axis=1) for each in marks
        ]
        self._visible = [
            np.flatnonzero((np.abs(places - 0.5) <= 0.501).all(axis=1)) for places in self.places
        ]

    def nearest(self, place: Array, pixels: Array) -> Cursor | None:
        """The nearest point within reach, or else the topmost area under the pointer."""
        near, under = [], None
        for mark, visible in enumerate(self._visible):
            if (boxes := self._boxes[mark]) is not None:
                inside = np.flatnonzero(((boxes[:, 0] <= place) & (place <= boxes[:, 1])).all(axis=1))
                under = (mark, int(inside[0])) if inside.size else under
            if visible.size and not self._marks[mark].row_length:
                distances = np.hypot(*((self.places[mark][visible] - place) * pixels).T)
                near.append((distances.min(), -mark, int(visible[distances.argmin()]), boxes is None))
        within_reach = [each for each in near if each[0] <= _REACH and (each[3] or under is None)]
        if not within_reach:
            return under
        _, mark, index, _ = min(within_reach)
        return -mark, index

    def stepped(self, cursor: Cursor | None, right: int, down: int) -> Cursor | None:
        """Left and right go along a mark. Up and down go through a grid's rows, and from mark to mark."""
        marks = [mark for mark, visible in enumerate(self._visible) if visible.size]
        if not marks:
            return None
        if cursor is None or cursor[0] not in marks:
            return marks[0], int(self._in_order(marks[0])[0])
        mark, index = cursor
        order = self._in_order(mark)
        position = int((order == index).argmax()) + right
        if down and self._marks[mark].row_length:
            heights = self.places[mark][order, 1]
            position += down * int((heights == heights[0]).sum())
        if down and not (self._marks[mark].row_length and 0 <= position < len(order)):
            if len(marks) == 1:
                return cursor
            other = marks[(marks.index(mark) + (1 if down > 0 else -1)) % len(marks)]
            visible = self._visible[other]
            return other, int(
                visible[np.abs(self.places[other][visible] - self.places[mark][index]).dot((9, 1)).argmin()]
            )
        return mark, int(order[min(max(position, 0), len(order) - 1)])

    def _in_order(self, mark: int) -> Any:
        """Its visible points from left to right; a grid's row by row, from the top."""
        visible = self._visible[mark]
        across, down = self.places[mark][visible].T
        return visible[np.lexsort((across, down) if self._marks[mark].row_length else (down, across))]
