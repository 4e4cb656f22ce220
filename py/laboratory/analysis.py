"""The fit of one column of a table to others."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from laboratory.columns import Category, Column
from laboratory.problems import MOST_CELLS, MOST_LEVELS, TableError, quoted, too_large
from laboratory.table import Omitted, Table
from regression import Fit, fit, standard_errors
from regression.diagnostics import StandardErrors
from regression.inputs import Array, Indices


class Term(NamedTuple):
    """A column of X: a column of numbers, or one level of a category against its reference."""

    column: Column | Category
    level: str = ""
    reference: str = ""


class Analysis(NamedTuple):
    target: Column
    terms: list[Term]
    lines: Indices
    X: Array
    y: Array
    model: Fit
    prediction: Array
    errors: StandardErrors | None  # None if the columns are dependent or no row is to spare
    omitted: list[Omitted]


def analyse(table: Table, target: str, features: Sequence[str], marks: Mapping[str, str]) -> Analysis:
    """`marks` has the reader's word on the decimal mark of ambiguous columns."""
    if table.doubt:
        raise table.doubt
    if not table.can_be_fitted():
        raise TableError("numbers")
    columns = [table.columns.get(name) or table.categories[name] for name in (target, *features)]
    data = np.column_stack([_values(table, column, marks) for column in columns])
    gaps = np.isnan(data)
    incomplete = gaps.any(axis=1)
    omitted = table.omitted
    for row, j in zip(
        np.flatnonzero(incomplete).tolist(), gaps[incomplete].argmax(axis=1).tolist(), strict=True
    ):
        omitted.append(
            Omitted(table.lines[row], columns[j].fault(row), columns[j].name, columns[j].cells[row])
        )
    data = data[~incomplete]
    if len(data) < 2:
        raise TableError("rows")
    terms, X = _design(columns[1:], data[:, 1:])
    y = data[:, 0]
    model = fit(X, y)
    errors = standard_errors(X, y, model=model) if len(y) > model.rank == len(terms) + 1 else None
    omitted.sort(key=lambda row: row.line)
    lines = np.array(table.lines)[~incomplete]
    return Analysis(table.columns[target], terms, lines, X, y, model, model.predict(X), errors, omitted)


def _values(table: Table, column: Column | Category, marks: Mapping[str, str]) -> Array:
    if isinstance(column, Category):
        return np.where(column.codes < 0, np.nan, column.codes)
    mark = marks.get(column.name) or table.mark(column.name)
    if mark is None:
        raise table.question(column.name)
    return column.readings[mark]


def _design(columns: list[Column | Category], data: Array) -> tuple[list[Term], Array]:
    """A category with k levels in these rows becomes k − 1 columns; the first level is the reference."""
    terms, blocks = [], [np.empty((len(data), 0))]
    for column, values in zip(columns, data.T, strict=True):
        if isinstance(column, Column):
            terms.append(Term(column))
            blocks.append(values[:, None])
            continue
        first, *others = sorted(set(values.astype(int).tolist()))
        if len(others) >= MOST_LEVELS:
            raise TableError("levels", column=quoted(column.name), limit=MOST_LEVELS)
        terms += [Term(column, column.levels[code], column.levels[first]) for code in others]
        if len(terms) * len(data) > 2 * MOST_CELLS:
            raise too_large()
        blocks.append((values[:, None] == np.array(others)).astype(np.float64))
    return terms, np.hstack(blocks)
