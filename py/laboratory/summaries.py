"""Rows that are sums, means or other statistics of the rest, known by their arithmetic.

An ordinary row can match by accident, so each match gets a rough chance of being one. Rows that hardly can
be are left out, and the reader is asked about those in between.
"""

import functools
import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from laboratory.problems import Reason
from regression.inputs import Array, Indices

SURE, DOUBTFUL = 0.002, 0.03
"""The chances of an accident below which a row is left out, and below which it is asked about."""
MOST_AT_AN_END = 10
_MISMATCH = 4
"""What a cell that matches nothing multiplies the chance by. A total's row may hold a rate or a year."""

_SPREADS: list[Callable[[Array], float]] = [
    lambda v: float(v.std(ddof=1)),
    lambda v: float(v.std()),
    lambda v: float(v.var(ddof=1)),
    lambda v: float(v.var()),
]
_PICKS: list[Callable[[Array], float]] = [
    np.min,
    np.max,
    # The median. NumPy's own would import `numpy.ma`, which the browser would have to fetch.
    lambda v: float(np.sort(v)[[(len(v) - 1) // 2, len(v) // 2]].mean()),
    len,
]
"""Statistics that an ordinary cell often equals."""


class Match(NamedTuple):
    chance: float
    reason: Reason


Found = dict[int, Reason]
"""By row. `Reason.DOUBTFUL` is for the reader to settle."""


def find_summaries(values: Array, odds: Array) -> Found:
    """`values` has NaN for what is not a number. `odds` is 1, or less where a row's label hints at one."""
    found: Found = {}
    searched: dict[object, Found] = {}
    for search, backwards in (
        (_last_rows, False),
        (_subtotals, False),
        (_subtotals, True),  # A region's total may come before its provinces.
        (_last_rows, False),  # A grand total adds up only once the subtotals are gone.
        (_last_rows, True),
    ):
        settled = [row for row, reason in found.items() if reason is not Reason.DOUBTFUL]
        rows: Indices = np.delete(np.arange(len(values)), settled)[:: -1 if backwards else 1]
        if (key := (search, rows.tobytes())) not in searched:
            searched[key] = search(values[rows], odds[rows])
        found |= {int(rows[at]): reason for at, reason in searched[key].items()}
    return found


def _rounding(values: Array) -> float:
    """Half a unit in the last decimal place that the values use."""
    values = values[:200]
    for places in range(7):
        if (np.abs(values.round(places) - values) <= 1e-12 * np.abs(values)).all():
            return 0.5 * 10.0**-places
    return 1e-6 * float(np.abs(values).max())


@functools.lru_cache(maxsize=1024)
def _cell_rounding(cell: float) -> float:
    return _rounding(np.array([cell]))


class _Statistics:
    """Of one column of the rows that may have been summarised."""

    def __init__(self, column: Array) -> None:
        self.values = column[~np.isnan(column)]
        self.range = float(np.ptp(self.values)) if len(self.values) else 0.0
        # Cells shown with decimals may have had more of them when they were added up.
        rounding = _rounding(self.values)
        self.slack = rounding if rounding < 0.5 else 0.0

    def near(self, cell: float, statistic: float) -> float:
        """The chance that an ordinary cell comes as near as this one, or `_MISMATCH`."""
        rounding = _cell_rounding(cell)
        if abs(cell - statistic) > 1.001 * rounding + self.slack / len(self.values) ** 0.5:
            return _MISMATCH
        return (
            min(1.0, 3 * (rounding + self.slack / len(self.values) ** 0.5) / self.range)
            if self.range
            else 1.0
        )

    def as_sum(self, cell: float) -> float:
        if not self.range and cell == self.values[0]:  # the year, say, repeated in every row
            return 1.0
        n, total = len(self.values), float(self.values.sum())
        tolerance = max(1.001 * self.slack * (1 + n**0.5), 1e-9 * abs(total))
        if abs(cell - total) > tolerance and (cell != round(total) or abs(total) < 100):
            return _MISMATCH
        if n <= 2:  # Invented data are often 1, 2, 3.
            return 0.2
        rounding = max(tolerance, _cell_rounding(cell))
        if self.range and self.values.min() <= total <= self.values.max():
            return min(1.0, max(0.01, 3 * rounding / self.range))
        return min(0.15 / n, 4 * rounding / abs(cell or 1))

    def as_pick(self, cell: float, statistic: float) -> float:
        return max(0.3, float(np.mean(self.values == cell))) if math.isclose(cell, statistic) else _MISMATCH


def _match(row: Array, columns: list[_Statistics]) -> Match:
    """The statistic that best explains a row. One row may have sums in some columns and means in others."""
    pairs = [
        (cell, of)
        for cell, of in zip(row.tolist(), columns, strict=True)
        if len(of.values) and not math.isnan(cell)
    ]
    sums = [of.as_sum(cell) for cell, of in pairs]
    means = [of.near(cell, float(of.values.mean())) for cell, of in pairs]
    count = len(pairs)
    others = [_together((min(both) * 1.5 for both in zip(sums, means, strict=True)), count)]
    if all(len(of.values) > 2 for _, of in pairs):
        others += [
            _together((of.near(cell, f(of.values)) * 3 for cell, of in pairs), count) for f in _SPREADS
        ]
        others += [_together((of.as_pick(cell, f(of.values)) for cell, of in pairs), count) for f in _PICKS]
    matches = (
        Match(math.prod(sums), Reason.SUM),
        Match(_together(means, count), Reason.MEAN),
        Match(min(others), Reason.SUMMARY),
    )
    return min(matches, key=lambda match: match.chance)


def _together(chances: Iterable[float], count: int) -> float:
    """Their product, or infinity once half are mismatches.

    With so many statistics to try, half of a row often matches one of them. Only a sum is telling then.
    """
    product, mismatches = 1.0, 0
    for chance in chances:
        product *= chance
        mismatches += chance >= _MISMATCH
        if 2 * mismatches >= count:
            return math.inf
    return product


def _last_rows(values: Array, odds: Array) -> Found:
    """The longest run of rows at the end that starts with statistics of all the rows before it."""
    doubts: Found = {}
    for start in range(max(2, len(values) - MOST_AT_AN_END), len(values)):
        columns = [_Statistics(column) for column in values[:start].T]
        run: Found = {}
        least = 1.0
        for row in range(start, len(values)):
            chance, reason = _match(values[row], columns)
            if chance > 0.5:
                break
            run[row], least = reason, min(least, chance * odds[row])
        rest = range(start + len(run), len(values))
        if least <= SURE and not rest:
            return run
        # What follows such a run may be statistics that are not known here, or more data.
        if least <= SURE**2 and start > 2:
            return run | dict.fromkeys(rest, Reason.DOUBTFUL)
        if least <= (SURE if rest else DOUBTFUL):
            doubts = doubts or dict.fromkeys(run, Reason.DOUBTFUL)
    if len(values) > 3 and _dwarfs(values[-1], values[:-1]):
        doubts[len(values) - 1] = Reason.DOUBTFUL
    return doubts


def _dwarfs(row: Array, others: Array) -> bool:
    """Whether a row is as large as the others together, like the total of a list that has lost a row."""
    filled = ~np.isnan(row)
    sums = np.nansum(np.abs(others), axis=0)
    return bool(filled.sum() > 1 and (row >= 0.9 * sums)[filled].all() and sums[filled].all())


def _subtotals(values: Array, odds: Array) -> Found:
    """Rows that are the sum of those since the last such row."""
    found: Found = {}
    cells = np.nan_to_num(values)
    running = np.vstack([np.zeros(values.shape[1]), cells.cumsum(axis=0)])
    start, row = 0, 1
    while row < len(values):
        # Rows are sifted a batch at a time, so that many short groups cost no more than one long one.
        batch = slice(row, min(row + 256, len(values)))
        sums = running[batch] - running[start]
        close = ((np.abs(values[batch] - sums) <= 1e-3 * np.abs(sums)) & (sums != 0)).sum(axis=1)
        likely = row + np.flatnonzero(2 * close > (~np.isnan(values[batch])).sum(axis=1))
        row = batch.stop
        for at in likely.tolist():
            if _subtotal_chance(values[at], values[start:at]) * odds[at] <= SURE / 2:
                found[at], start, row = Reason.SUM, at + 1, at + 2
                break
    return found


def _subtotal_chance(row: Array, group: Array) -> float:
    if len(group) == 1:
        return 0.04
    columns = map(_Statistics, group.T)
    return math.prod(
        of.as_sum(cell) if abs(cell) > np.abs(of.values).max() else 1.0
        for cell, of in zip(row.tolist(), columns, strict=True)
        if len(of.values) and not math.isnan(cell)
    )
