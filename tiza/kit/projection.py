"""From data to a place in a figure, and back."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tiza.kit.arrays import Array

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Projection:
    """`matrix @ (point - origin) + offset`, after logarithms on the `log` axes.

    A place is (right, down), as fractions of the figure. The matrix's two rows are orthogonal.
    """

    def __init__(self, matrix: ArrayLike, origin: ArrayLike, offset: ArrayLike, log: Sequence[bool]) -> None:
        self.matrix = np.array(matrix, dtype=float)
        self.origin = np.array(origin, dtype=float)
        self.offset = np.array(offset, dtype=float)
        self.log = list(log)

    def to_json(self) -> str:
        """The page sends this back with each drag, which is thus read in the figure where it began."""
        return json.dumps([self.matrix.tolist(), self.origin.tolist(), self.offset.tolist(), self.log])

    @classmethod
    def from_json(cls, text: str) -> Projection:
        return cls(*json.loads(text))

    def _linear(self, points: Array) -> Array:
        return np.where(self.log, np.log10(points), points) if any(self.log) else points

    def place(self, points: Array) -> Array:
        with np.errstate(all="ignore"):
            places: Array = (self._linear(points) - self.origin) @ self.matrix.T + self.offset
        return places

    def point_at(self, places: Array) -> Array:
        """The points of a flat plot that appear at these places."""
        linear = (places - self.offset) / self.matrix.diagonal() + self.origin
        with np.errstate(all="ignore"):
            points: Array = np.where(self.log, 10.0**linear, linear)
        return points

    def moved(self, point: Array, place: Array) -> Array:
        """The point nearest to `point` that appears at `place`."""
        with np.errstate(all="ignore"):
            start = self._linear(point)
            start = np.where(np.isfinite(start), start, self.origin)
            gap = place - self.offset - self.matrix @ (start - self.origin)
            linear = start + self.matrix.T @ (gap / (self.matrix**2).sum(axis=1))
            moved: Array = np.where(self.log, 10.0**linear, linear)
        return moved

    def grain(self, point: Array) -> Array:
        """For each axis, a round amount that is about a pixel or less."""
        reach = np.maximum(np.abs(self.matrix).max(axis=0), 1e-300)
        pixel = np.where(self.log, np.maximum(np.abs(point), 1e-300) / 1000, 1 / (400 * reach))
        if len(point) == 3:
            pixel[:] = pixel.min()
        grain: Array = 10.0 ** np.floor(np.log10(pixel))
        return grain
