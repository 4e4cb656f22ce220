"""Tables that are written as directives: with a caption, from lists, or from CSV."""

import csv
import re
from collections.abc import Sequence

from tiza.markdown.data_text import data_cell
from tiza.markdown.delimited import read_rows
from tiza.markdown.directives.figures import captioned, with_caption_last
from tiza.markdown.directives.includes import read_file
from tiza.markdown.rules.table import scrolling_table
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment


def _table(directive: Directive) -> Fragment:
    if not directive.argument:
        return with_caption_last(directive, "table")
    caption = directive.title()
    return captioned(directive, "table", directive.body.blocks(), caption)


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
    return captioned(directive, "table", scrolling_table(html), caption)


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


HANDLERS: dict[str, Handler] = {"table": _table, "list-table": _list_table, "csv-table": _csv_table}
