"""Rows of values, divided by commas or, as spreadsheets save them in much of the world, by semicolons."""

import csv
import io
import re
from collections import Counter

_DECLARED = re.compile(r"sep=(.)\n")
"""Excel's first line."""
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d+(?:,\d+)?\s*")
_DELIMITERS = "\t;,"
"""The likeliest first, among those that divide the rows equally well: commas are also found in numbers."""


def read_rows(text: str, delimiter: str = "") -> list[list[str]]:
    """Raises `csv.Error`."""
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    if delimiter:
        return _rows(text, delimiter)
    readings = [_rows(text, candidate) for candidate in _DELIMITERS]
    if not all(readings):
        return []
    lines = [row[0] for row in readings[0] if len(row) == 1]
    # One column of numbers under a heading: its commas are decimal.
    is_one_column = len(lines) == len(readings[0]) and len(readings[-1][0]) == 1
    if is_one_column and all(map(_DECIMAL_COMMA.fullmatch, lines[1:])) and ";" not in lines[0]:
        return readings[0]
    return max(readings, key=_regularity)


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows are divided, and how many of those have the commonest length."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    return lengths.total(), max(lengths.values(), default=0)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [row for row in rows if any(map(str.strip, row))]
