"""Marks at single points: dots, which may be draggable, and text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np

from tiza.kit.arrays import Indices, as_columns, as_floats, as_rows
from tiza.kit.canvas import Canvas, path
from tiza.kit.handles import Point, Points
from tiza.kit.labels import SIDES
from tiza.kit.mark import MANY, AxisNeeds, Mark
from tiza.kit.numbers import number
from tiza.kit.palette import css_color
from tiza.kit.part import one_of
from tiza.kit.text import Phrase, Text, escape, to_plain
from tiza.kit.values import Values
from tiza.kit.widget import control_of, drawing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

_MAX_SIZE = 400
_ROLE = Phrase("kit.movable")


class Dots(Mark):
    """Points, as `x` and `y` or as rows: a `circle`, `square` or `ring`, `size` pixels across.

    Colour, size and opacity may differ from point to point. `Dots(self.points)` can be dragged.

    >>> Plot(Dots([1, 2, 3], [2, 1, 3], color=[10, 20, 40], size=[6, 9, 14]))
    """

    clipped = False
    points_per_item = 1

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        *,
        size: float | ArrayLike | None = None,
        shape: str = "circle",
        **style: Unpack[Style],
    ) -> None:
        name = type(self).__name__
        super().__init__(as_rows(x, self.dimensions, name) if y is None else as_columns(name, x, y), **style)
        self.shape = one_of(shape, ("circle", "square", "ring"), "a shape")
        control = control_of(x) if y is None else None
        movable = isinstance(control, Points) and (control.when is None or control.when(drawing.get()))
        self.control = control if movable and isinstance(control, Points) else None
        many = len(self.points) > MANY
        sizes = as_floats((13 if movable else 3.5 if many else 9) if size is None else size, "size")
        if (sizes < 0).any() or (sizes > _MAX_SIZE).any():
            raise ValueError(
                f"a dot's size is in pixels, from 0 to {_MAX_SIZE}; "
                "scale the values, as in 20 * np.sqrt(v / v.max())"
            )
        self.size = 9.0 if sizes.ndim else float(sizes)
        self.sizes = np.nan_to_num(self.per_item(sizes, "size")) if sizes.ndim else None
        self.is_crowd = many

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(fixed=self.control is not None)

    def draw(self, canvas: Canvas) -> str:
        if self.control:
            canvas.handles.append(self._handles(self.control, canvas))
            return ""
        places = canvas.place(self.points)

        def dots(chosen: Indices, size: float) -> str:
            runs = canvas.crowd(places[chosen]) if self.is_crowd else [canvas.dots(places[chosen])]
            return "".join(self._dots(run, size) for run in runs)

        if self.sizes is None:
            return self.styled(canvas, lambda chosen: dots(chosen, self.size))
        grain = max(0.5, self.sizes.max(initial=0) / 8) if self.is_crowd else 0.5
        steps = np.rint(self.sizes / grain).astype(int)
        # Negated, so that the large dots are drawn first and do not hide the small.
        return self.styled(canvas, lambda chosen: dots(chosen, grain * steps[chosen].max(initial=0)), -steps)

    def swatch(self) -> str:
        return self._dots("M11 6h.01", min(self.size, 10))

    @property
    def is_readable(self) -> bool:
        return self.control is None

    def values(self) -> Values | None:
        return None if self.control else Values(self.points, colors=self.color_values)

    def _dots(self, data: str, size: float) -> str:
        css = "dots square" if self.shape == "square" else "dots"
        size *= 0.88 if self.shape == "square" else 1
        # A rim sets a dot off from those behind it. In a crowd it would only double the page's weight.
        has_rim = size >= 7 and not self.is_crowd
        rim = path(f"{css} blank", data, f' stroke-width="{size + 2:g}"') if has_rim else ""
        hole = path("dots blank", data, f' stroke-width="{size * 0.55:g}"') if self.shape == "ring" else ""
        return rim + path(css, data, f' stroke-width="{size:g}"') + hole

    def _handles(self, control: Points, canvas: Canvas) -> str:
        """Sliders, to a screen reader, which then passes the arrow keys on."""
        places = canvas.projection.place(self.points).tolist()
        name = escape(to_plain(control.given_label or self.label or Phrase("kit.point")))
        html = []
        colors = canvas.colors.each(self.color_values, len(places))
        for index, (point, place) in enumerate(zip(self.points.tolist(), places, strict=True)):
            left, top = (min(max(0.0, fraction), 1) for fraction in place)
            beyond = " beyond" if abs(left - place[0]) + abs(top - place[1]) > 0.002 else ""
            size = self.size if self.sizes is None else self.sizes[index]
            style = f"left:{left:.2%};top:{top:.2%};--size:{size:g}px"
            if color := colors[index]:
                style += f";color:{css_color(color)}"
            coordinates = list(zip("xyz", point, strict=False))
            hooks = " ".join(f'data-{axis}="{at!r}"' for axis, at in coordinates)
            said = ", ".join(f"{axis} = {number(at)}" for axis, at in coordinates)
            ordinal = "" if isinstance(control, Point) else f" {index + 1}"
            html.append(
                f'<span class="handle {self.shape} {self.color}{beyond}" data-point {hooks} '
                f'data-for="{control.name}" data-index="{index}" tabindex="0" role="slider" '
                f'style="{style}" aria-label="{name}{ordinal}" '
                f'aria-roledescription="{_ROLE}" aria-valuenow="{100 - 100 * top:.0f}" '
                f'aria-valuetext="{said}">'
                "</span>"
            )
        return "".join(html)


class Label(Mark):
    """Text by a point: `above`, `below`, `left`, `right` or `center`. It changes side to stay in sight.

    >>> Plot(Dots(1, 2), Label(1, 2, "$P$", side="right"))
    """

    default_color = "ink"

    def __init__(
        self, x: float, y: float, text: Text, *, side: str = "above", **style: Unpack[Style]
    ) -> None:
        super().__init__(as_rows((x, y), 2, "Label"), **style)
        self.text, self.side = text, SIDES[one_of(side, SIDES, "a side")]

    def draw(self, canvas: Canvas) -> str:
        canvas.labels.add(
            canvas.projection.place(self.points)[0], self.text, f"plot-label {self.color}", self.side
        )
        return ""
