"""Marks for samples and measurements."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

import numpy as np

from tiza.kit.arrays import Array, Indices, as_columns, as_floats
from tiza.kit.canvas import Canvas, path
from tiza.kit.fills import Area, Rects
from tiza.kit.mark import AxisNeeds, Mark
from tiza.kit.numbers import number
from tiza.kit.scales import Scale
from tiza.kit.text import Phrase
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

MAX_BINS = 1000
_DENSITY_GRID = 512
_KERNEL_REACH = 4
"""In bandwidths. Beyond it a Gaussian kernel is too low to see."""


def _finite_sample(values: ArrayLike, what: str) -> Array:
    sample = as_floats(values, what).ravel()
    # Larger values would overflow when squared.
    return sample[np.isfinite(sample)].clip(-1e150, 1e150)


class Histogram(Rects):
    """How many of the values fall in each bin. `bins` is a count or the edges, and `range` is (low, high).

    A few whole numbers get a bin each. With `density`, a bar's area is its share of all the values.

    >>> Plot(Histogram(np.random.default_rng(0).normal(size=500), bins=20, density=True))
    """

    css = "solid bins"

    def __init__(
        self,
        values: ArrayLike,
        *,
        bins: int | ArrayLike | None = None,
        range: tuple[float, float] | None = None,
        density: bool = False,
        **style: Unpack[Style],
    ) -> None:
        sample = _finite_sample(values, "a Histogram")
        self.edges = _bin_edges(sample, bins, range)
        self.heights = np.histogram(sample, self.edges)[0].astype(float)
        if density:
            self.heights /= max(len(sample), 1) * np.diff(self.edges)
        self.density = density
        super().__init__(self.edges[:-1], 0, self.edges[1:], self.heights, **style)

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(from_zero=True, integer=not self.density) if axis else AxisNeeds()

    def fill(self, data: str) -> str:
        return path(self.css, data)

    def values(self) -> Values:
        lows, highs = self.edges[:-1], self.edges[1:]
        extra = {
            Phrase("kit.bin"): [
                f"{number(low)} … {number(high)}" for low, high in zip(lows, highs, strict=True)
            ],
            Phrase("kit.density" if self.density else "kit.count"): self.heights,
        }
        tops = np.column_stack([(lows + highs) / 2, self.heights])
        return Values(tops, extra=extra, boxes=self.points.reshape(-1, 2, 2), coordinates=False)


def _bin_edges(sample: Array, bins: int | ArrayLike | None, ends: tuple[float, float] | None) -> Array:
    if isinstance(bins, str):
        raise TypeError("bins= is a count or a list of edges; leave it out to have it chosen")
    if bins is None:
        low, high = ends or ((sample.min(), sample.max()) if sample.size else (0, 1))
        if high - low <= 60 and not (sample % 1).any():
            return np.arange(math.ceil(low) - 0.5, math.floor(high) + 1)
        bins = min(max(round(2 * len(sample) ** (1 / 3)), 5), 60)  # Rice's rule
    given = as_floats(bins, "bins")
    if not 1 <= (given.size - 1 if given.ndim else given) <= MAX_BINS:
        raise ValueError(
            f"a Histogram has from 1 to {MAX_BINS} bins; give bins= a count or edges within that"
        )
    if given.ndim and not (np.diff(given) > 0).all():
        raise ValueError("the edges in bins= must rise; sort them, and leave out repeats")
    return given if given.ndim else np.histogram_bin_edges(sample, int(given), ends).astype(float)


class Density(Area):
    """A smooth estimate of the density of the values, with a Gaussian kernel.

    `bandwidth` is the kernel's standard deviation; by default it follows Silverman's rule.

    >>> Plot(Density(np.random.default_rng(0).normal(size=500)))
    """

    default_width = 2.25

    def __init__(self, values: ArrayLike, *, bandwidth: float | None = None, **style: Unpack[Style]) -> None:
        if bandwidth is not None and not 0 < bandwidth < math.inf:
            raise ValueError(f"a Density's bandwidth must be above 0, not {bandwidth:g}")
        self.observed = sample = _finite_sample(values, "a Density")
        self.bandwidth = bandwidth or _silverman(sample)
        reach = 3 * self.bandwidth
        super().__init__([sample.min() - reach, sample.max() + reach] if sample.size else [], 0, **style)

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(from_zero=axis == 1)

    def sample_x(self, x: Scale) -> None:
        if not self.observed.size:
            return
        along = x.samples(_DENSITY_GRID // 2)
        # Values are first gathered on a fine grid, so that a large sample costs no more than a small one.
        reach = _KERNEL_REACH * self.bandwidth
        counts, edges = np.histogram(self.observed, 4 * _DENSITY_GRID, (along[0] - reach, along[-1] + reach))
        step = edges[1] - edges[0]
        half = math.ceil(reach / step)
        kernel = np.exp(-0.5 * (np.arange(-half, half + 1) * step / self.bandwidth) ** 2)
        smoothed = np.convolve(counts, kernel / kernel.sum())[half : half + len(counts)]
        heights = np.interp(along, edges[:-1] + step / 2, smoothed / (len(self.observed) * step))
        self.points = as_columns("Density", along, heights, along, 0).reshape(-1, 2)

    def fill(self, data: str) -> str:
        return path("tint", data, ' stroke-width="0"')

    def draw(self, canvas: Canvas) -> str:
        return super().draw(canvas) + self.stroke(canvas.line(canvas.place(self.points[::2])))

    def swatch(self) -> str:
        return self.fill("M2 3h18v9H2z") + self.stroke("M2 3h18")


def _silverman(sample: Array) -> float:
    if not sample.size:
        return 1.0
    ordered = np.sort(sample)
    quartiles = ordered[(3 * len(ordered)) // 4] - ordered[len(ordered) // 4]
    spread = min(sample.std(), quartiles / 1.34) or sample.std() or abs(ordered[0]) / 10 or 1
    return float(0.9 * spread * len(sample) ** -0.2)


class Stems(Mark):
    """A stem from `base` to each point, with a dot on its end: for a discrete signal or distribution.

    >>> Plot(Stems([0, 1, 2, 3], [0.125, 0.375, 0.375, 0.125]))
    """

    default_width = 1.5
    points_per_item = 2

    def __init__(
        self, x: ArrayLike, y: ArrayLike, *, base: float = 0, size: float = 7, **style: Unpack[Style]
    ) -> None:
        super().__init__(as_columns("Stems", x, base, x, y).reshape(-1, 2), **style)
        self.size = float(size)

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(from_zero=True) if axis else AxisNeeds(integer=not (self.points[:, 0] % 1).any())

    def draw(self, canvas: Canvas) -> str:
        pairs = canvas.place_floored(self.points).reshape(-1, 2, 2)

        def group(chosen: Indices) -> str:
            return self._stems(canvas.segments(pairs[chosen]), canvas.dots(pairs[chosen, 1]))

        return self.styled(canvas, group)

    def _stems(self, lines: str, dots: str) -> str:
        return self.stroke(lines) + path("dots", dots, f' stroke-width="{self.size:g}"')

    def swatch(self) -> str:
        return self._stems("M11 12V3", "M11 3h.01")

    def values(self) -> Values:
        return Values(self.points[1::2], colors=self.color_values)


class ErrorBars(Mark):
    """A bar through each point, `error` to either side of it, or `error` below it and `above` above it.

    >>> Plot(ErrorBars([1, 2, 3], [2.0, 2.9, 4.2], 0.3), Dots([1, 2, 3], [2.0, 2.9, 4.2]))
    """

    default_width = 1.5
    points_per_item = 2

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        error: ArrayLike,
        above: ArrayLike | None = None,
        *,
        horizontal: bool = False,
        **style: Unpack[Style],
    ) -> None:
        columns = as_columns("ErrorBars", x, y, error, error if above is None else above)
        if (columns[:, 2:] < 0).any():
            raise ValueError("an error is a distance from its point, and cannot be negative; take abs()")
        self.centres, self.along = columns[:, :2], int(not horizontal)
        ends = np.repeat(self.centres[:, None], 2, axis=1)
        ends[:, :, self.along] += columns[:, 2:] * (-1, 1)
        super().__init__(ends.reshape(-1, 2), **style)

    def draw(self, canvas: Canvas) -> str:
        bars = canvas.place_floored(self.points).reshape(-1, 2, 2)
        cap = np.zeros((2, 2))
        cap[:, 1 - self.along] = np.array([-1, 1]) * min(70, 2000 / max(len(bars), 1))
        lines = np.stack([bars, bars[:, :1] + cap, bars[:, 1:] + cap], axis=1)
        return self.styled(canvas, lambda chosen: self.stroke(canvas.segments(lines[chosen])))

    def swatch(self) -> str:
        return self.stroke("M11 1v10M8 1h6M8 11h6" if self.along else "M3 6h16M3 3v6M19 3v6")

    def values(self) -> Values:
        spans = [f"{number(low)} … {number(high)}" for low, high in self.points[:, self.along].reshape(-1, 2)]
        return Values(self.centres, colors=self.color_values, extra={Phrase("kit.bin"): spans})
