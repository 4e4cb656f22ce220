"""Marks at single points: dots, which may be draggable, and text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from tiza.kit.arrays import as_columns, as_rows
from tiza.kit.canvas import Canvas, path
from tiza.kit.handles import Point, Points
from tiza.kit.labels import SIDES
from tiza.kit.mark import Mark
from tiza.kit.numbers import number
from tiza.kit.part import one_of
from tiza.kit.text import Phrase, Text, escape, to_plain
from tiza.kit.widget import control_of, drawing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

_ROLE = Phrase("kit.movable")


class Dots(Mark):
    clipped = False

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike | None = None,
        *,
        size: float | None = None,
        shape: str = "circle",
        **style: Unpack[Style],
    ) -> None:
        name = type(self).__name__
        super().__init__(as_rows(x, self.dimensions, name) if y is None else as_columns(name, x, y), **style)
        self.shape = one_of(shape, ("circle", "square", "ring"), "a shape")
        control = control_of(x) if y is None else None
        movable = isinstance(control, Points) and (control.when is None or control.when(drawing.get()))
        self.control = control if movable and isinstance(control, Points) else None
        self.size = float(size or (13 if movable else 9))

    def draw(self, canvas: Canvas) -> str:
        if self.control:
            canvas.handles.append(self._handles(self.control, canvas))
            return ""
        return self._dots(canvas.dots(canvas.place(self.points)), self.size)

    def swatch(self) -> str:
        return self._dots("M11 6h.01", min(self.size, 10))

    def _dots(self, data: str, size: float) -> str:
        css = "dots square" if self.shape == "square" else "dots"
        size *= 0.88 if self.shape == "square" else 1
        rim = path(f"{css} blank", data, f' stroke-width="{size + 2:g}"') if size >= 7 else ""
        hole = path("dots blank", data, f' stroke-width="{size * 0.55:g}"') if self.shape == "ring" else ""
        return rim + path(css, data, f' stroke-width="{size:g}"') + hole

    def _handles(self, control: Points, canvas: Canvas) -> str:
        """Sliders, to a screen reader, which then passes the arrow keys on."""
        places = canvas.projection.place(self.points).tolist()
        name = escape(to_plain(control.given_label or self.label or Phrase("kit.point")))
        html = []
        for index, (point, place) in enumerate(zip(self.points.tolist(), places, strict=True)):
            left, top = (min(max(0.0, fraction), 1) for fraction in place)
            beyond = " beyond" * (abs(left - place[0]) + abs(top - place[1]) > 0.002)
            coordinates = list(zip("xyz", point, strict=False))
            hooks = " ".join(f'data-{axis}="{at!r}"' for axis, at in coordinates)
            said = ", ".join(f"{axis} = {number(at)}" for axis, at in coordinates)
            ordinal = "" if isinstance(control, Point) else f" {index + 1}"
            html.append(
                f'<span class="handle {self.shape} {self.color}{beyond}" data-point {hooks} '
                f'data-for="{control.name}" data-index="{index}" tabindex="0" role="slider" '
                f'style="left:{left:.2%};top:{top:.2%};--size:{self.size:g}px" aria-label="{name}{ordinal}" '
                f'aria-roledescription="{_ROLE}" aria-valuenow="{100 - 100 * top:.0f}" '
                f'aria-valuetext="{said}">'
                "</span>"
            )
        return "".join(html)


class Label(Mark):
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
