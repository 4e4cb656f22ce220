"""A figure as an SVG document of its own, for where the theme is absent, as in a notebook."""

from __future__ import annotations

from typing import Protocol

from tiza.kit.canvas import Canvas
from tiza.kit.colors import PlotColors, Ramp
from tiza.kit.labels import CHARACTER
from tiza.kit.palette import AXIS, NAMED
from tiza.kit.scales import Scale
from tiza.kit.text import Text, escape, to_plain

_WIDTH, _LINE, _MARGIN = 520, 22, 16
_INK, _AXIS = NAMED["ink"][0], AXIS[0]
_BAR_WIDTH, _BAR_STEPS = 180, 36
_RULES = (
    "path{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}",
    "path{vector-effect:non-scaling-stroke}",
    "text{font:13px sans-serif;fill:currentColor;dominant-baseline:central}",
    f".grid{{stroke:{_AXIS};stroke-opacity:.2}}",
    f".zero{{stroke:{_AXIS}}}",
    ".square{stroke-linecap:square}",
    ".blank{stroke:#fff}",
    ".solid{fill:currentColor;stroke:none}",
    ".tint{fill:currentColor;fill-opacity:.16;stroke-opacity:.55}",
    ".ground{fill:#fff;stroke:none}",
    ".node{stroke-opacity:1}",
    ".bins{stroke:#fff;stroke-width:.75;fill-opacity:.8}",
    ".facet{fill:currentColor;stroke:#000;stroke-opacity:.18;stroke-width:.5}",
    ".plot-weight{paint-order:stroke;stroke:#fff;stroke-width:10;stroke-linejoin:round}",
    ".band{fill:currentColor;stroke-opacity:.45}",
    ".region,.tiza-figure .band{fill-rule:evenodd}",
    *(f".color-{name}{{color:{light}}}" for name, (light, _) in NAMED.items()),
)


class Drawable(Protocol):
    title: Text
    aspect: float
    colors: PlotColors
    scales: list[Scale]
    ticks: tuple[list[tuple[float, Text]], list[tuple[float, Text]]]

    def drawn(self) -> tuple[Canvas, list[tuple[str, str, str]]]: ...
    def legend(self) -> list[tuple[str, Text]]: ...
    def described(self) -> str: ...


def _text(x: float, y: float, text: Text, side: int, attributes: str = "") -> str:
    anchor = ("end", "middle", "start")[side + 1]
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {attributes}>{escape(to_plain(text))}</text>'
    )


def _color_bar(ramp: Ramp, y: float) -> str:
    name = ramp.scale.axis.label
    left, step = _MARGIN + 8 + CHARACTER * len(to_plain(name)), _BAR_WIDTH / _BAR_STEPS
    cells = "".join(
        f'<rect x="{left + index * step:g}" y="{y - 5:g}" width="{step + 0.5:g}" height="10" fill="{light}"/>'
        for index, (light, _) in enumerate(ramp.samples(_BAR_STEPS))
    )
    ticks = "".join(_text(left + at * _BAR_WIDTH, y + 16, text, 0) for at, text in ramp.ticks())
    return _text(_MARGIN, y, name, 1) + cells + ticks


def document(figure: Drawable) -> str:
    canvas, layers = figure.drawn()
    across, up = figure.ticks
    names = [scale.axis.label for scale in figure.scales] if len(figure.scales) == 2 else ["", ""]
    left = _MARGIN + 6 + CHARACTER * max((len(to_plain(text)) for _, text in up), default=0)
    width = min(_WIDTH, _WIDTH * figure.aspect)
    height = width / figure.aspect

    parts, x, y = [], float(_MARGIN), float(_MARGIN)
    if figure.title:
        parts.append(_text(x, y, figure.title, 1, 'style="font-weight:600"'))
        y += _LINE
    for swatch, text in figure.legend():
        length = 42 + CHARACTER * len(to_plain(text))
        if x > _MARGIN and x + length > left + width:
            x, y = _MARGIN, y + _LINE
        parts += [f'<g transform="translate({x:g} {y - 6:g})">{swatch}</g>', _text(x + 27, y, text, 1)]
        x += length
    if figure.legend():
        y += _LINE
    if ramp := figure.colors.bar():
        parts.append(_color_bar(ramp, y))
        y += 1.8 * _LINE
    parts.append(_text(_MARGIN, y, names[1], 1))
    top = y + _LINE if names[1] else y
    bottom = top + height

    drawing = "".join(f"<{tag} {attributes}>{layer}</{tag}>" for tag, attributes, layer in layers)
    parts.append(
        f'<svg overflow="visible" x="{left}" y="{top:g}" width="{width:g}" height="{height:.1f}" '
        f'viewBox="0 0 {canvas.size[0]:.0f} {canvas.size[1]:.0f}">{drawing}</svg>'
    )
    parts += [_text(left + at * width, bottom + 13, text, 0) for at, text in across]
    parts += [_text(left - 6, bottom - at * height, text, -1) for at, text in up]
    parts.append(_text(left + width / 2, bottom + 34, names[0], 0))
    for label in canvas.labels.placed:
        at_x, at_y = left + label.x * width + label.dx, top + label.y * height + label.dy + 8 * label.sy
        color = f' color="{label.color[0]}"' if label.color else ""
        parts.append(_text(at_x, at_y, label.text, label.sx, f'class="{label.css}"{color}'))

    size = f"{left + width + 2 * _MARGIN:.0f}", f"{bottom + 28 + (_LINE if names[0] else 0):.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tiza-figure" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" color="{_INK}" style="color-scheme:light" role="img">'
        f"<title>{escape(figure.described())}</title>"
        f"<style>{''.join(f'.tiza-figure {rule}' for rule in _RULES)}</style>"
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )
