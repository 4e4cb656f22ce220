"""Text inside a figure. It is placed to fit at a phone's width, and so at any greater width."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.palette import Color, css_color
from tiza.kit.part import Frame, keyed
from tiza.kit.text import Text, to_html, to_plain

NARROW = 240
"""Pixels across a figure on the narrowest phone."""
CHARACTER = 7
"""Pixels across a character of a figure's text, roughly."""
_HEIGHT, _GAP = 16, 7

SIDES = {"above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0), "center": (0, 0)}
_CORNERS = ((1, -1), (-1, -1), (1, 1), (-1, 1))

Box: TypeAlias = tuple[float, float, float, float]


class PlacedLabel:
    """Text on the side `(sx, sy)` of a place: `(x, y)` in fractions of the figure, plus `(dx, dy)` pixels."""

    def __init__(
        self,
        index: int,
        text: Text,
        css: str,
        at: tuple[float, float],
        side: tuple[int, int],
        shift: tuple[float, float],
        color: Color | None = None,
    ) -> None:
        self.color = color
        self.index, self.text, self.css = index, text, css
        self.x, self.y = at
        self.sx, self.sy = side
        self.dx, self.dy = shift

    def html(self, frame: Frame, key: str) -> str:
        style = (
            f"left:{self.x:.2%};top:{self.y:.2%};margin:{self.dy:z.0f}px 0 0 {self.dx:z.0f}px;"
            f"translate:{50 * self.sx - 50}% {50 * self.sy - 50}%"
        )
        if self.color:
            style += f";color:{css_color(self.color)}"
        text = frame.piece(f"{key}{self.index}t", "span", "", to_html(self.text))
        return keyed(f"{key}{self.index}", "span", f'class="{self.css}" style="{style}"', text)


class Labels:
    """The text over one figure. Places are fractions of the figure, from its top left corner."""

    def __init__(self, aspect: float) -> None:
        self.height = NARROW / aspect
        self.placed: list[PlacedLabel] = []
        self._boxes: list[Box] = []
        self._count = 0

    def add(
        self,
        at: Array,
        text: Text,
        css: str,
        side: tuple[int, int],
        *,
        gap: float = _GAP,
        optional: bool = False,
    ) -> None:
        """An `optional` label keeps its side, and is dropped if that is taken. Others take the best side."""
        self._count += 1
        x, y = at.tolist()
        if not (-0.001 <= x <= 1.001 and -0.001 <= y <= 1.001) or not str(text):
            return
        width = _width(text)
        others = () if optional else (*SIDES.values(), *_CORNERS)
        tried = []
        for sx, sy in (side, *(other for other in others if other != (0, 0))):
            reach = gap * (0.7 if sx and sy else 1)
            left = x * NARROW + sx * reach + (sx - 1) * width / 2
            top = y * self.height + sy * reach + (sy - 1) * _HEIGHT / 2
            box = left, top, left + width, top + _HEIGHT
            outside = width * _HEIGHT - _overlap(box, (0, 0, NARROW, self.height))
            cost = round(
                2 * outside
                + sum(_overlap(box, other) for other in self._boxes if other[1] < box[3] and other[3] > top)
            )
            tried.append(
                (cost, box, PlacedLabel(self._count, text, css, (x, y), (sx, sy), (sx * reach, sy * reach)))
            )
            if not cost:
                break
        cost, box, best = min(tried, key=lambda attempt: attempt[0])
        if not (optional and cost):
            self._boxes.append(box)
            self.placed.append(best)

    def center(self, at: Array, text: Text, css: str, color: Color | None = None) -> None:
        """Put a label right on a place, whatever else is there."""
        self._count += 1
        x, y = at.tolist()
        if 0 <= x <= 1 and 0 <= y <= 1:
            self.placed.append(PlacedLabel(self._count, text, css, (x, y), (0, 0), (0, 0), color))

    def pin(self, at: Array, text: Text, css: str, direction: Array, clearance: Array) -> None:
        """Put a label in a `direction` from a place, `clearance` pixels away, but inside the figure."""
        self._count += 1
        x, y = at.tolist()
        half = np.array([_width(text), _HEIGHT]) / 2
        size = np.array([NARROW, self.height])
        start = size * (x, y)
        centre = (start + direction * (np.abs(direction) @ (clearance + half * (0.7, 1)))).clip(
            half, size - half
        )
        (left, top), (right, bottom), (dx, dy) = (
            v.tolist() for v in (centre - half, centre + half, centre - start)
        )
        if str(text):
            self._boxes.append((left, top, right, bottom))
            self.placed.append(PlacedLabel(self._count, text, css, (x, y), (0, 0), (dx, dy)))


def _width(text: Text) -> int:
    return CHARACTER * len(to_plain(text)) + 4


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
