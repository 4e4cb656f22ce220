"""A plot in space, seen without perspective from a direction that the reader can change."""

from __future__ import annotations

import math

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.canvas import Canvas, path
from tiza.kit.colors import ColorScaleLike
from tiza.kit.control import icon_button
from tiza.kit.figure import Figure, Marks
from tiza.kit.handles import Camera
from tiza.kit.labels import CHARACTER
from tiza.kit.part import Frame, keyed, one_of
from tiza.kit.projection import Projection
from tiza.kit.scales import AxisLike, Scale, as_axis
from tiza.kit.text import Phrase, Text, to_plain
from tiza.kit.widget import control_of

_BOX = np.array([1, 1, 0.8])
_TURNS = (
    ("-0.06 0", Phrase("kit.turn-left"), "M10 3.5L5.5 8l4.5 4.5"),
    ("0.06 0", Phrase("kit.turn-right"), "M6 3.5L10.5 8L6 12.5"),
    ("0 -0.04", Phrase("kit.tilt-up"), "M3.5 10L8 5.5l4.5 4.5"),
    ("0 0.04", Phrase("kit.tilt-down"), "M3.5 6L8 10.5L12.5 6"),
)
_HINT = Phrase("kit.drag-to-turn")
_NAME = Phrase("kit.view-3d")


class Plot3D(Figure):
    """Marks in space, drawn in the order given. With `camera=self.camera` the reader can turn it.

    Its axes and colours are as in `Plot`. `axes` is `box`, `origin` or `none`; a `zoom` above 1 may crop it.

    >>> Plot3D(Surface(lambda x, y: x**2 + y**2), x=(-1, 1), y=(-1, 1), camera=(-60, 22))
    """

    def __init__(
        self,
        *marks: Marks,
        camera: tuple[float, float] = (-60, 22),
        x: AxisLike = None,
        y: AxisLike = None,
        z: AxisLike = None,
        color: ColorScaleLike = None,
        title: Text = "",
        description: Text = "",
        aspect: float = 1.2,
        equal: bool = False,
        axes: str = "box",
        zoom: float = 1,
    ) -> None:
        super().__init__(marks, 3, title, description, aspect)
        self.style = one_of(axes, ("box", "origin", "none"), "a style of axes")
        control = control_of(camera)
        self.camera = control.name if isinstance(control, Camera) else ""
        given = [as_axis(axis) for axis in (x, y, z)]
        if any(axis.log or axis.reverse for axis in given):
            raise ValueError(
                "a Plot3D has no log axes or reversed ones; plot the logarithm, or the negative, instead"
            )
        with np.errstate(all="ignore"):
            self.scales = [Scale(given[index], self.data(index)) for index in (0, 1)]
            for mark in self.marks:
                mark.sample(self.scales)
            self.scales.append(Scale(given[2], self.data(2)))
            self.fit_colors(color)
        self.ends = np.array([(scale.start, scale.stop) for scale in self.scales])

        azimuth, elevation = (math.radians(angle) for angle in camera)
        cos, sin, rise, level = math.cos(azimuth), math.sin(azimuth), math.sin(elevation), math.cos(elevation)
        self.toward = np.array([level * cos, level * sin, rise])
        spans = np.array([scale.span for scale in self.scales])
        half = spans / spans.max() if equal else _BOX
        # The box fits from every direction, so turning never changes its size.
        size = zoom * min(0.39 / math.hypot(*half[:2]), 0.47 / aspect / math.hypot(*half))
        screen = np.array([[-sin, cos, 0], [aspect * rise * cos, aspect * rise * sin, -aspect * level]])
        self.projection = Projection(
            size * screen * 2 * half / spans, self.ends.mean(axis=1), (0.5, 0.47), [False] * 3
        )

    def backdrop(self, canvas: Canvas) -> str:
        if self.style == "none":
            return ""
        return self._box(canvas) if self.style == "box" else self._origin(canvas)

    def _origin(self, canvas: Canvas) -> str:
        pairs = np.zeros((3, 2, 3))
        for axis, scale in enumerate(self.scales):
            pairs[axis, :, axis] = self.ends[axis]
            start, tip = self.projection.place(pairs[axis])
            canvas.labels.add(
                tip, scale.axis.label, "plot-axis-name", _side((tip - start) * canvas.size), gap=3
            )
        return path("zero", canvas.segments(canvas.place(pairs)))

    def _box(self, canvas: Canvas) -> str:
        """A grid on the three far walls, with ticks along the edges of the outline."""
        facing = (self.toward >= 0).astype(int)
        near, far = self.ends[range(3), facing], self.ends[range(3), 1 - facing]
        ticks = [scale.ticks(4) for scale in self.scales]
        lines = []
        for axis in range(3):
            values = [*(value for value, _ in ticks[axis]), *self.ends[axis]]
            for along in ((axis + 1) % 3, (axis + 2) % 3):
                pairs = np.full((len(values), 2, 3), far)
                pairs[:, 0, axis] = pairs[:, 1, axis] = values
                pairs[:, 1, along] = near[along]
                lines.append(pairs)
        sides = np.array([[near[0], far[1], far[2]], [far[0], near[1], far[2]]])
        leftmost = sides[self.projection.place(sides)[:, 0].argmin()]
        edges = np.array([[corner, corner] for corner in (sides[1], sides[0], leftmost)])
        for axis in range(3):
            edges[axis, :, axis] = self.ends[axis]
        self._label_edges(canvas, edges, ticks)
        return path("grid", canvas.segments(canvas.place(np.concatenate(lines)))) + path(
            "zero", canvas.segments(canvas.place(edges))
        )

    def _label_edges(self, canvas: Canvas, edges: Array, ticks: list[list[tuple[float, Text]]]) -> None:
        """Names first: a tick that one covers is dropped."""
        places, sides = self.projection.place(edges), {}
        for axis, (start, stop) in enumerate(places):
            middle = (start + stop) / 2
            normal = ((stop - start) * canvas.size)[::-1] * (1, -1)
            normal *= 1 if normal @ ((middle - self.projection.offset) * canvas.size) > 0 else -1
            name, length = self.scales[axis].axis.label, math.hypot(*normal)
            if length < canvas.size[0] / 25:
                continue  # The axis is seen end-on.
            sides[axis] = _side(normal)
            if axis == 2:
                canvas.labels.pin(stop, name, "plot-axis-name", np.array([0.0, -1.0]), np.full(2, 9.0))
            else:
                longest = max((len(to_plain(text)) for _, text in ticks[axis]), default=0)
                clearance = np.array([14.0 + longest * CHARACTER, 22.0])
                canvas.labels.pin(middle, name, "plot-axis-name", normal / length, clearance)
        for axis, side in sides.items():
            start, stop = places[axis]
            for value, text in ticks[axis]:
                at = start + (stop - start) * self.scales[axis].fraction(value)
                canvas.labels.add(at, text, "plot-tick", side, gap=4, optional=True)

    def html(self, frame: Frame, key: str) -> str:
        if not self.camera:
            return keyed(
                key, "div", 'class="plot spatial"', self.head_html(frame, key) + self.area_html(frame, key)
            )
        turnable = f'data-camera="{self.camera}" tabindex="0" role="application" aria-label="{_NAME}"'
        buttons = "".join(
            icon_button(f'data-turn="{by}" data-for="{self.camera}"', name, face) for by, name, face in _TURNS
        )
        tools = frame.piece(
            f"{key}b", "div", 'class="plot-turn"', f'<span aria-hidden="true">{_HINT}</span>{buttons}'
        )
        return keyed(
            key,
            "div",
            'class="plot spatial"',
            self.head_html(frame, key) + self.area_html(frame, key, turnable) + tools,
        )


def _side(direction: Array) -> tuple[int, int]:
    """The nearest of the eight sides to a direction on the screen."""
    angle = round(math.atan2(direction[1], direction[0]) / (math.pi / 4)) * math.pi / 4
    return round(math.cos(angle)), round(math.sin(angle))
