"""What all marks share, and the hooks by which a mark describes itself to its plot."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypedDict

import numpy as np

from tiza.kit.arrays import Array, Indices, as_floats
from tiza.kit.canvas import Canvas, path
from tiza.kit.colors import MISSING, ColorValues, as_color_values
from tiza.kit.palette import CATEGORIES, Color, paint
from tiza.kit.part import color_class
from tiza.kit.scales import Scale
from tiza.kit.text import Text
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    class Style(TypedDict, total=False):
        color: str | ArrayLike | Sequence[Text] | None
        opacity: float | ArrayLike
        label: Text
        width: float
        dash: bool


MANY = 1000
"""Above this many items, a mark's styles are rounded more coarsely, so that it stays a few shapes."""

_OTHER_TOOLS = {
    **dict.fromkeys(("c", "colour", "fill", "stroke", "facecolor"), "color="),
    **dict.fromkeys(
        ("cmap", "scheme", "vmin", "vmax"), 'color=ColorScale(low, high, scheme="heat") on the Plot'
    ),
    **dict.fromkeys(("lw", "linewidth"), "width="),
    **dict.fromkeys(("ls", "linestyle"), "dash=True"),
    **dict.fromkeys(("s", "markersize"), "size= on Dots"),
    "marker": "shape= on Dots",
    "alpha": "opacity=",
    "extent": "x=(low, high) and y=(low, high)",
}
"""What the kit calls the arguments that authors know from matplotlib and Observable Plot."""


class AxisNeeds:
    """What a mark asks of one axis, beyond reaching its points. The author's own `Axis` has the last word.

    `from_zero`: no margin below zero, as for bars. `tight`: no margin at all, as for an image.
    `reverse`: run from high to low. `integer`: ticks at whole numbers. `names`: ticks, by position.
    `fixed`: the author must give both ends. `hidden`: show no ticks or grid.

    >>> AxisNeeds(names={0: "heads", 1: "tails"})
    """

    def __init__(
        self,
        *,
        from_zero: bool = False,
        tight: bool = False,
        reverse: bool = False,
        integer: bool = False,
        fixed: bool = False,
        hidden: bool = False,
        names: Mapping[float, Text] | None = None,
    ) -> None:
        self.from_zero, self.tight, self.reverse = from_zero, tight, reverse
        self.integer, self.fixed, self.hidden = integer, fixed, hidden
        self.names = names or {}


class Mark:
    """Something that a plot draws. Subclass it, give it the points that axes must reach, and write `draw`.

    >>> class Rug(Mark):
    ...     def __init__(self, x, **style):
    ...         super().__init__(np.column_stack([x, np.full(len(x), np.nan)]), **style)
    ...
    ...     def draw(self, canvas):
    ...         across, bottom = canvas.place(np.nan_to_num(self.points))[:, 0], canvas.size[1]
    ...         pairs = np.array([[(at, bottom), (at, bottom - 200)] for at in across])
    ...         return self.stroke(canvas.segments(pairs))
    >>> Plot(Rug([1, 2, 4], color="teal"))
    """

    dimensions: ClassVar[int] = 2
    rigid: ClassVar[bool] = False
    """Whether it would look wrong if a narrow screen stretched the figure."""
    clipped: ClassVar[bool] = True
    """Whether it is cut at the figure's edge."""
    default_color: ClassVar[str] = "blue"
    default_width: ClassVar[float] = 2.5
    points_per_item: ClassVar[int] = 0
    """How many of `points` make one item that can have a style of its own; 0 if the mark has one style."""

    equal_units = False
    """Whether a unit should be as long on both axes, unless the author says otherwise."""

    def __init__(
        self,
        points: Array,
        *,
        color: str | ArrayLike | Sequence[Text] | None = None,
        opacity: float | ArrayLike = 1,
        label: Text = "",
        width: float | None = None,
        dash: bool = False,
        **unknown: Any,
    ) -> None:
        for name in unknown:
            raise TypeError(f"{type(self).__name__} has no argument {name}=; {_advice(name)}")
        self.points = points
        """What the axes must reach, as rows. NaN asks nothing of its axis."""
        self.label, self.dash = label, dash
        self.width = self.default_width if width is None else float(width)
        self.color_values: ColorValues | None = None
        """What the plot's colour scale must cover."""
        if color is None or isinstance(color, str):
            self.color = color_class(color or self.default_color)
        else:
            self.color = color_class("grey")
            self.color_values = self.per_item(as_color_values(color, type(self).__name__), "color")
        opacities = as_floats(opacity, "opacity")
        self.opacity = 1.0 if opacities.ndim else float(opacities)
        self.opacities = self.per_item(opacities.clip(0, 1), "opacity") if opacities.ndim else None

    def needs(self, axis: int) -> AxisNeeds:
        """What it asks of the x axis (0) or the y axis (1)."""
        return AxisNeeds()

    def sample_x(self, x: Scale) -> None:
        """Called once the x axis is settled. A function of x sets `points` here, for the y axis to reach."""

    def sample(self, scales: Sequence[Scale]) -> None:
        """Called once the x and y axes are settled. A function of the plane is evaluated here."""

    def draw(self, canvas: Canvas) -> str:
        """SVG, in the canvas's units."""
        raise NotImplementedError(f"{type(self).__name__} needs a method draw(self, canvas) that returns SVG")

    def swatch(self) -> str:
        """The mark in the legend: SVG in a box of 22 by 12."""
        return self.stroke("M2 6h18")

    def values(self) -> Values | None:
        """What a reader can read off it by hover, tap or keyboard. It is asked for only when they do."""
        return None

    @property
    def is_readable(self) -> bool:
        return type(self).values is not Mark.values

    @property
    def item_count(self) -> int:
        return len(self.points) // self.points_per_item

    def per_item(self, values: Any, argument: str) -> Any:
        """An array with a value for each item."""
        name = type(self).__name__
        if not self.points_per_item:
            raise TypeError(f"a {name} has a single {argument}; for several, draw one {name} for each")
        if values.size not in (1, self.item_count):
            raise ValueError(
                f"{name} needs one {argument}, or one for each of its {self.item_count} items, "
                f"not {values.size}"
            )
        return np.broadcast_to(values.ravel(), self.item_count)

    def styled(self, canvas: Canvas, draw: Callable[[Indices], str], kinds: Indices | None = None) -> str:
        """Draw the items in groups that look alike. `draw` takes the indices of a group's items.

        `kinds` are whole numbers that tell apart items which the mark itself draws differently.
        """
        count = self.item_count
        if not count or (self.color_values is None and self.opacities is None and kinds is None):
            return draw(np.arange(count))
        steps = 6 if count > MANY else 50
        shades: Indices = np.zeros(count, dtype=np.int16)
        palette: list[Color] = []
        if self.color_values is not None:
            shades, palette = canvas.colors.of(self.color_values)
            if count > MANY and len(palette) > len(CATEGORIES):
                shades = np.where(shades == MISSING, MISSING, (shades + 3) // 7 * 7)
        opacities = np.rint(
            np.nan_to_num(np.ones(count) if self.opacities is None else self.opacities) * steps
        )
        looks = (shades * 64.0 + opacities) + (0 if kinds is None else kinds * 16384.0)
        order = np.argsort(looks, kind="stable")
        groups = []
        for chosen in np.split(order, np.flatnonzero(np.diff(looks[order])) + 1):
            shade, opacity = shades[chosen[0]], opacities[chosen[0]] / steps
            attributes = [paint(palette[shade])] if palette and shade != MISSING else []
            if opacity < 1:
                attributes.append(f'opacity="{opacity:.2g}"')
            groups.append(f"<g {' '.join(attributes)}>{draw(chosen)}</g>")
        return "".join(groups)

    def stroke(self, data: str, css: str = "stroke") -> str:
        """Path data as a line in the mark's style."""
        dashes = f' stroke-dasharray="{self.width * 2 + 1:g} {self.width * 2 + 2:g}"' if self.dash else ""
        return path(css, data, f' stroke-width="{self.width:g}"{dashes}')

    def attributes(self) -> str:
        faded = f' opacity="{self.opacity:.3g}"' if self.opacity < 1 else ""
        return f'class="{self.color}"{faded}'


class Filled(Mark):
    """A translucent shape with an outline."""

    default_width = 1.0
    css: ClassVar[str] = "tint"

    def fill(self, data: str) -> str:
        """Path data as a shape in the mark's style. One that shows a value is not translucent."""
        return self.stroke(data, self.css if self.color_values is None else "solid")

    def swatch(self) -> str:
        return self.fill("M5 1h12v10H5z")


def _advice(argument: str) -> str:
    import difflib  # Only a mistake needs it, and widgets start with little of the library.

    common = ["color", "opacity", "label", "width", "dash"]
    if close := difflib.get_close_matches(argument, common, n=1, cutoff=0.75):
        return f"did you mean '{close[0]}'?"
    return f"use {_OTHER_TOOLS.get(argument) or '=, '.join(common) + '= or one of its own'}"
