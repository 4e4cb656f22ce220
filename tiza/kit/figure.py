"""What flat and 3-D plots share: marks on a canvas, a legend, a description, and text over the drawing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NoReturn, TypeAlias

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.canvas import Canvas, path
from tiza.kit.colors import ColorScaleLike, PlotColors
from tiza.kit.mark import Mark
from tiza.kit.numbers import number
from tiza.kit.palette import paint
from tiza.kit.part import Frame, Part, flatten, keyed
from tiza.kit.projection import Projection
from tiza.kit.scales import Scale
from tiza.kit.text import Phrase, Text, escape, to_html, to_plain

Marks: TypeAlias = "Mark | Literal[False] | Sequence[Marks] | None"
"""What a plot takes: a mark or nested lists of marks, as in `[dots, show_fit and Curve(fit)]`."""


class Figure(Part):
    kind = "p"
    is_figure = True

    scales: list[Scale]
    projection: Projection
    ticks: tuple[list[tuple[float, Text]], list[tuple[float, Text]]] = [], []
    """The labels below and beside the drawing, each at a fraction of its axis."""

    def __init__(
        self, marks: Sequence[Marks], dimensions: int, title: Text, description: Text, aspect: float
    ) -> None:
        name = type(self).__name__

        def refuse(other: object) -> NoReturn:
            raise TypeError(
                f"{name} takes marks such as Dots(x, y) or Line(x, y), not {type(other).__name__}"
            )

        self.marks = flatten(marks, Mark, refuse)
        for mark in self.marks:
            if mark.dimensions != dimensions:
                raise TypeError(
                    f"{type(mark).__name__} is a {mark.dimensions}-D mark, and does not go in a {name}"
                )
        if not 0.1 <= aspect <= 10:
            raise ValueError(f"aspect is width over height, from 0.1 to 10, not {aspect:g}")
        self.title, self.description, self.aspect = title, description, aspect

    def data(self, axis: int) -> Array:
        return np.concatenate([np.empty(0), *(mark.points[:, axis] for mark in self.marks)])

    def fit_colors(self, given: ColorScaleLike) -> None:
        values = [mark.color_values for mark in self.marks if mark.color_values is not None]
        self.colors = PlotColors(given, values)

    def backdrop(self, canvas: Canvas) -> str:
        """The grid and the axes."""
        raise NotImplementedError

    def drawn(self) -> tuple[Canvas, list[tuple[str, str, str]]]:
        """The canvas, and each layer's tag, attributes and content, from the back.

        An `svg` clips; a `g` does not.
        """
        canvas = Canvas(self.projection, self.scales, self.colors, self.aspect)
        with np.errstate(all="ignore"):
            layers = [("svg" if m.clipped else "g", m.attributes(), m.draw(canvas)) for m in self.marks]
            return canvas, [("g", "", self.backdrop(canvas)), *layers]

    def legend(self) -> list[tuple[str, Text]]:
        """Each entry's swatch, as SVG in a box of 22 by 12, and its text."""
        labelled = {str(mark.label): mark for mark in self.marks if mark.label}.values()
        entries = [(f"<g {mark.attributes()}>{mark.swatch()}</g>", mark.label) for mark in labelled]
        chip = path("dots", "M11 6h.01", ' stroke-width="11"')
        return entries + [(f"<g {paint(color)}>{chip}</g>", text) for color, text in self.colors.legend()]

    def described(self) -> str:
        if self.description:
            return to_plain(self.description)
        sentences = [to_plain(self.title or Phrase("kit.plot"))]
        scales: list[tuple[Text, Scale]] = list(zip("xyz", self.scales, strict=False))
        if self.colors.ramp:
            scales.append((Phrase("kit.color"), self.colors.ramp.scale))
        for default_name, scale in scales:
            name = to_plain(scale.axis.label or default_name)
            low, high = (number(end) for end in scale.samples(2))
            sentences.append(str(Phrase("kit.axis-range", name=name, low=low, high=high)))
        return ". ".join([*sentences, *(to_plain(text) for _, text in self.legend())]) + "."

    def head_html(self, frame: Frame, key: str) -> str:
        title = f'<p class="plot-title">{to_html(self.title)}</p>' if self.title else ""
        entries = "".join(
            f'<li><svg viewBox="0 0 22 12" aria-hidden="true">{swatch}</svg><span>{to_html(text)}</span></li>'
            for swatch, text in self.legend()
        )
        legend = f'<ul class="plot-legend">{entries}</ul>' if entries else ""
        ramp = self.colors.bar()
        head = title + legend + (ramp.bar_html() if ramp else "")
        return frame.piece(f"{key}h", "div", 'class="plot-head"', head) if head else ""

    def area_html(self, frame: Frame, key: str, attributes: str = "", surface: str = "") -> str:
        canvas, layers = self.drawn()
        width, height = canvas.size.astype(int).tolist()
        drawing = keyed(
            f"{key}d",
            "svg",
            f'class="plot-drawing" viewBox="0 0 {width} {height}" preserveAspectRatio="none" role="img" '
            f'aria-label="{escape(self.described())}"',
            "".join(frame.piece(f"{key}{layer[0]}{index}", *layer) for index, layer in enumerate(layers)),
        )
        texts = "".join(label.html(frame, f"{key}t") for label in canvas.labels.placed)
        over = keyed(f"{key}t", "div", 'class="plot-layer" aria-hidden="true"', texts) + surface
        if canvas.handles:
            layer = f'class="plot-layer" data-projection="{self.projection.to_json()}"'
            over += frame.piece(f"{key}k", "div", layer, "".join(canvas.handles))
        return keyed(
            f"{key}a",
            "div",
            f'class="plot-area" style="aspect-ratio:{width}/{height}" {attributes}',
            drawing + over,
        )

    def svg(self) -> str:
        """The figure as an SVG document that needs no style sheet."""
        from tiza.kit.standalone import document

        return document(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.described()}>"
