"""A flat plot: it fits two axes to its marks, and draws the grid and the ticks."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np

from tiza.kit.canvas import Canvas, path
from tiza.kit.colors import ColorScaleLike
from tiza.kit.figure import Figure, Marks
from tiza.kit.labels import CHARACTER, NARROW
from tiza.kit.mark import AxisNeeds
from tiza.kit.part import Frame, keyed, one_of
from tiza.kit.pointers import pointer_control
from tiza.kit.projection import Projection
from tiza.kit.scales import PADDING, Axis, AxisLike, Scale, as_axis
from tiza.kit.text import Phrase, Text, escape, to_html, to_plain

_USUAL_ASPECT = 1.6
_MAX_GUTTER = 14
"""Characters; a longer name beside the y axis is cut short."""
_TICK_HEIGHT = 15


class Plot(Figure):
    """Marks on two axes, drawn in the order given.

    `x` and `y` are each `(low, high)`, a label or an `Axis`; `color` is a scheme, `(low, high)` or a
    `ColorScale`. `aspect` is width over height, and `equal` makes a unit as long on both axes. `axes=False`
    hides both. `pointer` names a `Click`, `Paint` or `Sketch` that is worked on this plot. `description` is
    what a screen reader says.

    >>> Plot(Dots([1, 2, 3], [2, 4, 5]), Curve(lambda x: 1.5 * x + 0.7), x="hours", y=(0, 6))
    """

    def __init__(
        self,
        *marks: Marks,
        x: AxisLike = None,
        y: AxisLike = None,
        color: ColorScaleLike = None,
        title: Text = "",
        description: Text = "",
        aspect: float | None = None,
        equal: bool | None = None,
        axes: bool | str = True,
        pointer: str = "",
    ) -> None:
        super().__init__(marks, 2, title, description, _USUAL_ASPECT if aspect is None else aspect)
        given = as_axis(x), as_axis(y)
        needs = [_combined([mark.needs(index) for mark in self.marks]) for index in (0, 1)]
        if any(need.fixed and not axis.is_fixed for need, axis in zip(needs, given, strict=True)):
            raise ValueError(
                "a Plot with draggable points needs x=(low, high) and y=(low, high), to stay still"
            )
        if isinstance(axes, str):
            axes = one_of(axes, ("box", "none"), "a style of axes") == "box"
        self.hidden = [
            not axes or (need.hidden and not axis.label if axis.hidden is None else axis.hidden)
            for need, axis in zip(needs, given, strict=True)
        ]
        self.names = [need.names for need in needs]
        self.pointer = pointer_control(pointer)
        self.is_compact = aspect is None and any(mark.equal_units for mark in self.marks)
        """Whether it is kept narrower than the page, since its marks may have made it tall."""
        if equal is None:
            equal = any(m.equal_units for m in self.marks) and _can_be_equal(given, needs, aspect)
        self.rigid = equal or any(mark.rigid for mark in self.marks)
        with np.errstate(all="ignore"):
            self._fit(given, needs, equal)
            self.fit_colors(color)
        self.ticks = self._ticks(0), self._ticks(1)
        across, up = self.scales
        matrix = [[(-1 if across.reverse else 1) / across.span, 0], [0, (1 if up.reverse else -1) / up.span]]
        corner = int(across.reverse), int(not up.reverse)
        self.projection = Projection(matrix, (across.start, up.start), corner, [axis.log for axis in given])

    def _fit(self, axes: Sequence[Axis], needs: Sequence[AxisNeeds], equal: bool) -> None:
        def scale(index: int) -> Scale:
            axis, need = axes[index], needs[index]
            # A mark's preferences are for an axis in its own units, not for one that the author has laid out.
            own = not axis.is_fixed
            return Scale(
                axis,
                self.data(index),
                from_zero=need.from_zero,
                padding=0 if need.tight else PADDING,
                reverse=(need.reverse and own) if axis.reverse is None else axis.reverse,
                integer=need.integer and (own or not need.tight),
            )

        across = scale(0)
        for mark in self.marks:
            mark.sample_x(across)
        up = scale(1)
        pinned = all(axis.is_fixed or need.tight for axis, need in zip(axes, needs, strict=True))
        if equal and pinned and 0.1 <= across.span / up.span <= 10:
            self.aspect = across.span / up.span
        elif equal:
            across.widen(up.span * self.aspect)
            up.widen(across.span / self.aspect)
        across.length = self.aspect
        self.scales = [across, up]
        for mark in self.marks:
            mark.sample(self.scales)

    def _ticks(self, axis: int) -> list[tuple[float, Text]]:
        if self.hidden[axis]:
            return []
        scale = self.scales[axis]
        count = 6 if axis == 0 else min(6, max(3, round(8 / self.aspect)))
        named = self.names[axis] and scale.axis.ticks is None
        found = self.names[axis].items() if named else scale.ticks(count)
        placed = sorted(((scale.fraction(at), text) for at, text in found), key=lambda tick: tick[0])
        return [(at, text) for at, text in placed if -0.001 <= at <= 1.001]

    def backdrop(self, canvas: Canvas) -> str:
        width, height = canvas.size.tolist()

        def rule(axis: int, at: float) -> str:
            return (
                f"M0 {(1 - at) * height:z.0f}H{width:.0f}" if axis else f"M{at * width:z.0f} 0V{height:.0f}"
            )

        numeric = [axis for axis in (0, 1) if not (self.names[axis] or self.hidden[axis])]
        zeros = [(axis, self.scales[axis].fraction(0)) for axis in numeric]
        grid = "".join(rule(axis, at) for axis in numeric for at, _ in self.ticks[axis])
        return path("grid", grid) + path("zero", "".join(rule(axis, at) for axis, at in zeros if 0 < at < 1))

    def html(self, frame: Frame, key: str) -> str:
        across, up = self.ticks
        longest = max((len(to_plain(text)) for _, text in up), default=0)
        # An axis that follows the data keeps room for longer numbers, so that the figure does not jump.
        least = 3 if self.scales[1].axis.is_fixed or self.scales[1].reverse or self.names[1] else 5
        gutter = 0 if self.hidden[1] else min(max(longest, least), _MAX_GUTTER)

        def decoration(suffix: str, css: str, inner: str) -> str:
            return frame.piece(key + suffix, "div", f'class="{css}" aria-hidden="true"', inner)

        inner = (
            self.head_html(frame, key)
            + decoration("yn", "plot-name-y", to_html(self.scales[1].axis.label))
            + decoration("y", "plot-ticks-y", self._up_html())
            + self.area_html(frame, key, surface=self._surface_html(frame, key))
            + decoration("x", "plot-ticks-x", self._across_html(across, gutter))
            + decoration("xn", "plot-name-x", to_html(self.scales[0].axis.label))
        )
        rows = len(up) if self.names[1] or self.scales[1].axis.ticks else 0
        least_height = rows * _TICK_HEIGHT * 1.15
        style = f"--characters:{gutter};--least-height:{least_height:.0f}px;--aspect:{self.aspect:.3f}"
        flags = {"rigid": self.rigid, "compact": self.is_compact, "bare": self.hidden[0]}
        css = " ".join(["plot flat", *(name for name, is_on in flags.items() if is_on)])
        return keyed(key, "div", f'class="{css}" style="{style}"', inner)

    def _surface_html(self, frame: Frame, key: str) -> str:
        """What takes the pointer and the keys. Only in a widget is there Python to answer them."""
        if not frame.anchor or not (self.pointer or any(mark.is_readable for mark in self.marks)):
            return ""
        frame.plots[key] = self
        attributes = f'class="plot-surface" data-plot="{key}" tabindex="0" role="application"'
        if self.pointer:
            attributes += (
                f' data-projection="{self.projection.to_json()}" {self.pointer.surface_attributes()}'
            )
        else:
            attributes += f' aria-label="{escape(str(Phrase("kit.read-values")))}"'
        return frame.piece(f"{key}s", "div", attributes, "")

    def _up_html(self) -> str:
        css = ' class="named"' if self.names[1] else ""
        return "".join(
            f'<span{css} style="top:{1 - at:z.2%}">{to_html(text)}</span>' for at, text in self.ticks[1]
        )

    def _across_html(self, ticks: list[tuple[float, Text]], gutter: int) -> str:
        """Numbers too close for a narrow figure are thinned out there. Names are all kept, and cut short."""
        widths = [len(to_plain(text)) * CHARACTER + 5 for _, text in ticks]
        spacing = min((b[0] - a[0] for a, b in itertools.pairwise(ticks)), default=1) or 1
        if self.names[0]:
            return "".join(
                f'<span class="named" style="left:{at:.2%};max-width:{spacing:.2%}" '
                f'title="{escape(to_plain(text))}">'
                f"{to_html(text)}</span>"
                for at, text in ticks
            )
        room = spacing * (NARROW - (gutter - 2) * CHARACTER)
        stride = int(max(widths, default=0) // room) + 1
        zero = next((index for index, (_, text) in enumerate(ticks) if to_plain(text).strip("0.") == ""), 0)
        spans = []
        for index, (at, text) in enumerate(ticks):
            css = ' class="spare"' if (index - zero) % stride else ""
            inward = ";translate:-80%" if at > 0.96 and widths[index] > 30 else ""
            spans.append(f'<span{css} style="left:{at:.2%}{inward}">{to_html(text)}</span>')
        return "".join(spans)


def _combined(needs: Sequence[AxisNeeds]) -> AxisNeeds:
    """What any of the marks needs."""
    flags = ("from_zero", "tight", "reverse", "integer", "fixed", "hidden")
    names = {at: name for need in needs for at, name in need.names.items()}
    return AxisNeeds(names=names, **{flag: any(getattr(need, flag) for need in needs) for flag in flags})


def _can_be_equal(axes: Sequence[Axis], needs: Sequence[AxisNeeds], aspect: float | None) -> bool:
    """Whether a mark's wish for equal units leaves standing all that the author asked for."""
    stretched = [
        axis.is_fixed and need.tight and need.integer for axis, need in zip(axes, needs, strict=True)
    ]
    pinned = all(axis.is_fixed or need.tight for axis, need in zip(axes, needs, strict=True))
    return not (any(axis.log for axis in axes) or any(stretched) or (pinned and aspect is not None))
