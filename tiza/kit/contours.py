"""Marks drawn from a function of the plane: level curves and regions, found by marching squares."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias, Unpack

import numpy as np

from tiza.kit.arrays import Array, as_floats
from tiza.kit.canvas import Canvas, path
from tiza.kit.mark import Filled, Mark
from tiza.kit.palette import paint
from tiza.kit.scales import Scale
from tiza.kit.text import Phrase
from tiza.kit.values import Values, grid_values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

Field: TypeAlias = "Callable[[Array, Array], ArrayLike]"


def sampled(f: Field, scales: Sequence[Scale], count: int) -> tuple[Array, Array, Array]:
    """X, Y and f(X, Y) on a grid over the first two axes."""
    x, y = np.meshgrid(scales[0].samples(count), scales[1].samples(count))
    z = as_floats(f(x, y), "f(X, Y)")
    if z.shape not in (x.shape, ()):
        raise ValueError(
            f"f(X, Y) must give a value for each point of the grid, shape {x.shape}, not {z.shape}"
        )
    return x, y, np.broadcast_to(z, x.shape)


class OverGrid(Mark):
    """A mark that is a function over the whole of the x and y axes."""

    def __init__(self, f: Field, samples: int, **style: Unpack[Style]) -> None:
        if not callable(f):
            raise TypeError(f"{type(self).__name__} takes a function f(X, Y) of two arrays")
        super().__init__(np.empty((0, self.dimensions)), **style)
        self.f, self.samples = f, max(samples, 2)
        self.z: Array = np.empty((0, 0))

    def sample(self, scales: Sequence[Scale]) -> None:
        x, y, self.z = sampled(self.f, scales, self.samples)
        self.x, self.y = x[0], y[:, 0]


class Contours(OverGrid):
    """Level curves of `f(X, Y)`. `levels` is a count or a list.

    `fill` colours the bands between them by the plot's colour scale. With a `color` of the theme, it shades
    them in that colour instead, more deeply towards the low values.

    >>> Plot(Contours(lambda x, y: x**2 + y**2, fill=True), x=(-1, 1), y=(-1, 1))
    """

    default_width = 1

    def __init__(
        self,
        f: Field,
        *,
        levels: int | ArrayLike = 8,
        fill: bool = False,
        samples: int = 48,
        **style: Unpack[Style],
    ) -> None:
        super().__init__(f, samples, **style)
        self.wanted, self.filled = levels, fill
        self.uses_scale = fill and style.get("color") is None

    def sample(self, scales: Sequence[Scale]) -> None:
        super().sample(scales)
        finite = self.z[np.isfinite(self.z)]
        self.extremes = np.array([finite.min(), finite.max()] if finite.size else [np.nan, np.nan])
        if isinstance(self.wanted, int):
            self.levels = np.linspace(self.extremes[0], self.extremes[1], self.wanted + 2)[1:-1]
        else:
            self.levels = as_floats(self.wanted, "levels").ravel()
        if self.uses_scale:
            self.color_values = self.extremes

    def draw(self, canvas: Canvas) -> str:
        if self.uses_scale:
            return self._colored_bands(canvas)
        outlines = _outlines(canvas, self.z, self.levels)
        if not self.filled:
            return self.stroke("".join(outlines))
        shade = f' fill-opacity="{min(0.16, 0.6 / max(len(outlines), 1)):.3f}" stroke-width="{self.width:g}"'
        return "".join(path("band", outline, shade) for outline in outlines)

    def _colored_bands(self, canvas: Canvas) -> str:
        """From the highest down, each covering all that lies below its upper level."""
        least, most = self.extremes
        levels = np.sort(self.levels[(self.levels > least) & (self.levels < most)])
        bounds = np.concatenate([[least], levels, [most]])
        shades, palette = canvas.colors.of((bounds[:-1] + bounds[1:]) / 2)
        outlines = _outlines(canvas, self.z, np.append(levels, np.nextafter(most, np.inf)))
        return "".join(
            path("solid region", outline, f" {paint(palette[shade])}")
            for outline, shade in reversed(list(zip(outlines, shades.tolist(), strict=True)))
        )

    def values(self) -> Values:
        return grid_values(self.x, self.y, extra={Phrase("kit.value"): self.z.ravel()})


class Region(OverGrid, Filled):
    """Shades the part of the plot where `f(X, Y) > 0`.

    >>> Plot(Region(lambda x, y: y - x**2), x=(-2, 2), y=(0, 4))
    """

    default_width = 0
    css = "tint region"

    def __init__(self, f: Field, *, samples: int = 48, **style: Unpack[Style]) -> None:
        super().__init__(f, samples, **style)

    def draw(self, canvas: Canvas) -> str:
        return self.fill(_outlines(canvas, -self.z, np.zeros(1))[0])


_recent: dict[tuple[bytes, ...], list[str]] = {}


def _outlines(canvas: Canvas, z: Array, levels: Array) -> list[str]:
    """For each level, path data around where `z` is below it.

    The last few are kept, since a background seldom changes from frame to frame.
    """
    z = z[:: -1 if canvas.scales[1].reverse else 1, :: -1 if canvas.scales[0].reverse else 1]
    key = z.tobytes(), levels.tobytes(), canvas.size.tobytes()
    if key not in _recent:
        if len(_recent) >= 8:
            del _recent[next(iter(_recent))]
        # Two more rings of samples, out of sight, close the curves that leave the figure.
        across = np.concatenate([[-0.04, -0.03], np.linspace(0, 1, len(z)), [1.03, 1.04]])
        places = np.stack(np.meshgrid(across, 1 - across), axis=-1).reshape(-1, 2) * canvas.size
        padded = np.pad(np.pad(np.where(np.isnan(z), np.inf, z), 1, mode="edge"), 1, constant_values=np.inf)
        _recent[key] = [canvas.shapes(_loops(padded, places, level)) for level in levels.tolist()]
    return _recent[key]


@functools.cache
def _crossings(case: int) -> list[tuple[int, int]]:
    """The edges by which a curve enters and leaves a cell.

    Bit k of `case` is corner k, where edge k starts.
    """
    inside = [case >> corner % 4 & 1 for corner in range(9)]
    entries = [edge for edge in range(4) if inside[edge] < inside[edge + 1]]
    return [(entry, next(e for e in range(entry, 8) if inside[e] > inside[e + 1]) % 4) for entry in entries]


def _loops(z: Array, places: Array, level: float) -> Array:
    """Closed curves, with NaN between them.

    Edge 2k joins sample k to the next in its row, and 2k + 1 in its column.
    """
    n = len(z)
    below = (z < level).astype(np.int8)
    cases = below[:-1, :-1] + 2 * below[:-1, 1:] + 4 * below[1:, 1:] + 8 * below[1:, :-1]
    rows, columns = np.nonzero(cases % 15)
    offsets = 0, 3, 2 * n, 1
    following = {
        corner + offsets[entry]: corner + offsets[leave]
        for corner, case in zip(
            (2 * (rows * n + columns)).tolist(), cases[rows, columns].tolist(), strict=True
        )
        for entry, leave in _crossings(case)
    }
    order = []
    while following:
        edge = next(iter(following))
        while edge in following:
            order.append(edge)
            edge = following.pop(edge)
        order.append(-2)
    edges = np.array(order, dtype=np.intp)
    first = edges // 2
    second = first + np.where(edges % 2, n, 1)
    values = z.ravel()
    share = np.nan_to_num((level - values[first]) / (values[second] - values[first]), nan=1).clip(0, 1)
    points: Array = places[first] + share[:, None] * (places[second] - places[first])
    points[edges < 0] = np.nan
    return points
