"""Marks made of lines."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Unpack

import numpy as np

from tiza.kit.arrays import Array, Indices, as_columns, as_pairs
from tiza.kit.canvas import WIDTH, Canvas, arrowheads, path
from tiza.kit.mark import Mark
from tiza.kit.part import one_of
from tiza.kit.scales import Scale
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style


class Line(Mark):
    """A line through points. With a colour or an opacity for each point, each stretch has its first point's.

    >>> Plot(Line([0, 1, 2], [0, 1, 4], label="squares", dash=True))
    """

    points_per_item = 1

    def __init__(self, x: ArrayLike, y: ArrayLike, **style: Unpack[Style]) -> None:
        super().__init__(as_columns(type(self).__name__, x, y), **style)

    def draw(self, canvas: Canvas) -> str:
        places = canvas.place(self.points)
        if self.color_values is None and self.opacities is None:
            return self.stroke(canvas.line(places))
        stretches = np.stack([places, np.concatenate([places[1:], places[-1:]])], axis=1)
        return self.styled(canvas, lambda chosen: self.stroke(canvas.segments(stretches[chosen])))

    def values(self) -> Values:
        return Values(self.points, colors=self.color_values)


class Curve(Line):
    """A function of x, across the whole plot. `f` takes an array.

    >>> Plot(Curve(np.sin), x=(0, 2 * np.pi))
    """

    points_per_item = 0

    def __init__(
        self, f: Callable[[Array], ArrayLike], *, samples: int = 160, **style: Unpack[Style]
    ) -> None:
        if not callable(f):
            raise TypeError("Curve takes a function of x; for arrays use Line(x, y)")
        super().__init__((), (), **style)
        self.f, self.samples = f, samples

    def sample_x(self, x: Scale) -> None:
        if x.is_arbitrary:
            raise ValueError("a Curve needs to know where to run: give the Plot x=(low, high)")
        self.x_scale = x
        along = x.samples(self.samples)
        self.points = as_columns("a Curve's x and f(x)", along, self.f(along))

    def values(self) -> Values:
        # Sampled afresh, since a straight line is drawn from its two ends alone.
        along = self.x_scale.samples(max(self.samples + 1, 101))
        return Values(as_columns("a Curve's x and f(x)", along, self.f(along)))


class Steps(Line):
    """A staircase. Each value holds `after` its x, `before` it, or around it (`middle`).

    >>> Plot(Steps([0, 1, 2, 3], [0.1, 0.4, 0.8, 1]))
    """

    points_per_item = 0

    def __init__(self, x: ArrayLike, y: ArrayLike, *, hold: str = "after", **style: Unpack[Style]) -> None:
        super().__init__(x, y, **style)
        shares = {"after": 1.0, "before": 0.0, "middle": 0.5}
        self.share = shares[one_of(hold, shares, "a way to hold a value")]

    def draw(self, canvas: Canvas) -> str:
        places = canvas.place(self.points)
        # Each point becomes three: itself, and the two ends of the riser that follows it.
        corners = np.repeat(places, 3, axis=0)[:-2]
        corners[1::3, 0] = corners[2::3, 0] = places[:-1, 0] + self.share * np.diff(places[:, 0])
        corners[2::3, 1] = places[1:, 1]
        return self.stroke(canvas.line(corners))


class Segments(Mark):
    """Separate segments, each from (x1, y1) to (x2, y2).

    >>> Plot(Segments([1, 2], [0, 0], [1, 2], [3, 5]))
    """

    default_width = 1.5
    points_per_item = 2

    def __init__(
        self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, **style: Unpack[Style]
    ) -> None:
        super().__init__(as_columns("Segments", x1, y1, x2, y2).reshape(-1, 2), **style)

    def draw(self, canvas: Canvas) -> str:
        pairs = canvas.place(self.points).reshape(-1, 2, 2)
        return self.styled(canvas, lambda chosen: self.stroke(canvas.segments(pairs[chosen])))


class Rule(Mark):
    """Lines right across the plot: upright ones at `x`, or level ones at `y`.

    >>> Plot(Dots([1, 2, 3], [2, 5, 3]), Rule(y=10 / 3, label="mean"))
    """

    default_color = "grey"
    default_width = 1.25
    points_per_item = 1

    def __init__(
        self, *, x: ArrayLike | None = None, y: ArrayLike | None = None, **style: Unpack[Style]
    ) -> None:
        if (x is None) == (y is None):
            raise TypeError("a Rule takes either x= or y=")
        super().__init__(as_columns("Rule", np.nan if x is None else x, np.nan if y is None else y), **style)
        self.along = int(y is None)

    def draw(self, canvas: Canvas) -> str:
        ends = np.repeat(self.points[:, None], 2, axis=1)
        ends[:, :, self.along] = canvas.scales[self.along].samples(2)
        pairs = canvas.place(ends)
        return self.styled(canvas, lambda chosen: self.stroke(canvas.segments(pairs[chosen])))


class Arrow(Mark):
    """An arrow between two points, or one for each row of them.

    >>> Plot(Arrow((0, 0), [(2, 1), (1, 3)]))
    """

    rigid = True
    points_per_item = 2

    def __init__(self, start: ArrayLike, end: ArrayLike, **style: Unpack[Style]) -> None:
        super().__init__(as_pairs(start, end, self.dimensions, type(self).__name__), **style)

    def draw(self, canvas: Canvas) -> str:
        tails, tips = canvas.place(self.points).reshape(-1, 2, 2).swapaxes(0, 1)
        return self.arrows(canvas, tails, tips, WIDTH * (0.014 + 0.005 * self.width))

    def arrows(self, canvas: Canvas, tails: Array, tips: Array, head_length: float) -> str:
        shafts = tips - tails
        lengths = np.hypot(*shafts.T)[:, None]
        heads = shafts / lengths * np.minimum(head_length, lengths * 0.6)
        lines, triangles = np.stack([tails, tips - heads], axis=1), arrowheads(tips, heads)

        def group(chosen: Indices) -> str:
            return self.stroke(canvas.segments(lines[chosen])) + path(
                "solid", canvas.polygons(triangles[chosen])
            )

        return self.styled(canvas, group)

    def swatch(self) -> str:
        return self.stroke("M2 6h12") + path("solid", "M22 6l-9 4V2z")
