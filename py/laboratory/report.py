"""What the laboratory shows: how it read the table, the fit, its plots, and the rows left out."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from laboratory.analysis import Analysis, Term
from laboratory.columns import Column
from laboratory.problems import Reason, grouped, quoted
from laboratory.records import GAP, WIDE_GAP
from laboratory.table import Omitted, Table
from regression import r2, rmse
from regression.inputs import Array, Indices
from tiza import kit
from tiza.kit import (
    Axis,
    Curve,
    Dots,
    Note,
    Plot,
    Readout,
    Row,
    Rule,
    T,
    View,
    literal,
    number,
)
from tiza.kit.text import Text

MOST_DOTS = 600
_SEPARATORS = {
    "\t": T(es="tabuladores", en="tabs"),
    ";": T(es="punto y coma", en="semicolons"),
    ",": T(es="comas", en="commas"),
    **dict.fromkeys((GAP, WIDE_GAP), T(es="espacios", en="spaces")),
}


def _some(items: list[str], most: int = 6) -> str:
    return ", ".join(items[:most]) + ", …" * (len(items) > most)


def reading(table: Table) -> str:
    """How the table was understood."""
    rows, numbers, categories = grouped(len(table.lines)), len(table.columns), len(table.categories)
    sentences = [
        T(
            es=f"Filas de datos: {rows}. Columnas de números: {numbers}; de categorías: {categories}.",
            en=f"Rows of data: {rows}. Columns of numbers: {numbers}; of categories: {categories}.",
        )
    ]
    if table.separator:
        by = _SEPARATORS.get(table.separator) or quoted(table.separator)
        sentences.append(T(es=f"Separador: {by}.", en=f"Separator: {by}."))
    if not table.header:
        sentences.append(T(es="No hay encabezado.", en="There is no header."))
    if shares := _some([quoted(name) for name, column in table.columns.items() if column.unit == "%"]):
        sentences.append(T(es=f"En {shares}, 100 % se lee como 1.", en=f"In {shares}, 100% is read as 1."))
    return " ".join(map(str, sentences))


def meaning(column: Column, mark: str) -> str:
    """The column's doubtful cell under one decimal mark, in words that cannot be misread in turn."""
    row = column.doubt or 0
    value = abs(column.readings[mark][row]) * (100 if column.unit == "%" else 1)
    if mark in column.cells[row]:
        low = int(value)
        return str(
            T(es=f"con decimales (entre {low} y {low + 1})", en=f"with decimals (from {low} to {low + 1})")
        )
    return str(T(es=f"con miles ({value:.0f})", en=f"with thousands ({value:.0f})"))


def assumptions(table: Table, marks: Mapping[str, str]) -> Note:
    sentences = []
    for name, mark in marks.items():
        column = table.columns[name]
        where, cell, how = quoted(name), quoted(column.cells[column.doubt or 0]), meaning(column, mark)
        sentences.append(
            str(T(es=f"En {where}, {cell} se lee {how}.", en=f"In {where}, {cell} is read {how}."))
        )
    return Note(" ".join(sentences), tone="info")


def report(result: Analysis) -> list[View]:
    y, prediction = result.y, result.prediction
    return [
        Readout("rows", len(y), digits=0, label=T(es="filas usadas", en="rows used")),
        Readout("left-out", len(result.omitted), digits=0, label=T(es="filas omitidas", en="rows left out")),
        Readout("r2", r2(y, prediction), digits=4, label="$R^2$"),
        Readout("rmse", rmse(y, prediction), label="RMSE"),
        _caveat(result),
        _weights(result),
        _plots(result),
        _omissions(result.omitted),
    ]


def _caveat(result: Analysis) -> Note | None:
    if result.model.rank <= len(result.terms):
        text = T(
            es="Alguna característica es constante o se deduce de las demás, o faltan filas. Muchos "
            "pesos dan este ajuste: ves los de menor norma, sin errores estándar. Quita alguna.",
            en="A feature is constant or follows from the others, or the rows are too few. Many "
            "weights give this fit: you see those of least norm, without standard errors. Drop a feature.",
        )
    elif not result.errors:
        text = T(
            es="Hay tantos pesos como filas: el ajuste es exacto a la fuerza, y no hay errores estándar.",
            en="There are as many weights as rows: the fit has to be exact, and has no standard errors.",
        )
    elif result.y.min() == result.y.max():
        text = T(
            es="El objetivo es constante: no hay nada que explicar.",
            en="The target is constant: there is nothing to explain.",
        )
    else:
        return None
    return Note(text, tone="warn")


def _weights(result: Analysis) -> kit.Table:
    names: list[Text] = [
        T(es="*intercepto*", en="*intercept*"),
        *map(_term, result.terms),
    ]
    weights = np.append(result.model.intercept, result.model.coef)
    errors = np.append(result.errors.intercept, result.errors.coef) if result.errors else weights * np.nan
    ratios = weights / np.where(errors > 1e-13 * np.abs(weights), errors, np.nan)
    target = _label(result.target)
    return kit.Table(
        [
            [name, _precise(weight), number(error), number(ratio, 1)]
            for name, weight, error, ratio in zip(names, weights, errors, ratios, strict=True)
        ],
        header=[
            T(es="Término", en="Term"),
            T(es="Peso", en="Weight"),
            T(es="Error estándar", en="Standard error"),
            "*t*",
        ],
        caption=T(es=f"El modelo de {target}", en=f"The model of {target}"),
    )


def _precise(weight: float) -> str:
    """Six digits, since readers copy the weights and large ones may nearly cancel."""
    return (
        number(weight, max(0, 5 - int(np.floor(np.log10(abs(weight))))))
        if 1e-4 <= abs(weight) < 1e7
        else number(weight)
    )


def _term(term: Term) -> Text:
    if isinstance(term.column, Column):
        return _label(term.column)
    name, level, reference = (literal(text[:40]) for text in (term.column.name, term.level, term.reference))
    return T(es=f"{name}: {level} frente a {reference}", en=f"{name}: {level} against {reference}")


def _label(column: Column) -> str:
    unit = "" if column.unit in column.name or column.unit == "%" else f" ({column.unit})"
    return literal(column.name + unit)


def _shown(*series: Array) -> Indices:
    """Evenly spaced rows, and the outliers of each series."""
    n = len(series[0])
    if n <= MOST_DOTS:
        return np.arange(n)
    keep = np.zeros(n, dtype=bool)
    keep[np.argsort(series[0])[np.linspace(0, n - 1, MOST_DOTS - 20 * len(series)).astype(int)]] = True
    for values in series:
        # The ordinary tail is left to the sample: drawn in full, it would look like a cluster of outliers.
        distance = np.abs(values - values.mean())
        farthest = np.argsort(distance)[-20:]
        keep[farthest[distance[farthest] > 5 * values.std()]] = keep[farthest[-1]] = True
    return np.flatnonzero(keep)


def _plots(result: Analysis) -> list[View]:
    y, prediction = result.y, result.prediction
    r = y - prediction
    rows = _shown(prediction, r)
    size, opacity = (8, 0.9) if len(rows) < 80 else (5, 0.55)
    predicted, residual = T(es="predicción", en="prediction"), T(es="residuo", en="residual")
    lone = len(result.terms) == 1
    worst = int(np.argmax(np.abs(r)))
    line, far, explained = result.lines[worst], number(r[worst]), number(r2(y, prediction), 2)
    largest = T(
        es=f"El mayor residuo, {far}, es el de la línea {line}.",
        en=f"The largest residual, {far}, is on line {line}.",
    )
    fitted = Plot(
        Dots(
            (result.X[:, 0] if lone else prediction)[rows], y[rows], size=size, opacity=opacity, color="blue"
        ),
        Curve(result.model.predict if lone else np.asarray, samples=2, color="orange"),
        x=_term(result.terms[0]) if lone else predicted,
        y=_label(result.target),
        title=T(es="Datos y ajuste", en="Data and fit"),
        description=T(
            es=f"Los datos alrededor de la recta del modelo. R² es {explained}.",
            en=f"The data around the model's line. R² is {explained}.",
        ),
        aspect=1.3,
    )
    residuals = Plot(
        Dots(prediction[rows], r[rows], size=size, opacity=opacity, color="blue"),
        Rule(y=0, color="orange"),
        x=predicted,
        y=residual,
        title=T(es="Residuos", en="Residuals"),
        description=largest,
        aspect=1.3,
    )
    reach = abs(r[worst]) or 1.0
    counts, edges = np.histogram(r / reach, bins=min(31, int(len(r) ** 0.5) | 1) + 2, range=(-1, 1))
    edges, above = edges * reach, int((r > 0).sum())
    histogram = Plot(
        kit.Rects(edges[:-1], 0, edges[1:], counts, color="blue"),
        x=residual,
        y=Axis(0, label=T(es="filas", en="rows"), integer=True),
        title=T(es="Reparto de los residuos", en="Spread of the residuals"),
        description=T(
            es=f"Histograma de los residuos: {above} de {len(r)} son positivos.",
            en=f"Histogram of the residuals: {above} of {len(r)} are positive.",
        ),
        aspect=1.3,
    )
    sampled = T(
        es=f" Se dibujan {len(rows)} puntos, incluido el más extremo; el ajuste y el histograma usan todos.",
        en=f" {len(rows)} points are drawn, the most extreme among them; the fit and the histogram use all.",
    )
    return [Row(fitted, residuals, histogram), Note(f"{largest}{sampled if len(rows) < len(y) else ''}")]


def _omissions(omitted: list[Omitted]) -> kit.Table | None:
    groups: dict[tuple[Reason, str], list[Omitted]] = defaultdict(list)
    for row in omitted:
        groups[row.reason, row.column].append(row)
    rows = []
    for (reason, column), group in groups.items():
        where = T(es=f", en {quoted(column)}", en=f", in {quoted(column)}") if column else ""
        example = f": {quoted(group[0].cell)}" if group[0].cell else ""
        rows.append(
            [
                f"{reason.value}{where}{example}",
                grouped(len(group)),
                _some([str(row.line) for row in group], 4),
            ]
        )
    header = [T(es="Motivo", en="Reason"), T(es="Filas", en="Rows"), T(es="Líneas", en="Lines")]
    return (
        kit.Table(rows, header=header, caption=T(es="Filas omitidas", en="Rows left out")) if rows else None
    )
