"""Figures and tables with captions and numbers."""

import csv
import re
from collections.abc import Sequence

from tiza.markdown.addresses import address, is_remote, remote_link
from tiza.markdown.boxes import figure
from tiza.markdown.data_text import data_cell
from tiza.markdown.delimited import read_rows
from tiza.markdown.directives.includes import read_file
from tiza.markdown.directives.panels import has_layout, panels, split_panels
from tiza.markdown.rules.attributes import read_attributes
from tiza.markdown.rules.image import picture
from tiza.markdown.rules.table import scrolling_table
from tiza.markdown.source import Directive, Handler, Source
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


def _captioned(
    directive: Directive, kind: str, content: Fragment, caption: Fragment, number: str = ""
) -> Fragment:
    directive.option(*_LAYOUT)
    labels, numbered = directive.take_labels(), _is_numbered(directive)
    return figure(directive.page, kind, content, caption, labels, numbered=numbered, number=number)


def _with_caption_last(directive: Directive, kind: str) -> Fragment:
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
        return _captioned(directive, kind, content.blocks(), caption.compact())
    # The parts' numbers hold the whole's, which is therefore taken first.
    named = caption.text or directive.targets or {"label", "name"} & directive.options.keys()
    outer = page.enclosing.panels
    number = page.labels.next_number(kind) if named and not outer and _is_numbered(directive) else ""
    page.enclosing.panels = Panels(kind, number)
    html = panels(directive, parts)
    page.enclosing.panels = outer
    return _captioned(directive, kind, html, caption.compact(), number)


def _figure(directive: Directive) -> Fragment:
    if directive.argument and directive.name == "figure":
        return _captioned(directive, "figure", _picture(directive), directive.body.compact())
    if directive.argument and directive.name == "figure-md":
        directive.targets.append((directive.argument, directive.place))
    return _with_caption_last(directive, "figure")


def _table(directive: Directive) -> Fragment:
    if not directive.argument:
        return _with_caption_last(directive, "table")
    caption = directive.title()
    return _captioned(directive, "table", directive.body.blocks(), caption)


def _grid(
    directive: Directive, rows: Sequence[Sequence[Source]], headers: int, *, data: bool = False
) -> Fragment:
    caption = directive.title()
    count = directive.option("header-rows")
    headers += int(count) if re.fullmatch(r"[0-9]{1,4}", count) else 0
    html = ""
    for index, row in enumerate(rows):
        html += "<tr>"
        for cell in row:
            inside = data_cell(cell.page, cell.text, cell.place) if data else cell.compact()
            html += (
                f"<th>{cell.page.with_spoken_name(inside)}</th>"
                if inside and index < headers
                else f"<td>{inside}</td>"
            )
        html += "</tr>\n"
        if index == min(headers, len(rows)) - 1:
            html = f"<thead>\n{html}</thead>\n"
    return _captioned(directive, "table", scrolling_table(html), caption)


def _list_table(directive: Directive) -> Fragment:
    before, items, after = directive.body.items()
    rows = []
    for item in items:
        first, cells, last = item.items()
        rows.append([*[first][: bool(first.text.strip())], *cells, *[last][: bool(last.text.strip())]])
    return before.blocks() + _grid(directive, rows, 0) + after.blocks()


def _csv_table(directive: Directive) -> Fragment:
    name = directive.option("file")
    source = read_file(directive, name) if name else directive.body
    if source is None:
        return ""
    header = directive.option("header")
    given = directive.option("delim")
    delimiter = {"tab": "\t", "space": " "}.get(given, given[:1])
    try:
        values = read_rows(header, delimiter) + read_rows(source.text, delimiter)
    except (csv.Error, ValueError) as error:
        directive.draft.report.error(directive.place, f"this table is not valid CSV: {error}")
        return ""
    rows = [[source.replace(value) for value in row] for row in values]
    return _grid(directive, rows, bool(header), data=bool(name))


HANDLERS: dict[str, Handler] = {
    "image": _image,
    "figure": _figure,
    "figure-md": _figure,
    "subfigure": _figure,
    **dict.fromkeys(("video", "iframe", *_VIDEO_SITES), _video),
    "table": _table,
    "listing": lambda directive: _with_caption_last(directive, "listing"),
    "list-table": _list_table,
    "csv-table": _csv_table,
}
