"""Rows of values, divided by commas or, as spreadsheets save them in much of the world, by semicolons."""

import csv
import io
import re

_DECLARED = re.compile(r"sep=(.)\n")
"""Excel's first line."""
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d+(?:,\d+)?\s*")
_DELIMITERS = "\t;,"
"""The likeliest first, among those that give every row the same length: commas are also found in numbers."""


def read_rows(text: str, delimiter: str = "") -> list[list[str]]:
    """Raises `csv.Error`."""
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    if delimiter:
        return _rows(text, delimiter)
    readings = [_rows(text, candidate) for candidate in _DELIMITERS]
    if not readings[0]:
        return []
    for rows in readings:
        if len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows):
            return rows
    widest = max(reversed(readings), key=lambda rows: len(rows[0]))
    is_one_column = len(widest[0]) == 1 and all(_DECIMAL_COMMA.fullmatch(row[0]) for row in readings[0][1:])
    return readings[0] if is_one_column else widest


def _rows(text: str, delimiter: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True) if row]
