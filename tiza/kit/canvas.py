"""What marks draw on.

Geometry is SVG that stretches with the figure; strokes and dots keep their size in pixels.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.colors import PlotColors
from tiza.kit.labels import Labels
from tiza.kit.projection import Projection
from tiza.kit.scales import Scale

WIDTH = 10_000
"""Fine enough for whole numbers, which are short and quick to write."""
_PIXEL = 10
"""About the width of one on a wide figure."""
_REACH = 30 * WIDTH
"""Browsers misdraw coordinates far beyond the figure."""


class Canvas:
    """What `Mark.draw` is given. It is `size` units across and down, from its top left corner.

    `place` turns points of data into places on it; the other methods turn places into SVG path data.

    >>> def draw(self, canvas: Canvas) -> str:
    ...     return self.stroke(canvas.line(canvas.place(self.points)))
    """

    def __init__(
        self, projection: Projection, scales: Sequence[Scale], colors: PlotColors, aspect: float
    ) -> None:
        self.projection, self.scales, self.colors = projection, scales, colors
        self.size = np.array([WIDTH, round(WIDTH / aspect)], dtype=float)
        self.labels = Labels(aspect)
        self.handles: list[str] = []

    def place(self, points: Array) -> Array:
        """Where points of data are on the canvas. Their last dimension is (x, y), or (x, y, z)."""
        places: Array = self.projection.place(points) * self.size
        return places

    def place_floored(self, points: Array) -> Array:
        """As `place`, but on a log axis zero and less are far below the figure, rather than a gap."""
        return self.place(np.where(self.projection.log & (points <= 0), 1e-320, points))

    def line(self, places: Array) -> str:
        """Path data through the places, with a gap at each that is not finite."""
        if (np.abs(places) > _REACH).any():
            return self.segments(np.stack([places[:-1], places[1:]], axis=1))
        return "".join(_through(run) for run in _runs(places) if len(run) > 1)

    def segments(self, pairs: Array) -> str:
        """Path data for separate segments: an array of shape (segments, 2, 2)."""
        pairs = pairs.reshape(-1, 2, 2)
        pairs = pairs[np.isfinite(pairs).all(axis=(1, 2))]
        if (np.abs(pairs) > _REACH).any():
            for axis in (0, 1):
                pairs = cut(pairs, axis, -WIDTH, self.size[axis] + WIDTH)
                pairs = pairs[np.isfinite(pairs).all(axis=(1, 2))]
        return _written("M%d %d %d %d" * len(pairs), pairs)

    def dots(self, places: Array) -> str:
        """Path data whose line caps are the dots."""
        places = self._within(places)
        return _written("M%d %dh1" * len(places), places)

    def crowd(self, places: Array) -> list[str]:
        """As `dots`, for very many, in paths that each hold a few neighbours.

        A browser paints in tiles, and goes through the whole of a path for each tile that it touches.
        """
        cells = np.rint(self._within(places) / _PIXEL)
        across, down = cells.T
        strip = max(32, 3200 / (1 + len(cells)) ** 0.5)
        codes = (down // strip * 1024 + across) * 16384 + down
        order = np.argsort(codes)
        # Dots within a pixel of each other look like one.
        distinct = np.ones(len(order), dtype=bool)
        distinct[1:] = codes[order[1:]] != codes[order[:-1]]
        places = _PIXEL * cells[order[distinct]]
        length = max(32, int(len(places) ** 0.5))
        runs, rest = divmod(len(places), length)
        return _written(("M%d %dh1" * length + "|") * runs + "M%d %dh1" * rest, places).split("|")

    def _within(self, places: Array) -> Array:
        across, down = places.T
        (width, height), margin = self.size.tolist(), WIDTH / 500
        inside = (across > -margin) & (across < width + margin) & (down > -margin) & (down < height + margin)
        kept: Array = places[inside]
        return kept

    def shapes(self, places: Array) -> str:
        """Closed shapes, separated by places that are not finite."""
        return "".join(_through(run) + "z" for run in _runs(places) if len(run) > 2)

    def polygons(self, corners: Array) -> str:
        """Closed shapes with equally many corners: an array of shape (shapes, corners, 2)."""
        corners = corners[np.isfinite(corners).all(axis=(1, 2))]
        return _written(("M%d %d" + " %d %d" * (corners.shape[1] - 1) + "z") * len(corners), corners)


def cut(pairs: Array, axis: int, low: float, high: float) -> Array:
    """Segments, shape (..., 2, dimensions), shortened to lie between two values of one axis.

    NaN if none is left.
    """
    along = pairs[..., axis]
    kept = along.clip(low, high)
    # Measured from the nearer end, so that a far one costs no precision.
    swap = (np.abs(along[..., 0]) > np.abs(along[..., 1]))[..., None, None]
    near, far = (
        np.where(swap, pairs[..., 1:, :], pairs[..., :1, :]),
        np.where(swap, pairs[..., :1, :], pairs[..., 1:, :]),
    )
    share = (kept - near[..., axis]) / (far - near)[..., axis]
    shortened: Array = np.where((kept == along)[..., None], pairs, near + share[..., None] * (far - near))
    shortened[..., axis] = kept
    shortened[(along < low).all(axis=-1) | (along > high).all(axis=-1)] = np.nan
    return shortened


def path(css: str, data: str, attributes: str = "") -> str:
    return f'<path class="{css}" d="{data}"{attributes}/>' if data else ""


def _runs(places: Array) -> list[Array]:
    gaps = np.flatnonzero(~np.isfinite(places).all(axis=1)).tolist()
    return [places[start + 1 : stop] for start, stop in zip([-1, *gaps], [*gaps, len(places)], strict=True)]


def _through(places: Array) -> str:
    return _written("M%d %d" + " %d %d" * (len(places) - 1), places)


def _written(template: str, places: Array) -> str:
    return template % tuple(np.rint(places.clip(-_REACH, _REACH)).astype(np.int32).ravel().tolist())


def arrowheads(tips: Array, heads: Array) -> Array:
    """Triangles, for `Canvas.polygons`. Each of `heads` runs from the middle of a base to its tip."""
    necks, across = tips - heads, heads[:, ::-1] * (0.38, -0.38)
    return np.stack([tips, necks + across, necks - across], axis=1)


def joined(lines: Array) -> Array:
    """Lines of equally many points, shape (lines, points, 2), as one with a gap after each."""
    return np.concatenate([lines, np.full((len(lines), 1, 2), np.nan)], axis=1).reshape(-1, 2)
