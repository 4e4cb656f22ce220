"""From bytes or pasted text to rows of cells."""

import csv
import io
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from laboratory.cells import is_number
from laboratory.problems import MOST_CELLS, MOST_COLUMNS, MOST_LINES, TableError, too_large

WIDE_GAP, GAP = "  ", " "
SEPARATORS = ("\t", ";", "|", ",", WIDE_GAP, GAP)  # the earlier wins a tie
SAMPLE = 200

_OLD_WORKBOOK_OR_ARCHIVE = (b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_ENCODINGS = ["utf_16", "utf_8", "cp1252", "latin_1"]  # the first that fits is taken
_UNSPLIT = re.compile(r"\d\"?(?:[;|\t]|, ?| +)\"?[-+$]?\d")


class Record(NamedTuple):
    line: int
    cells: list[str]  # trimmed, without the empty ones at the end


def to_text(source: bytes | str) -> str:
    if isinstance(source, bytes):
        if source.startswith(_OLD_WORKBOOK_OR_ARCHIVE):
            raise TableError("spreadsheet")
        from charset_normalizer import from_bytes  # It loads many codecs, which only a file needs.

        # A table is mostly digits and punctuation, which the library's own ranking mistakes for noise.
        fitting = from_bytes(source, cp_isolation=_ENCODINGS, threshold=math.inf)
        source = str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))
    if "\0" in source or re.match(
        r"\s*(%PDF|<\?xml|<!doctype|<html|<table|\{\\rtf|\[?\s*\{)", source[:99], re.I
    ):
        raise TableError("binary")
    text = source.replace("\ufeff", "").replace("\u200b", "").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise too_large()
    return text.rstrip("\x1a")


def read_records(text: str) -> tuple[list[Record], str]:
    """The rows that are not blank, and their separator."""
    if not any(_filled(io.StringIO(text))):
        raise TableError("empty")
    if declared := re.match(r'"?sep=(.)"?[;,\t ]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        sample = [line[:4000] for line in itertools.islice(_filled(io.StringIO(text)), SAMPLE)]
        if all(re.fullmatch(r'"(?:[^"]|"")*"\s*', line) for line in sample):
            # A CSV file that was opened into a single column, and saved again.
            text, *sample = (
                re.sub(r'(?m)^"|"[ \t]*$', "", part).replace('""', '"') for part in (text, *sample)
            )
        separator = max(SEPARATORS, key=lambda separator: _merit(sample, separator))

    return within_limits(_split(io.StringIO(text), separator)), separator


def within_limits(rows: Iterable[Record]) -> list[Record]:
    """The rows that are not blank. It stops as soon as they are too many."""
    records, width = [], 0
    for record in rows:
        while record.cells and not record.cells[-1]:
            record.cells.pop()
        if record.cells:
            records.append(record)
            width = max(width, len(record.cells))
        if width > MOST_COLUMNS or width * len(records) > MOST_CELLS or len(records) > MOST_LINES:
            raise too_large()
    return records


def _filled(lines: Iterable[str]) -> Iterator[str]:
    return (line for line in lines if line.strip(" \t\n;,"))


def _merit(sample: list[str], separator: str) -> int:
    """Rows with two numbers, or less so a word and a number; less those with numbers still stuck together."""
    merit = 0
    for line in sample:
        for _, row in _split([line], separator):
            cells = [cell for cell in row[:30] if cell]
            words = [cell for cell in cells if not is_number(cell)]
            numbers = len(cells) - len(words)
            merit += 8 if numbers >= 2 else 1 if numbers and words else 0
            merit -= 4 * any(_UNSPLIT.search(word) for word in words)
    return merit


def _split(lines: Iterable[str], separator: str) -> Iterator[Record]:
    if separator == WIDE_GAP:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines), "\t"
    elif separator == GAP:
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, separator):
                raise TableError("quote", line=line)
            # A spreadsheet's accounting format writes zero as a dash, padded to line up with the decimals.
            yield Record(line, ["0" if cell == "-   " else cell.strip() for cell in row])
            line = reader.line_num + 1
    except csv.Error:
        raise (TableError("quote", line=line) if reader.line_num > line else too_large()) from None


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether a cell of several lines holds what are really rows of the table."""
    inner = (line for cell in row for line in cell.split("\n")[1:])
    return any(sum(is_number(part.strip()) for part in line.split(separator)) >= 2 for line in inner)
