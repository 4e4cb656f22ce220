"""Pictures, videos and figures, with their captions and numbers."""

from tiza.markdown.addresses import address, is_remote, remote_link
from tiza.markdown.boxes import figure
from tiza.markdown.directives.panels import has_layout, panels, split_panels
from tiza.markdown.rules.attributes import read_attributes
from tiza.markdown.rules.image import picture
from tiza.markdown.source import Directive, Handler
from tiza.markdown.state.enclosing import Panels
from tiza.model.draft import Fragment

_LAYOUT = ("align", "figclass", "figwidth", "scale", "widths", "width", "stub-columns")
_VIDEO_SITES = {"youtube": "https://youtu.be/", "vimeo": "https://vimeo.com/"}
"""Directives whose argument may be a video's id alone."""


def _picture(directive: Directive) -> Fragment:
    directive.option(*_LAYOUT)
    page = directive.page
    size = {side: directive.option(side) for side in ("width", "height")}
    alt = page.spelled(page.spans(directive.option("alt")))
    target = directive.option("target")
    page.enclosing.links += bool(target)
    html = picture(page, directive.argument.strip("<>"), alt, directive.place, size)
    page.enclosing.links -= bool(target)
    return f'<a href="{address(page, target, directive.place)}">{html}</a>' if target else html


def _image(directive: Directive) -> Fragment:
    if not directive.argument:
        directive.page.warn(directive.place, "{image} needs a file, as in '{image} plot.png'")
        return directive.body.blocks()
    return f"<p>{_picture(directive)}</p>\n{directive.body.blocks()}"


def _video(directive: Directive) -> Fragment:
    url, _, rest = directive.argument.partition(" ")
    if site := _VIDEO_SITES.get(directive.name):
        url = url if is_remote(url) else site + url
    if not is_remote(url):
        directive.argument = url if "=" in rest else directive.argument
        return _image(directive)
    directive.option(*_LAYOUT, "height", "aspect", "privacy_mode")
    # Quarto's shortcode has its options after the address.
    given = read_attributes(rest)
    if start := given.get("start") or directive.option("start"):
        url += f"#t={start}"
    title = given.get("title") or directive.option("title")
    link = remote_link(directive.page, url, title, directive.place, warn=False)
    if labels := directive.take_labels():
        return figure(directive.page, "figure", link, directive.body.compact(), labels)
    return f"<p>{link}</p>\n{directive.body.blocks()}"


def _is_numbered(directive: Directive) -> bool:
    return not directive.flag("nonumber") and directive.option("enumerated") != "false"


def captioned(
    directive: Directive, kind: str, content: Fragment, caption: Fragment, number: str = ""
) -> Fragment:
    directive.option(*_LAYOUT)
    labels, numbered = directive.take_labels(), _is_numbered(directive)
    return figure(directive.page, kind, content, caption, labels, numbered=numbered, number=number)


def with_caption_last(directive: Directive, kind: str) -> Fragment:
    """A body whose last paragraph is its caption. Several blocks before that are parts, with letters."""
    page, body = directive.page, directive.body
    content, caption = body, body.replace("")
    blocks = [token for token in page.outline(body.text, body.place) if token.level == 0 and token.map]
    if len(blocks) > 1 and blocks[-1].type == "paragraph_open" and blocks[-1].map:
        line = blocks[-1].map[0]
        if not body.lines(line).text.lstrip().startswith("!["):
            content, caption = body.lines(0, line), body.lines(line)
    parts = split_panels(content)
    if len(parts) < 2:
        has_layout(directive)
        return captioned(directive, kind, content.blocks(), caption.compact())
    # The parts' numbers hold the whole's, which is therefore taken first.
    named = caption.text or directive.targets or {"label", "name"} & directive.options.keys()
    outer = page.enclosing.panels
    number = page.labels.next_number(kind) if named and not outer and _is_numbered(directive) else ""
    page.enclosing.panels = Panels(kind, number)
    html = panels(directive, parts)
    page.enclosing.panels = outer
    return captioned(directive, kind, html, caption.compact(), number)


def _figure(directive: Directive) -> Fragment:
    if directive.argument and directive.name == "figure":
        return captioned(directive, "figure", _picture(directive), directive.body.compact())
    if directive.argument and directive.name == "figure-md":
        directive.targets.append((directive.argument, directive.place))
    return with_caption_last(directive, "figure")


HANDLERS: dict[str, Handler] = {
    "image": _image,
    "figure": _figure,
    "figure-md": _figure,
    "subfigure": _figure,
    **dict.fromkeys(("video", "iframe", *_VIDEO_SITES), _video),
    "listing": lambda directive: with_caption_last(directive, "listing"),
}
