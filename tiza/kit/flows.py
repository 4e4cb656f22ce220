"""Marks for a vector field: an arrow at each point of a grid, or the curves that follow the field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np

from tiza.kit.arrays import Array, as_floats, as_rows
from tiza.kit.canvas import WIDTH, Canvas, arrowheads, joined, path
from tiza.kit.lines import Arrow
from tiza.kit.mark import Mark
from tiza.kit.scales import Scale
from tiza.kit.text import Phrase
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

VectorFunction: TypeAlias = Callable[[Array, Array], Any]

_STEP = WIDTH / 90
"""How far a streamline advances at a time, on the canvas."""


def _checked(f: VectorFunction, mark: Mark) -> VectorFunction:
    if not callable(f):
        raise TypeError(
            f"{type(mark).__name__} takes a function f(X, Y) that returns (U, V); for arrays use Arrow"
        )
    return f


def _vectors(f: VectorFunction, points: Array) -> Array:
    """The field at each point, as rows."""
    result = f(points[:, 0], points[:, 1])
    if not hasattr(result, "__len__") or len(result) != 2:
        raise ValueError("a field f(X, Y) must return its two components, as in `return -Y, X`")
    vectors = np.empty_like(points)
    for axis in (0, 1):
        vectors[:, axis] = as_floats(result[axis], "a field's component")
    return vectors


def _on_canvas(canvas: Canvas, points: Array, vectors: Array) -> Array:
    """Vectors at points, in the canvas's units."""
    stretch = canvas.projection.matrix.diagonal() * canvas.size
    if any(canvas.projection.log):
        stretch = stretch / np.where(canvas.projection.log, points * np.log(10), 1)
    stretched: Array = vectors * stretch
    return stretched


def _require_ends(scales: Sequence[Scale], mark: Mark) -> None:
    if any(scale.is_arbitrary for scale in scales):
        raise ValueError(f"{type(mark).__name__} needs x=(low, high) and y=(low, high) on its Plot")


class VectorField(Arrow):
    """An arrow of `f(X, Y) = (U, V)` at each point of a grid, `count` across. The longest fill their cells.

    With `normalize` all are equally long. With `color="length"` the plot's colour scale shows their lengths.

    >>> Plot(VectorField(lambda x, y: (-y, x)), x=(-1, 1), y=(-1, 1))
    """

    default_color = "grey"
    default_width = 1.25

    def __init__(
        self, f: VectorFunction, *, count: int = 17, normalize: bool = False, **style: Unpack[Style]
    ) -> None:
        if not 2 <= count <= 80:
            raise ValueError(f"count= is the number of arrows across the plot, from 2 to 80, not {count}")
        self.by_length = isinstance(style.get("color"), str) and style["color"] == "length"
        if self.by_length:
            style["color"] = None
        Mark.__init__(self, np.empty((0, 2)), **style)
        self.f, self.count, self.normalize = _checked(f, self), count, normalize

    def sample(self, scales: Sequence[Scale]) -> None:
        _require_ends(scales, self)
        counts = self.count, max(2, round(self.count * scales[1].length / scales[0].length))
        middles = (scale.samples(2 * count + 1)[1::2] for scale, count in zip(scales, counts, strict=True))
        self.centres = np.stack(np.meshgrid(*middles), axis=-1).reshape(-1, 2)
        self.vectors = _vectors(self.f, self.centres)
        if self.by_length:
            self.color_values = np.hypot(*self.vectors.T)

    @property
    def item_count(self) -> int:
        return len(getattr(self, "centres", ()))

    def draw(self, canvas: Canvas) -> str:
        shafts = _on_canvas(canvas, self.centres, self.vectors)
        lengths = np.hypot(*shafts.T)[:, None]
        finite = np.sort(lengths[np.isfinite(lengths) & (lengths > 0)])
        # The few longest are cut short, or one arrow by a pole would shrink all the others to nothing.
        full = 0 if self.normalize or not finite.size else finite[int(0.9 * len(finite))]
        cell = WIDTH / self.count
        halves = 0.42 * cell * shafts / np.maximum(lengths, full)
        middles = canvas.place(self.centres)
        return self.arrows(canvas, middles - halves, middles + halves, min(0.32 * cell, WIDTH / 50))

    def values(self) -> Values:
        shown = {"$u$": self.vectors[:, 0], "$v$": self.vectors[:, 1]}
        return Values(self.centres, extra={**shown, Phrase("kit.length"): np.hypot(*self.vectors.T)})


class Streamlines(Mark):
    """Curves that follow the field `f(X, Y) = (U, V)`, about `count` across the plot.

    Given `starts`, it draws instead the path that sets off from each of those points, `length` widths of the
    plot long at most.

    >>> Plot(Streamlines(lambda x, y: (y, -np.sin(x))), x=(-4, 4), y=(-3, 3))
    """

    rigid = True
    default_width = 1.25

    def __init__(
        self,
        f: VectorFunction,
        *,
        starts: ArrayLike | None = None,
        count: int = 22,
        length: float = 5,
        **style: Unpack[Style],
    ) -> None:
        if not (2 <= count <= 60 and 0 < length <= 50):
            raise ValueError("Streamlines takes a count= from 2 to 60, and a length= above 0 and up to 50")
        super().__init__(np.empty((0, 2)), **style)
        self.f, self.count, self.length = _checked(f, self), count, length
        self.starts = None if starts is None else as_rows(starts, 2, "starts=")

    def sample(self, scales: Sequence[Scale]) -> None:
        _require_ends(scales, self)

    def draw(self, canvas: Canvas) -> str:
        if self.starts is None:
            lines = self._evenly_spaced(canvas)
        else:
            traced = self._trace(
                canvas, canvas.place(self.starts), 1, round(self.length * WIDTH / _STEP), margin=WIDTH
            )
            lines = [line[np.isfinite(line[:, 0])] for line in traced]
        lines = [line for line in lines if len(line) > 3]
        if not lines:
            return ""
        at = [min(len(line) // 2, 20) if self.starts is not None else len(line) // 2 for line in lines]
        before, tips = (np.array([line[i + k] for line, i in zip(lines, at, strict=True)]) for k in (-1, 0))
        heads = (
            (tips - before)
            / np.hypot(*(tips - before).T)[:, None]
            * WIDTH
            * (0.3 / max(self.count, 10) + 0.004 * self.width)
        )
        curves = np.concatenate([joined(line[None]) for line in lines])
        return self.stroke(canvas.line(curves)) + path(
            "solid", canvas.polygons(arrowheads(tips + heads / 2, heads))
        )

    def _trace(self, canvas: Canvas, places: Array, signs: Array | int, steps: int, margin: float) -> Array:
        """Follow the field from all the places at once, by the midpoint rule: shape (places, steps, 2).

        A line is NaN from where it leaves the figure by `margin`, or comes to rest.
        """

        def direction(at: Array) -> Array:
            points = canvas.projection.point_at(at / canvas.size)
            vectors = _on_canvas(canvas, points, _vectors(self.f, points))
            return vectors * (signs * _STEP / np.hypot(vectors[:, 0], vectors[:, 1]))[:, None]

        trail, middle = [places], canvas.size / 2
        for _ in range(steps):
            first = direction(places)
            step = direction(places + first / 2)
            places = places + step
            turned_back = (first * step).sum(axis=1) < 0
            places[turned_back | ~(np.abs(places - middle) <= middle + margin).all(axis=1)] = np.nan
            if np.isnan(places[:, 0]).all():
                break
            trail.append(places)
        return np.stack(trail, axis=1)

    def _evenly_spaced(self, canvas: Canvas) -> list[Array]:
        """Lines are traced both ways from a grid of seeds. Each ends at a cell that another has taken."""
        cell = WIDTH / self.count
        across, down = (np.arange(0.5 * cell, side, cell) for side in canvas.size)
        seeds = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        seeds = seeds[np.argsort(np.rint(np.hypot(*(seeds - canvas.size / 2).T)), kind="stable")[::-1]]
        trails = self._trace(canvas, np.tile(seeds, (2, 1)), np.repeat([1, -1], len(seeds)), 70, margin=_STEP)
        cells = np.nan_to_num(np.floor(trails / cell + 1) @ (1, 1024), nan=-1).astype(int)
        taken, lines = {-1}, []
        for seed, first_cell in enumerate(cells[: len(seeds), 0].tolist()):
            if first_cell in taken:
                continue
            own = {first_cell}
            ahead = _free_steps(cells[seed].tolist(), taken, own)
            behind = _free_steps(cells[seed + len(seeds)].tolist(), taken, own)
            if (ahead + behind) * _STEP > 2.5 * cell:
                taken |= own
                lines.append(
                    np.concatenate([trails[seed + len(seeds), 1:behind][::-1], trails[seed, :ahead]])
                )
        return lines

    def swatch(self) -> str:
        return self.stroke("M2 6h18") + path("solid", "M15 6l-7 3V3z")


def _free_steps(cells: list[int], taken: set[int], own: set[int]) -> int:
    """How many steps a line takes before it meets another, or itself. Its cells are added to `own`."""
    current = cells[0]
    for step, cell in enumerate(cells):
        if cell != current and (cell in taken or cell in own):
            return step
        own.add(current := cell)
    return len(cells)
