"""Reads the HTML that libraries write for Jupyter, whether a notebook has stored it or a cell gives it."""

import base64
import re
from collections.abc import Sequence
from html import escape, unescape

FOREIGN = "<!--tiza-foreign-->"
"""In a widget's frame, on both sides of HTML that a value wrote, for the build to clean."""

_FRAME = re.compile(r'frames\[\d+\] = "(data:image/[\w+]+;base64,[\w+/=\\\s]*)"')
_INTERVAL = re.compile(r"new Animation\(frames, img_id, slider_id, ([\d.]+)")
_STYLER = re.compile(r'<table id="(T_\w+)"')
_STYLE = re.compile(r"<style\b[^<>]*>([^<]*)</style>")
_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}")
_STYLED_TAG = re.compile(r'<(t[dhr]|table|caption)\b((?: [\w-]+="[^"<>]*")*+) ?>')
_EMPTY_HEADER = re.compile(r"<th\b([^<>]*)>(?:&nbsp;|\s)*</th>")
_PROGRAM = re.compile(r"<(?:script|iframe)\b", re.I)
_FRAMED_DOCUMENT = re.compile(r'<iframe srcdoc="([^"]*)"')
_FRAMED_SITE = re.compile(r'\s*<iframe\b[^<>]*?\bsrc="(https?://[^"<>]+)"[^<>]*>\s*</iframe>\s*')


def animation_frames(html: str) -> tuple[list[str], float]:
    """The frames of matplotlib's `to_jshtml()`, as `data:` addresses, and the milliseconds between them."""
    interval = _INTERVAL.search(html)
    frames = [re.sub(r"[\\\s]", "", frame) for frame in _FRAME.findall(html)] if interval else []
    return frames, float(interval[1]) if interval else 0


def animation_html(addresses: Sequence[str], interval: float, description: str) -> str:
    """The first frame shows by itself; `theme/js/reading/animations.js` adds the controls."""
    first, *others = addresses
    later = "".join(f'<img alt="" hidden loading="lazy" src="{address}">' for address in others)
    image = f'<img alt="{description}" src="{first}">'
    return f'<div class="animation" data-interval="{interval:g}">{image}{later}</div>'


def needs_jupyter(html: str) -> bool:
    """Whether it draws with a program of its own. A script with no element to draw in only styles Jupyter."""
    return bool(_PROGRAM.search(html)) and (" id=" in html or "<iframe" in html)


def program_html(html: str, label: str) -> str:
    """A button that runs such an output in a sandboxed frame, where it may load a map or a library."""
    framed = _FRAMED_DOCUMENT.search(html)
    document = base64.b64encode((unescape(framed[1]) if framed else html).encode(errors="replace")).decode()
    return f'<button type="button" class="button needs-js" data-program="{document}">{label}</button>'


def for_page(html: str) -> str:
    """With a framed site as a link, and a pandas Styler's rules written on the elements that they style."""
    if site := _FRAMED_SITE.fullmatch(html):
        return f'<a href="{site[1]}">{site[1]}</a>'
    # A screen reader would announce the blank corner of a data frame as a header.
    html = _EMPTY_HEADER.sub(r"<td\1></td>", html)
    if not (table := _STYLER.search(html)):
        return html
    own = f"#{table[1]}"
    # By the last step of their selector, which for a Styler is an id, a tag, a class, or a tag with classes.
    rules: dict[str, list[tuple[set[str], str]]] = {}
    for selectors, declarations in _RULE.findall("".join(_STYLE.findall(html))):
        for selector in map(str.strip, selectors.split(",")):
            steps = selector.split()
            if selector.startswith(own) and ":" not in selector and len(steps) <= 2:
                name, *classes = steps[-1].split(".")
                rules.setdefault(name, []).append((set(classes), " ".join(declarations.split())))

    def styled(tag: re.Match[str]) -> str:
        attributes = dict(re.findall(r' ([\w-]+)="([^"]*)"', tag[2]))
        classes = set(attributes.get("class", "").split())
        # The id is random, so it would change with every build.
        candidates = (
            rule for name in (tag[1], "", f"#{attributes.pop('id', '')}") for rule in rules.get(name, ())
        )
        if style := " ".join(declarations for wanted, declarations in candidates if wanted <= classes):
            attributes["style"] = escape(style)
        written = "".join(f' {name}="{value}"' for name, value in attributes.items())
        return f"<{tag[1]}{written}>"

    return _STYLED_TAG.sub(styled, _STYLE.sub("", html))
