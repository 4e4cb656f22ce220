"""The sheets of an .xlsx or an .ods file, as rows of text like those of a CSV file."""

from __future__ import annotations

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from laboratory.problems import MOST_COLUMNS, MOST_LINES, MOST_UNPACKED, TableError, too_large
from laboratory.records import Record, within_limits

if TYPE_CHECKING:
    from xml.etree import ElementTree

    from openpyxl import Workbook

ZIP = b"PK\x03\x04"
"""How both kinds of file begin."""

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)


def read_workbook(data: bytes) -> dict[str, list[Record]]:
    """By name, the sheets that hold anything. A formula gives the value that was saved with it."""
    # Most tables are text, so these load only now. In the browser, openpyxl brings the other two with it.
    import openpyxl  # noqa: I001
    import zipfile
    from xml.etree import ElementTree

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                raise too_large()
            if "content.xml" in archive.namelist():
                with archive.open("content.xml") as file:
                    sheets = dict(_ods_sheets(ElementTree.iterparse(file, events=("start", "end"))))
            else:
                with warnings.catch_warnings(action="ignore"):  # about styles, which are not used here
                    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
                    sheets = dict(_xlsx_sheets(book))
            return {name: records for name, records in sheets.items() if records}
    except TableError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, XML or spreadsheet library alike.
        raise TableError("spreadsheet") from error


def _written(value: object) -> str:
    """A cell's value as text that can be read in one way only."""
    if isinstance(value, float):
        # 1.234 might have a thousands separator; 1.2340 cannot.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.15g}")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).replace("\0", "").strip()


def _xlsx_sheets(book: Workbook) -> Iterator[tuple[str, list[Record]]]:
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs declare a wrong size.
        rows = (list(map(_written, row)) for row in sheet.iter_rows(values_only=True))
        yield sheet.title, within_limits(map(Record._make, enumerate(rows, 1)))


def _ods_sheets(events: Iterator[tuple[str, ElementTree.Element]]) -> Iterator[tuple[str, list[Record]]]:
    for event, element in events:
        if event == "start" and element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), within_limits(_ods_rows(events))


def _ods_rows(events: Iterator[tuple[str, ElementTree.Element]]) -> Iterator[Record]:
    """The rows up to the end of the sheet. Equal neighbours are stored once, with a count."""
    line = 1
    for event, element in events:
        if event == "end" and element.tag == f"{_TABLE}table":
            return
        if event == "end" and element.tag == f"{_TABLE}table-row":
            cells: list[str] = []
            for cell in element:
                count = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if text := _ods_cell(cell):
                    cells += [text] * min(count, MOST_COLUMNS + 1)
                else:
                    cells += [""] * min(count, MOST_COLUMNS + 1 - len(cells))
            count = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if any(cells):
                yield from (Record(line + k, list(cells)) for k in range(min(count, MOST_LINES + 1)))
            line += count
            element.clear()


def _ods_cell(cell: ElementTree.Element) -> str:
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " "
    shown = " ".join("".join(paragraph.itertext()) for paragraph in cell.findall(f"{_TEXT}p")).strip()
    # A formula that failed may be saved with a value of 0 beside the error that it shows.
    failed = shown.startswith(("#", "Err:")) and shown.strip("#")
    if (value := cell.get(f"{_OFFICE}value")) and not failed:
        return _written(float(value))
    return cell.get(f"{_OFFICE}date-value", shown)
