"""Reads the HTML that libraries write for Jupyter, whether a notebook has stored it or a cell gives it."""

import base64
import re
from collections.abc import Sequence
from html import escape

from tiza.handlers.html_tags import Tag, edit_tags, start_tags

FOREIGN = "<!--tiza-foreign-->"
"""In a widget's frame, on both sides of HTML that a value wrote, for the build to clean."""

_FRAME = re.compile(r'frames\[\d+\] = "(data:image/[\w+]+;base64,[\w+/=\\\s]*)"')
_INTERVAL = re.compile(r"new Animation\(frames, img_id, slider_id, ([\d.]+)")
_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}")
_MAYBE_BLANK = re.compile(r">(?:\s|&#?\w+;)*+</th>", re.IGNORECASE)
_TABLE_PARTS = ("table", "caption", "tr", "th", "td")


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
    tags = start_tags(html)
    names = {tag.name for tag in tags}
    return "iframe" in names or ("script" in names and any("id" in tag.attributes for tag in tags))


def program_html(html: str, label: str) -> str:
    """A button that runs such an output in a sandboxed frame, where it may load a map or a library."""
    framed = next(filter(None, (tag.attributes.get("srcdoc") for tag in start_tags(html))), html)
    document = base64.b64encode(framed.encode(errors="replace")).decode()
    return f'<button type="button" class="button needs-js" data-program="{document}">{label}</button>'


def for_page(html: str) -> str:
    """With a framed site as a link, and a pandas Styler's rules written on the elements that they style."""
    if "<table" not in html and "<iframe" not in html:
        return html
    # Reading every tag of every data frame would be most of a notebook's build.
    tags = start_tags(html) if "<iframe" in html or "T_" in html else []
    site = escape(tags[0].attributes.get("src") or "") if [tag.name for tag in tags] == ["iframe"] else ""
    if site.startswith(("https://", "http://")):
        return f'<a href="{site}">{site}</a>'
    tables = (tag.attributes.get("id") or "" for tag in tags if tag.name == "table")
    styler = next((name for name in tables if name.startswith("T_")), "")
    rules = _styler_rules(f"#{styler}", "".join(tag.text or "" for tag in tags if tag.name == "style"))

    def edit(tag: Tag) -> None:
        if styler and tag.name == "style":
            tag.remove()
        elif styler and tag.name in _TABLE_PARTS:
            classes = set((tag.attributes.get("class") or "").split())
            # The id is random, so it would change with every build.
            names = tag.name, "", f"#{tag.attributes.pop('id', '')}"
            candidates = (rule for name in names for rule in rules.get(name, ()))
            if style := " ".join(declarations for wanted, declarations in candidates if wanted <= classes):
                tag.attributes["style"] = style
        # A screen reader would announce the blank corner of a data frame as a header.
        if tag.name == "th" and tag.text is not None and not tag.text.strip():
            tag.name = "td"

    end = len(html) if styler else max((found.end() for found in _MAYBE_BLANK.finditer(html)), default=0)
    return edit_tags(html[:end], edit) + html[end:]


def _styler_rules(table: str, css: str) -> dict[str, list[tuple[set[str], str]]]:
    """Classes and declarations, by their selector's last step: an id, a tag, or "" for classes alone."""
    rules: dict[str, list[tuple[set[str], str]]] = {}
    for selectors, declarations in _RULE.findall(css):
        for selector in map(str.strip, selectors.split(",")):
            steps = selector.split()
            if selector.startswith(table) and ":" not in selector and len(steps) <= 2:
                name, *classes = steps[-1].split(".")
                rules.setdefault(name, []).append((set(classes), " ".join(declarations.split())))
    return rules
