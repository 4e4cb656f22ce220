"""Every colour that a figure can have, on a light page and on a dark one.

The theme's style sheet and standalone SVG both take their colours from here.
"""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from tiza.kit.arrays import Array

Color: TypeAlias = tuple[str, str]
"""As `#rrggbb`: on a light page, and on a dark one."""

NAMED: dict[str, Color] = {
    "blue": ("#246bbd", "#72aef2"),
    "orange": ("#b44909", "#f59e5e"),
    "teal": ("#0b7b72", "#52c9ba"),
    "purple": ("#7d4fc0", "#bb9df2"),
    "gold": ("#886400", "#e3c35c"),
    "grey": ("#686d75", "#9aa2a9"),
    "ink": ("#22252a", "#e4e3de"),
}
AXIS: Color = ("#878a8f", "#747e85")

CATEGORIES: list[Color] = [
    ("#0072b2", "#1f82c4"),
    ("#e69f00", "#e69f00"),
    ("#009e73", "#009e73"),
    ("#cc79a7", "#dd8fb9"),
    ("#56b4e9", "#74c6f5"),
    ("#d55e00", "#d55e00"),
    ("#22252a", "#f2f1ed"),
    ("#e8dc3a", "#f0e442"),
    ("#46248f", "#7a3df0"),
    ("#7a2a12", "#8f4450"),
]
"""The first eight follow Okabe and Ito's set for colour-blind readers, adjusted to show on both pages."""

LEVELS = 127
"""Colours in a ramp. The number is odd, so that a diverging ramp has a middle one."""

_Stops: TypeAlias = list[tuple[float, float, float]]
"""Lightness, chroma and hue in degrees, in the Oklab space, where equal distances look equal."""

_OCEAN: _Stops = [
    (0.36, 0.12, 295),
    (0.48, 0.11, 258),
    (0.61, 0.095, 205),
    (0.75, 0.15, 152),
    (0.9, 0.17, 102),
]
_HEAT: _Stops = [(0.33, 0.11, 290), (0.46, 0.17, 335), (0.61, 0.18, 22), (0.76, 0.16, 62), (0.91, 0.15, 98)]
_GREY: _Stops = [(0.14, 0, 0), (1, 0, 0)]
"""It starts just above black, below which a screen shows no difference."""

RAMPS: dict[str, tuple[_Stops, _Stops]] = {
    "ocean": (_OCEAN, _OCEAN),
    "heat": (_HEAT, _HEAT),
    "grey": (_GREY, _GREY),
    "blues": (
        [(0.96, 0.015, 245), (0.68, 0.12, 248), (0.38, 0.13, 260)],
        [(0.33, 0.02, 245), (0.61, 0.12, 250), (0.89, 0.055, 238)],
    ),
    "diverging": (
        [(0.44, 0.14, 256), (0.7, 0.1, 243), (0.95, 0, 0), (0.7, 0.13, 48), (0.44, 0.15, 30)],
        [(0.83, 0.09, 238), (0.58, 0.12, 250), (0.33, 0, 0), (0.58, 0.14, 38), (0.83, 0.1, 58)],
    ),
}
"""The stops of each continuous scheme, for a light page and for a dark one."""

# Björn Ottosson's Oklab: to the cube roots of the cone responses, and from those to linear sRGB.
_TO_CONES = [
    (1, 0.3963377774, 0.2158037573),
    (1, -0.1055613458, -0.0638541728),
    (1, -0.0894841775, -1.291485548),
]
_TO_RGB = [
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.707614701),
]


@functools.cache
def ramp(scheme: str) -> list[Color]:
    """The `LEVELS` colours of a continuous scheme, from its low end."""
    light, dark = (
        ["#" + bytes(channels).hex() for channels in _through(stops).tolist()] for stops in RAMPS[scheme]
    )
    return list(zip(light, dark, strict=True))


def _through(stops: _Stops) -> Array:
    """Rows of red, green and blue, from 0 to 255, whose lightness changes by equal steps."""
    lightness, chroma, hue = np.array(stops, dtype=float).T
    travelled = np.concatenate([[0], np.abs(np.diff(lightness)).cumsum()])
    even = np.linspace(0, travelled[-1], LEVELS)
    axes = lightness, chroma * np.cos(np.radians(hue)), chroma * np.sin(np.radians(hue))
    oklab = np.column_stack([np.interp(even, travelled, axis) for axis in axes])
    linear = ((oklab @ np.array(_TO_CONES).T) ** 3 @ np.array(_TO_RGB).T).clip(0, 1)
    encoded = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    channels: Array = np.rint(255 * encoded).astype(np.uint8)
    return channels


def text_on(color: Color) -> Color:
    """Black or white, whichever has more contrast with a colour."""

    def contrasting(ground: str) -> str:
        red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(ground[1:]))
        return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#ffffff"

    return contrasting(color[0]), contrasting(color[1])


def css_color(color: Color) -> str:
    light, dark = color
    return light if light == dark else f"light-dark({light},{dark})"


def paint(color: Color) -> str:
    """Attributes that colour an SVG element. A viewer that does not know `light-dark` uses the first."""
    light, dark = color
    return f'color="{light}"' if light == dark else f'color="{light}" style="color:{css_color(color)}"'


def theme_tokens() -> str:
    """The custom properties by which the page's style sheet knows these colours."""
    colors = {name: color for name, color in NAMED.items() if name != "ink"} | {"axis": AXIS}
    declarations = ";".join(f"--plot-{name}:{css_color(color)}" for name, color in colors.items())
    # `:where` weighs nothing, so a book's own values win wherever it sets them.
    return f"@layer tokens{{:where(:root){{{declarations}}}}}"
