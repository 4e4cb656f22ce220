"""Figures and tables with captions and numbers."""

import csv
import re
from collections.abc import Sequence

from tiza.markdown.addresses import is_remote, remote_link
from tiza.markdown.boxes import figure
from tiza.markdown.data_text import data_cell
from tiza.markdown.directives.includes import read_file
from tiza.markdown.rules.image import picture
from tiza.markdown.rules.table import scrolling_table
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment

_LAYOUT = ("align", "figclass", "figwidth", "scale", "widths", "width", "stub-columns", "target")


def _picture(directive: Directive) -> Fragment:
    directive.option(*_LAYOUT)
    page = directive.page
    size = {side: directive.option(side) for side in ("width", "height")}
    alt = page.spelled(page.spans(directive.option("alt")))
    return picture(page, directive.argument.strip("<>"), alt, directive.place, size)


def _image(directive: Directive) -> Fragment:
    if not directive.argument:
        directive.page.warn(directive.place, "{image} needs a file, as in '{image} plot.png'")
        return directive.body.blocks()
    return f"<p>{_picture(directive)}</p>\n{directive.body.blocks()}"


def _video(directive: Directive) -> Fragment:
    url = directive.argument.partition(" ")[0]
    if not is_remote(url):
        return _image(directive)
    directive.option(*_LAYOUT, "height")
    link = remote_link(directive.page, url, directive.option("title"), directive.place, warn=False)
    return f"<p>{link}</p>\n{directive.body.blocks()}"


def _captioned(directive: Directive, kind: str, content: Fragment, caption: Fragment) -> Fragment:
    directive.option(*_LAYOUT)
    numbered = not directive.flag("nonumber") and directive.option("enumerated") != "false"
    return figure(directive.page, kind, content, caption, directive.take_labels(), numbered=numbered)


def _content_and_caption(directive: Directive) -> tuple[Fragment, Fragment]:
    """Of a body whose last paragraph is its caption."""
    body = directive.body
    blocks = [
        token for token in directive.page.outline(body.text, body.place) if token.level == 0 and token.map
    ]
    if len(blocks) < 2 or blocks[-1].type != "paragraph_open" or not blocks[-1].map:
        return body.blocks(), ""
    line = blocks[-1].map[0]
    if body.lines(line).text.lstrip().startswith("!["):
        return body.blocks(), ""
    return body.lines(0, line).blocks(), body.lines(line).compact()


def _figure(directive: Directive) -> Fragment:
    if directive.argument and directive.name == "figure":
        return _captioned(directive, "figure", _picture(directive), directive.body.compact())
    if directive.argument:
        directive.targets.append((directive.argument, directive.place))
    return _captioned(directive, "figure", *_content_and_caption(directive))


def _table(directive: Directive) -> Fragment:
    if not directive.argument:
        return _captioned(directive, "table", *_content_and_caption(directive))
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
    delimiter = {"tab": "\t", "space": " ", "": ","}.get(given := directive.option("delim"), given[:1])
    lines = [header] * bool(header) + source.text.splitlines(keepends=True)
    try:
        rows = [
            [source.replace(x) for x in row]
            for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            if row
        ]
    except (csv.Error, ValueError) as error:
        directive.draft.report.error(directive.place, f"this table is not valid CSV: {error}")
        return ""
    return _grid(directive, rows, bool(header), data=bool(name))


HANDLERS: dict[str, Handler] = {
    "image": _image,
    "figure": _figure,
    "figure-md": _figure,
    "video": _video,
    "iframe": _video,
    "table": _table,
    "list-table": _list_table,
    "csv-table": _csv_table,
}
