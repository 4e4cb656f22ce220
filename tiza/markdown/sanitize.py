"""Cleans HTML and SVG that the author did not type, such as a cell's output, so that it runs no script."""

import functools
import re

import nh3

_SVG_TAGS = """svg g defs symbol use title desc a path rect circle ellipse line polyline polygon text tspan
    textPath image clipPath mask marker pattern linearGradient radialGradient stop"""
_MATH_TAGS = """math semantics annotation mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup
    munder mover munderover mtable mtr mtd mstyle mpadded mphantom"""
_TAGS = {
    *nh3.ALLOWED_TAGS,
    "tiza-math",
    *f"audio video source iframe tfoot section font progress meter {_SVG_TAGS} {_MATH_TAGS}".split(),
}
_PAINT = """fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin stroke-miterlimit opacity color clip-path clip-rule stop-color stop-opacity
    font-family font-size font-style font-weight text-anchor dominant-baseline text-decoration transform
    marker-start marker-mid marker-end visibility display width height"""
_ATTRIBUTES = f"""{_PAINT} id class style title lang dir role aria-label aria-hidden alt href src align valign
    colspan rowspan scope span start open controls loop muted type value max min border bgcolor size face
    xmlns xlink version viewBox preserveAspectRatio d x y x1 x2 y1 y2 cx cy r rx ry dx dy points offset mask
    gradientUnits gradientTransform patternUnits patternTransform markerWidth markerHeight markerUnits refX
    refY orient mathvariant encoding stretchy"""
_SIDES = [
    f"{box}{side}{aspect}"
    for box in ("border", "margin", "padding")
    for side in ("", "-top", "-right", "-bottom", "-left")
    for aspect in (("", "-color", "-style", "-width") if box == "border" else ("",))
]
_PROPERTIES = f"""{_PAINT} {" ".join(_SIDES)} background background-color border-collapse border-radius
    border-spacing caption-side float font line-height max-height max-width min-height min-width overflow
    overflow-x overflow-y text-align text-transform vertical-align white-space flex flex-direction flex-wrap
    gap align-items justify-content"""
_EMBEDDED = re.compile(r"data:(?:image|audio|video)/", re.IGNORECASE)
_IS_DATA = re.compile(r"[\0- ]*d\s*a\s*t\s*a\s*:", re.IGNORECASE)
_LOADS_A_FILE = re.compile(r"""\\|url\((?!\s*["']?#)|image-set\(""", re.IGNORECASE)


def sanitized(html: str) -> str:
    """Text, tables, pictures and sound stay. Scripts, event handlers, forms and style sheets go."""
    return _html_cleaner().clean(html)


def sanitized_svg(svg: str) -> str:
    """For a file of its own, in which a script would run if the reader opened the picture in a tab."""
    start = re.search(r"<svg[\s>]", svg)
    return _svg_cleaner().clean(svg[start.start() :]).replace("&nbsp;", "&#160;") if start else ""


@functools.cache
def _html_cleaner() -> nh3.Cleaner:
    return _cleaner(_TAGS, {"style"}, set(_PROPERTIES.split()))


@functools.cache
def _svg_cleaner() -> nh3.Cleaner:
    # These may hold HTML, which the cleaner would read one way and the browser, as XML, another.
    holders = {"title", "desc", "foreignObject"}
    return _cleaner({*_SVG_TAGS.split(), "style"} - holders, holders, None)


def _cleaner(tags: set[str], dropped_whole: set[str], properties: set[str] | None) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=tags,
        clean_content_tags={"script", "metadata", *dropped_whole},
        attributes={"*": set(_ATTRIBUTES.split())},
        attribute_filter=_checked,
        url_schemes={"http", "https", "mailto", "data", "attachment"},
        filter_style_properties=properties,
        link_rel=None,
    )


def _checked(tag: str, name: str, value: str) -> str | None:
    """The attribute's value, or None to drop it."""
    if name in ("src", "href") and _IS_DATA.match(value):
        return (
            value if tag in ("img", "image", "audio", "video", "source") and _EMBEDDED.match(value) else None
        )
    # The page's own scripts find their settings by such names.
    if name == "id" and value.startswith("tiza"):
        return None
    if name in ("style", *_PAINT.split(), "mask") and _LOADS_A_FILE.search(value):
        return ";".join(part for part in value.split(";") if not _LOADS_A_FILE.search(part))
    return value
