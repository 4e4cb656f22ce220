"""What a column holds: numbers, with their unit and decimal mark, or categories."""

import enum
import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from laboratory.cells import is_currency, is_date, is_missing, names_no_category, read_numbers
from laboratory.problems import MOST_LEVELS, Reason
from laboratory.records import SAMPLE
from regression.inputs import Array, Indices
from tiza.kit.text import T

_DATE_NAME = re.compile(r"(?<![a-z])(fecha|date|d[ií]a|day)(?![a-z])", re.IGNORECASE)
_DAY_NUMBER = re.compile(r"[2-5]\d{4}([.,]\d+)?|(19|20)\d\d[01]\d[0-3]\d")
_IDENTIFIER = re.compile(r"(.*[ _])?id|id[ _].*|#|n[º°]|index|índice|row|fila|unnamed: 0", re.IGNORECASE)


class Kind(enum.Enum):
    NUMBER = T(es="número", en="number")
    CATEGORY = T(es="categoría", en="category")
    DATE = T(es="fecha: fuera", en="date: unused")
    UNUSED = T(es="fuera", en="unused")


class Column(NamedTuple):
    name: str
    unit: str
    cells: list[str]
    readings: dict[str, Array]  # by decimal mark. NaN where a cell has no usable number
    foreign: set[int]  # rows in another unit
    marks: set[str]  # the decimal marks that its own cells prove
    doubt: int | None  # the first row, such as 1.234, whose reading those cells do not settle

    def is_measure(self) -> bool:
        """Neither mostly empty, nor named as an identifier."""
        values = self.readings["."]
        return not _IDENTIFIER.fullmatch(self.name) and 2 * int(np.isnan(values).sum()) < len(values)

    def fault(self, row: int) -> Reason:
        if row in self.foreign:
            return Reason.UNIT
        if any(not np.isnan(values[row]) for values in self.readings.values()):
            return Reason.MARK
        return Reason.MISSING if is_missing(self.cells[row]) else Reason.TEXT


class Category(NamedTuple):
    name: str
    cells: list[str]
    levels: list[str]  # in alphabetical order
    codes: Indices  # each cell's place among the levels, or −1

    def fault(self, row: int) -> Reason:
        return Reason.MISSING


def read_category(name: str, cells: list[str]) -> Category:
    """`North`, `north` and `NORTH` are one level, spelt as it first appears."""
    keys = {cell: " ".join(cell.casefold().split()) for cell in cells if not names_no_category(cell)}
    spelling = {key: cell for cell, key in reversed(keys.items())}
    places = {key: place for place, key in enumerate(sorted(spelling))}
    codes = np.array([places[keys[cell]] if cell in keys else -1 for cell in cells], dtype=np.intp)
    return Category(name, cells, [spelling[key] for key in places], codes)


def guess_kind(cells: list[str], column: Column) -> Kind:
    """Numbers if at least half of the cells that say something are; categories if some of them repeat."""
    unread = np.isnan(column.readings["."]) & np.isnan(column.readings[","])
    others = Counter(cells[row] for row in np.flatnonzero(unread).tolist())
    words = sum(count for cell, count in others.items() if not is_missing(cell))
    if 0 < len(cells) - others.total() >= words + (len(column.foreign) > 1):
        return Kind.DATE if _holds_day_numbers(column) else Kind.NUMBER
    sample = [cell for cell in cells[:SAMPLE] if cell]
    if 2 * sum(map(is_date, sample)) > len(sample):
        return Kind.DATE
    category = read_category(column.name, cells)
    repeats = 1 < len(category.levels) < (category.codes >= 0).sum()
    return Kind.CATEGORY if repeats and len(category.levels) <= MOST_LEVELS else Kind.UNUSED


def _holds_day_numbers(column: Column) -> bool:
    """Headed as dates, and holding 20240105, or the 45296 days since 1900 that a spreadsheet counts."""
    days = [cell for cell in column.cells[:SAMPLE] if cell]
    return bool(_DATE_NAME.search(column.name)) and all(map(_DAY_NUMBER.fullmatch, days))


def read_column(name: str, cells: list[str]) -> Column:
    point, comma, written = read_numbers(cells)
    unread = np.isnan(point) & np.isnan(comma)
    units = Counter(written[~unread].tolist())
    unit, accepted = _usual_unit(name, units) if units else ("", set())
    foreign = (
        [row for row in np.flatnonzero(~unread).tolist() if written[row] not in accepted]
        if len(accepted) < len(units)
        else []
    )
    point[foreign] = comma[foreign] = np.nan

    only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
    marks = {mark for mark, proof in ((".", only_point), (",", only_comma)) if proof.any()}
    twofold = np.abs(point - comma) > 0
    for mark, proof in ((".", only_point), (",", only_comma)):
        if marks == {mark} and _may_be_a_slip(cells, mark, proof, twofold):
            marks = {".", ","}
    doubt = int(twofold.argmax()) if twofold.any() and len(marks) != 1 else None
    # `2,5` and `2.5` may share a column. But where `118.000` has thousands, `175.00` is a slip.
    readings = {".": point, ",": comma}
    if not twofold.any():
        readings = dict.fromkeys(".,", np.where(only_comma, comma, point))
    return Column(name, unit, cells, readings, set(foreign), marks, doubt)


def _may_be_a_slip(cells: list[str], mark: str, proof: NDArray[np.bool_], twofold: NDArray[np.bool_]) -> bool:
    """Whether the few cells that show `mark` to be decimal may be mistyped, as `175.00` among `118.000`."""
    if proof.sum() >= twofold.sum():
        return False
    proving = [cells[row] for row in np.flatnonzero(proof).tolist()]
    other, mark = re.escape("," if mark == "." else "."), re.escape(mark)
    if any(re.search(rf"\d{other}\d|{mark}\d{{3}}(?!\d)", cell) for cell in proving):
        return False
    # A program that drops the zeros at the end of some decimals drops them from all.
    padded = any(re.search(rf"{mark}\d\d0(?!\d)", cells[row]) for row in np.flatnonzero(twofold).tolist())
    return padded or len(proving) == 1 or 30 * len(proving) < twofold.sum()


def _usual_unit(name: str, units: Counter[str]) -> tuple[str, set[str]]:
    """The column's unit, and the units of the cells that can be trusted to be in it.

    People leave off a currency, or a unit that the heading gives. But `5%` is not `5`, nor `2k` `2`.
    """
    usual = max(units, key=units.__getitem__)
    written = next((unit for unit, _ in units.most_common() if unit), "")
    in_heading = written in name.replace("(", " ").replace(")", " ").replace("_", " ").split()
    if is_currency(written) or (in_heading and written not in "%‰"):
        return written, {written, ""} & units.keys()
    return usual, {usual}
