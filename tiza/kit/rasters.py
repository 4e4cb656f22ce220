"""Marks that are a grid of coloured cells. Each is drawn as one image, however many cells it has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

import numpy as np

from tiza.kit.arrays import Array, Indices, as_floats
from tiza.kit.canvas import Canvas, path
from tiza.kit.colors import MISSING
from tiza.kit.contours import Field
from tiza.kit.mark import AxisNeeds, Mark
from tiza.kit.numbers import number
from tiza.kit.palette import Color, text_on
from tiza.kit.png import direct_image, indexed_images
from tiza.kit.scales import Scale
from tiza.kit.text import Phrase, T, Text
from tiza.kit.values import Values, cell_edges, grid_values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

Extent: TypeAlias = "ArrayLike | Sequence[Text] | None"

MAX_CELLS = 2048**2
_MAX_NUMBERS = 400
_RESAMPLED = 600
"""Pixels along an axis on which the cells are not equally wide."""


class _Cells:
    """Where a grid's columns, or its rows, lie on their axis."""

    def __init__(self, given: Any, count: int, what: str) -> None:
        self.names: dict[float, Text] = {}
        self.by_index = given is None
        """Whether the author left it to the plot."""
        self.edges: Array = np.linspace(-0.5, count - 0.5, count + 1)
        if given is None:
            return
        if not np.ndim(given):
            raise TypeError(f"{what} is (low, high), or a centre or a name for each cell")
        if isinstance(given, np.ndarray) and given.ndim == 2:
            raise ValueError(f"{what} takes the 1-D array that you gave to meshgrid, not its result")
        if len(given) == count and all(isinstance(name, str | T) for name in given):
            self.names = dict(enumerate(given))
        elif len(given) == 2 and (count != 2 or isinstance(given, tuple)):
            low, high = as_floats(given, what)
            self.edges = np.linspace(low, high, count + 1)
        elif len(given) == count:
            self.edges = cell_edges(as_floats(given, what))
        else:
            raise ValueError(f"{what} needs (low, high), or {count} centres or names, not {len(given)}")
        steps = np.diff(self.edges)
        if not ((steps > 0).all() or (steps < 0).all()):
            raise ValueError(f"{what} must rise all the way, or fall all the way; sort it")

    @property
    def centres(self) -> Array:
        centres: Array = (self.edges[:-1] + self.edges[1:]) / 2
        return centres

    def on_screen(self, scale: Scale, upward: bool) -> tuple[Indices, float, float]:
        """The cell for each pixel of the image, and where it starts and stops as fractions of the figure."""
        places = np.array([scale.fraction(edge) for edge in self.edges.tolist()]).clip(-30, 30)
        places = 1 - places if upward else places
        cells = np.arange(len(places) - 1)
        if places[0] > places[-1]:
            places, cells = places[::-1], cells[::-1]
        if np.ptp(np.diff(places)) < 1e-6:
            return cells, places[0], places[-1]
        start, stop = places[[0, -1]].clip(0, 1)
        pixels = start + (np.arange(_RESAMPLED) + 0.5) * (stop - start) / _RESAMPLED
        return cells[(np.searchsorted(places, pixels) - 1).clip(0, len(cells) - 1)], start, stop


class _Raster(Mark):
    def __init__(
        self, shape: Sequence[int], x: Extent, y: Extent, smooth: bool, **style: Unpack[Style]
    ) -> None:
        name = type(self).__name__
        if not 0 < shape[0] * shape[1] <= MAX_CELLS:
            raise ValueError(
                f"a {name} has from 1 to {MAX_CELLS:,} cells, not {shape[0]} × {shape[1]}; "
                "thin out a large one, as in values[::4, ::4]"
            )
        if style.get("color") is not None:
            raise TypeError(f'a {name} has no color=; give the Plot a scheme, as in color="heat"')
        self.cells = _Cells(x, shape[1], f"x= of a {name}"), _Cells(y, shape[0], f"y= of a {name}")
        super().__init__(np.column_stack([each.edges[[0, -1]] for each in self.cells]), **style)
        self.smooth = smooth

    def needs(self, axis: int) -> AxisNeeds:
        """Rows that are counted or named run from the top, as in a matrix."""
        cells = self.cells[axis]
        counted = cells.by_index or bool(cells.names)
        return AxisNeeds(tight=True, integer=counted, reverse=counted and axis == 1, names=cells.names)

    def sample(self, scales: Sequence[Scale]) -> None:
        """A grid with no extent of its own covers an axis whose ends the author gave."""
        for cells, scale in zip(self.cells, scales, strict=True):
            if cells.by_index and scale.axis.is_fixed:
                cells.edges = scale.samples(len(cells.edges))

    def arranged(self, canvas: Canvas, grid: Any) -> tuple[Any, str]:
        """The grid from the screen's top left corner, and the attributes that place its image."""
        columns, left, right = self.cells[0].on_screen(canvas.scales[0], upward=False)
        rows, top, bottom = self.cells[1].on_screen(canvas.scales[1], upward=True)
        width, height = canvas.size.tolist()
        attributes = (
            f'x="{left * width:z.0f}" y="{top * height:z.0f}" width="{(right - left) * width:.0f}" '
            f'height="{(bottom - top) * height:.0f}" preserveAspectRatio="none"'
        )
        sharp = "" if self.smooth else ' style="image-rendering:pixelated"'
        return grid.take(rows, axis=0).take(columns, axis=1), attributes + sharp

    def swatch(self) -> str:
        return path("solid", "M5 1h12v10H5z")


class Heatmap(_Raster):
    """A 2-D array, or a function `f(X, Y)`, as cells coloured by the plot's colour scale. NaN is left clear.

    `x` and `y` place the columns and the rows: `(low, high)`, their centres, or their names. Without them the
    grid covers the axes that the plot was given, or else is laid out as a matrix, with row 0 at the top.
    `numbers` writes each value in its cell, and `smooth` blends neighbouring cells.

    >>> Plot(Heatmap([[1, 2, 3], [4, 5, 6]]))
    """

    def __init__(
        self,
        values: ArrayLike | Field,
        *,
        x: Extent = None,
        y: Extent = None,
        numbers: bool = False,
        digits: int | None = None,
        smooth: bool = False,
        samples: int = 128,
        **style: Unpack[Style],
    ) -> None:
        self.f = values if callable(values) else None
        grid = np.empty((samples, samples)) if callable(values) else as_floats(values, "a Heatmap")
        if grid.ndim != 2:
            fix = "for a picture in colour use Image" if grid.ndim == 3 else "reshape it to rows and columns"
            raise ValueError(f"a Heatmap needs a 2-D array, not shape {grid.shape}; {fix}")
        if numbers and grid.size > _MAX_NUMBERS:
            raise ValueError(f"numbers=True fits up to {_MAX_NUMBERS} cells, not {grid.size}; leave it out")
        super().__init__(grid.shape, x, y, smooth, **style)
        self.grid = self.color_values = grid
        self.numbers, self.digits = numbers, digits
        is_matrix = not self.f and all(cells.by_index for cells in self.cells)
        self.equal_units = is_matrix and 0.5 <= grid.shape[1] / grid.shape[0] <= 3

    def sample(self, scales: Sequence[Scale]) -> None:
        super().sample(scales)
        if not self.f:
            return
        if any(cells.by_index and not s.axis.is_fixed for cells, s in zip(self.cells, scales, strict=True)):
            raise ValueError("a Heatmap of a function needs x=(low, high) and y=(low, high) on its Plot")
        x, y = np.meshgrid(self.cells[0].centres, self.cells[1].centres)
        self.grid = self.color_values = np.broadcast_to(as_floats(self.f(x, y), "f(X, Y)"), x.shape)

    def draw(self, canvas: Canvas) -> str:
        shades, palette = canvas.colors.of(self.grid)
        if self.numbers:
            self._write_numbers(canvas, shades, palette)
        pixels, attributes = self.arranged(canvas, (shades - MISSING).astype(np.uint8))
        light, dark = ([color[scheme] for color in palette] for scheme in (0, 1))
        if light == dark:
            return f'<image {attributes} href="{indexed_images(pixels, [light])[0]}"/>'
        on_light, on_dark = indexed_images(pixels, [light, dark])
        return (
            f'<image class="on-light" {attributes} href="{on_light}"/>'
            f'<image class="on-dark" display="none" {attributes} href="{on_dark}"/>'
        )

    def _write_numbers(self, canvas: Canvas, shades: Indices, palette: list[Color]) -> None:
        places = canvas.projection.place(self.values().points)
        for place, value, shade in zip(places, self.grid.ravel(), shades.ravel(), strict=True):
            if shade != MISSING:
                shown = number(
                    float(f"{value:.3g}") if self.digits is None and value % 1 else value, self.digits
                )
                canvas.labels.center(place, shown, "plot-cell", text_on(palette[shade]))

    def values(self) -> Values:
        return grid_values(self.cells[0].centres, self.cells[1].centres, colors=self.grid.ravel())


class Image(_Raster):
    """A picture: an array of shape (rows, columns) in grey, or (rows, columns, 3 or 4) in colour.

    Floats run from 0 to 1, and whole numbers to 255. Row 0 is at the top, and the axes are hidden unless
    `x` and `y` place the picture, as `(low, high)`.

    >>> Plot(Image(np.eye(8)))
    """

    equal_units = True

    def __init__(
        self,
        pixels: ArrayLike,
        *,
        x: Extent = None,
        y: Extent = None,
        smooth: bool = False,
        **style: Unpack[Style],
    ) -> None:
        array = as_floats(pixels, "an Image")
        if array.ndim != 2 and array.shape[2:] not in ((3,), (4,)):
            raise ValueError(f"an Image needs shape (rows, columns) or (rows, columns, 3), not {array.shape}")
        super().__init__(array.shape, x, y, smooth, **style)
        self.pixels = array
        self.white = 255 if np.asarray(pixels).dtype.kind in "iu" else 1

    def needs(self, axis: int) -> AxisNeeds:
        needs = super().needs(axis)
        needs.hidden = self.cells[axis].by_index
        return needs

    def _upright(self, scale: Scale) -> Array:
        """The rows in the order of their cells, such that the first row comes out on top."""
        first, last = (scale.fraction(edge) for edge in self.cells[1].edges[[0, -1]])
        return self.pixels if first > last else self.pixels[::-1]

    def sample(self, scales: Sequence[Scale]) -> None:
        super().sample(scales)
        self.grid = self._upright(scales[1])

    def draw(self, canvas: Canvas) -> str:
        levels = np.rint(np.nan_to_num(self.grid * (255 / self.white)).clip(0, 255)).astype(np.uint8)
        pixels, attributes = self.arranged(canvas, levels)
        return f'<image {attributes} href="{direct_image(pixels)}"/>'

    def values(self) -> Values:
        channels = self.grid.reshape(self.grid.shape[0] * self.grid.shape[1], -1).T
        names: Sequence[Text] = "RGBA" if len(channels) > 1 else [Phrase("kit.value")]
        extra = dict(zip(names, channels, strict=False))
        return grid_values(self.cells[0].centres, self.cells[1].centres, extra=extra)
