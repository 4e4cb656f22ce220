"""Where the table is in a sheet: its header, its rows, and what stands above, below and beside it."""

import itertools
import re
from collections import Counter
from typing import NamedTuple

from laboratory.cells import is_missing, is_number
from laboratory.problems import Reason, TableError
from laboratory.records import GAP, SAMPLE, WIDE_GAP, Record

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£°º].?|[kcm]?(?:g|m|l|s|w|wh)[²³23]?(?:/\w+)?|[hv]|min|hz|k?pa|usd|eur"
    r"|años|years|días|days|horas|hours|metros|met(?:re|er)s|euros|pesos|dólares|dollars|miles|unidades|units",
    re.I,
)


class Layout(NamedTuple):
    names: list[str]  # empty where the table gives a column no name
    header: list[int]  # its line, and that of a row of units; empty if there is none
    left_out: dict[int, Reason]  # by line
    width: int  # cells further right stand beside the table
    may_be_header: Record | None  # a first row of numbers that could be names
    may_start_another: Record | None  # a row of words that could head a second table


def lay_out(records: list[Record], separator: str, header: int | None = None) -> Layout:
    """`header` is the reader's word on its line, or 0 for none."""
    edge = _right_edge([record for record in records if record.line >= (header or 0)])
    if edge:
        records = [Record(line, cells[:edge]) for line, cells in records]
    if header:
        at = next(i for i, record in enumerate(records) if record.line == header)
        start = at + 1
        below = records[start : _end_of_table(records, start, records[at].cells)[0]]
        numeric, width = _shape(below if any(any(map(is_number, cells)) for _, cells in below) else records)
    else:
        numeric, width = _shape(records)
        at, start = _find_header(records, numeric, width)
        if header == 0:
            at = start = at if any(map(is_number, records[at].cells)) else start
        elif at == start > 0 and separator == "," and records[at - 1].line + 1 == records[at].line:
            at -= (
                not records[at - 1].cells[0].startswith("# ")
            )  # `x` over `1,5` may be one column, not a title
    heading = records[at].cells if at < start else []
    names = _names(records, at, start, width, separator)
    end, may_start_another = _end_of_table(records, start, heading)

    left_out = {line: Reason.TITLE for line, _ in records[:at]}
    left_out |= {line: Reason.OTHER_TABLE for line, _ in records[end:]}
    for line, cells in records[start:end]:
        if cells == heading:
            left_out[line] = Reason.HEADER
        elif cells[0].startswith("# ") or not any(map(is_number, reversed(cells))):
            left_out[line] = Reason.MISSING if all(map(is_missing, cells)) else Reason.NOTE
        elif _misfits(cells, names, width, separator):
            left_out[line] = Reason.WIDTH
    misfits = [line for line, reason in left_out.items() if reason is Reason.WIDTH]
    if header is None and len(misfits) > len(records) - len(left_out) - (start - at):
        found = next(len(cells) for line, cells in records if line == misfits[0])
        raise TableError("width", line=misfits[0], found=found, expected=len(names) or width)

    first = records[at]
    unsure = header is None and not heading and _could_be_names(first.cells)
    return Layout(
        names,
        [line for line, _ in records[at:start]],
        left_out,
        edge or max(len(names), width),
        first if unsure else None,
        may_start_another,
    )


def _names(records: list[Record], at: int, start: int, width: int, separator: str) -> list[str]:
    names = [" ".join(name.split()) for name in records[at].cells] if at < start else []
    if names and names[0].startswith("#") and names[0] != "#":
        names[0] = names[0].lstrip("# ")
    if separator in (GAP, WIDE_GAP) and names[:1] == ["#"] and len(names) > width:
        del names[0]
    short = len(names) == width - 1 and separator != ","
    if names and (short or not names[0]) and _is_numbered(records[start:]):
        names = ["#", *names[not names[0] :]]  # R and pandas write row numbers without a heading
    for units in records[at + 1 : start]:
        names = [
            f"{name} ({unit.strip('()[]')})" if unit else name for name, unit in _pairs(names, units.cells)
        ]
    return names


def _right_edge(records: list[Record]) -> int | None:
    """The empty column, if any, that parts the table from notes or workings of another length beside it."""
    rows = [cells for _, cells in records[:SAMPLE] if sum(map(is_number, cells)) >= 2]
    used = {j for cells in rows for j, cell in enumerate(cells) if cell}
    for gap in sorted(set(range(max(used, default=0))) - used):
        left = [sum(map(is_number, cells[:gap])) >= 2 for cells in rows]
        right = [len(cells) > gap for cells in rows]
        # An empty column with a name is the table's own.
        named = any(len(cells) > gap and cells[gap] and cells[gap - 1] for _, cells in records[:SAMPLE])
        if any(left) and left != right and not named:
            return gap
    return None


def _end_of_table(records: list[Record], start: int, heading: list[str]) -> tuple[int, Record | None]:
    """Where a second table starts, or else the end; and a row before that which may be a header too."""
    doubtful = None
    seen = 0  # rows with numbers
    for i in range(start, len(records) - 1):
        line, cells = records[i]
        if any(map(is_number, reversed(cells))):
            seen += 1
            continue
        words = {cell for cell in cells if not is_missing(cell)}
        all_named = len(words) == sum(map(bool, cells)) > 1
        if seen < 2 or not all_named or cells == heading or not any(map(is_number, records[i + 1].cells)):
            continue
        after_blank = line - records[i - 1].line > records[start + 1].line - records[start].line
        if after_blank or not any(map(is_number, records[i - 1].cells)):
            return i, doubtful
        doubtful = doubtful or records[i]
    return len(records), doubtful


def _could_be_names(cells: list[str]) -> bool:
    """`Dose;10;20` may be a header, and so may the `0,1,2` that pandas writes."""
    counted = cells == [str(j) for j in range(len(cells))] and len(cells) > 2
    return counted or any(cell[:1].isalpha() and not is_missing(cell) for cell in cells)


def _pairs(first: list[str], second: list[str]) -> list[tuple[str, str]]:
    return list(itertools.zip_longest(first, second, fillvalue=""))


def _misfits(cells: list[str], names: list[str], width: int, separator: str) -> bool:
    """A stray comma or space moves every later cell to the wrong column. Other separators are never stray."""
    if separator in (GAP, WIDE_GAP):
        return len(cells) != width
    return separator == "," and len(cells) > (len(names) or width)


def _is_numbered(records: list[Record]) -> bool:
    labels = [cells[0] for _, cells in records[:SAMPLE] if cells[0].isdecimal()]
    return len(labels) > 1 and labels in ([str(k + i) for i in range(len(labels))] for k in (0, 1))


def _shape(records: list[Record]) -> tuple[list[int], int]:
    """The columns that hold numbers, and the usual number of cells in a row."""
    sample = records[:SAMPLE] + records[SAMPLE :: len(records) // SAMPLE + 1]
    found = [(cells, [j for j, cell in enumerate(cells) if is_number(cell)]) for _, cells in sample]
    found = [(cells, places) for cells, places in found if places and len(cells) >= 2]
    several = [(cells, places) for cells, places in found if len(places) >= 2]
    found = several if 4 * len(several) > len(found) else found
    if not found:
        raise TableError("numbers")
    counts = Counter(j for _, places in found for j in places)
    widths = Counter(len(cells) for cells, _ in found)
    numeric = sorted(j for j, count in counts.items() if 2 * count >= max(counts.values()))
    return numeric, max(widths, key=lambda width: (widths[width], width))


def _find_header(records: list[Record], numeric: list[int], width: int) -> tuple[int, int]:
    """Where the header starts and where the data start: the same place if there is no header."""

    def under(cells: list[str]) -> list[str]:
        return [cells[j] for j in numeric if j < len(cells)]

    def is_data(cells: list[str]) -> bool:
        return 2 * sum(is_number(cell) for cell in under(cells)) > len(numeric)

    def words(cells: list[str]) -> int:
        return sum(not is_number(cell) and not is_missing(cell) for cell in under(cells))

    def are_units(cells: list[str]) -> bool:
        return all(_UNIT.fullmatch(cell) for cell in under(cells) if cell)

    rows = [cells for _, cells in records]
    first = next((i for i, cells in enumerate(rows) if is_data(cells) and not cells[0].startswith("# ")), 0)
    # A line such as `Printed;3;2024` can pass for data, until a whole row of names follows it.
    late = [i for i in range(first + 1, min(first + 4, len(rows) - 2)) if words(rows[i]) == len(numeric)]
    late = late if len(numeric) > 1 else []
    if late and not any(words(cells) == len(numeric) for cells in rows[:first]):
        first = late[0] + 1
    named = [
        i for i in range(first) if words(rows[i]) and 2 * sum(map(bool, rows[i])) > min(width, len(numeric))
    ]
    if not named:
        numbered = _is_series(under(rows[first])) and not any(
            _is_series(under(r)) for r in rows[first + 1 :][:2]
        )
        mixed = words(rows[first]) and not any(map(words, rows[first + 1 :][:SAMPLE]))
        return first, first + bool(numbered or mixed)
    at = max(named, key=lambda i: (words(rows[i]), len(set(under(rows[i]))), i))
    if at - 1 in named and are_units(rows[at]):
        at -= len(rows[at - 1]) >= len(rows[at])
    units = at + 1 < first and words(rows[at + 1]) and are_units(rows[at + 1])
    return at, at + 1 + bool(units)


def _is_series(cells: list[str]) -> bool:
    """Whether these could be column names such as 2019, 2020, 2021, in any order."""
    years = [int(cell) for cell in cells if re.fullmatch(r"(19|20)[0-9]{2}", cell)]
    return len(set(years)) == len(cells) > 1
