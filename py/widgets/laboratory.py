"""Least squares on the reader's own table."""

import functools

from laboratory import MOST_BYTES, Analysis, Edits, Kind, Table, TableError, analyse
from laboratory.preview import WHOLE, column_menus, header_options, shown_rows
from laboratory.problems import MOST_LINES
from laboratory.report import assumptions, meaning, reading, report
from laboratory.table import read_sheets
from tiza.kit import (
    Choice,
    Choices,
    Controls,
    File,
    Note,
    Number,
    ReviewRow,
    Row,
    State,
    T,
    TableReview,
    TextArea,
    View,
    Widget,
    action,
    language,
    literal,
)
from tiza.kit.text import Text

MOST_TICKED = 20
EXAMPLE = "data/diabetes.csv"
DATA = T(es="son datos", en="it is data")
ANSWERS: dict[str, dict[str, Text]] = {
    "summary": {"leave-out": T(es="es un resumen: omítela", en="a summary: leave it out"), "keep": DATA},
    "header": {"header": T(es="es el encabezado", en="the header"), "no-header": DATA},
    "second": {
        "end": T(es="empieza otra tabla", en="another table starts"),
        "leave-out": T(es="la tabla sigue: omite solo esa línea", en="the table goes on: skip that line"),
    },
}
"""By the cause of a table's doubt about a row."""


@functools.lru_cache(maxsize=1)
def load(source: bytes | str, edits: Edits, page_language: str) -> Table | TableError:
    """The language is part of the key, because unnamed columns are given names."""
    try:
        return Table(source, edits)
    except TableError as error:
        return error.with_traceback(None)


@functools.lru_cache(maxsize=1)
def sheet_names(source: bytes | str) -> list[str]:
    try:
        return list(read_sheets(source)[0])
    except TableError:
        return []


@functools.lru_cache(maxsize=1)
def fitted(
    table: Table, target: str, features: tuple[str, ...], marks: tuple[tuple[str, str], ...]
) -> Analysis | TableError:
    try:
        return analyse(table, target, features, dict(marks))
    except TableError as error:
        return error.with_traceback(None)


@functools.cache
def example() -> str:
    """The diabetes study in its own units, without the notes above it or the column that marks test rows."""
    with open(EXAMPLE, encoding="utf-8") as file:  # noqa: PTH123
        return "\n".join(line.rpartition(",")[0] for line in file if not line.startswith("#"))


class Laboratory(Widget):
    title = T(es="Tu tabla, tu regresión", en="Your table, your regression")
    wide = True

    file = File(
        accept=".csv,.tsv,.txt,.dat,.xlsx,.ods,text/*",
        limit=MOST_BYTES,
        label=T(es="Abre un archivo", en="Open a file"),
    )
    text = TextArea(
        rows=3,
        limit=MOST_BYTES,
        label=T(es="O pega las celdas", en="Or paste the cells"),
        placeholder=T(es="superficie;precio\n52,5;118\n71;140", en="size,price\n52.5,118\n71,140"),
    )
    sheet = Choice(
        lambda self: sheet_names(self.source()),
        value=lambda self: self.table().sheet if self.is_read() else "",
        menu=True,
        label=T(es="Hoja", en="Sheet"),
        when=lambda self: len(sheet_names(self.source())) > 1,
    )
    header = Choice(
        lambda self: header_options(self.table()) if self.is_read() else {},
        value=lambda self: str([*self.table().header, 0][0]) if self.is_read() else "",
        menu=True,
        label=T(es="Encabezado", en="Header"),
        when=lambda self: self.is_read(),
    )
    first_line = Number(
        1,
        low=1,
        high=MOST_LINES,
        label=T(es="Mostrar desde la línea", en="Show from line"),
        when=lambda self: self.is_read() and len(self.table().records) > WHOLE,
    )
    review = TableReview(
        lambda self: column_menus(self.table()),
        lambda self: self.shown_rows(),
        tick=T(es="Usar la línea", en="Use line"),
        label=T(es="La tabla, tal como se leyó", en="The table, as it was read"),
        when=lambda self: self.is_read(),
    )
    answer = Choice(
        lambda self: ANSWERS[doubt.cause] if (doubt := self.row_doubt()) else {},
        required=False,
        when=lambda self: bool(self.row_doubt()),
        label=T(es="¿Qué es?", en="Which is it?"),
    )
    # What the reader has said of the layout. The menus above only show what is in force.
    chosen_sheet = State("")
    chosen_header = State[int | None](None)
    chosen_end = State[int | None](None)
    target = Choice(
        lambda self: self.labels(),
        value=lambda self: [*self.labels(), ""][len(self.labels()) - 1],
        menu=True,
        label=T(es="Objetivo $y$", en="Target $y$"),
        when=lambda self: bool(self.labels()),
    )
    features = Choices(
        lambda self: self.candidates(),
        value=lambda self: self.usual_features(),
        label=T(es="Características", en="Features"),
        when=lambda self: bool(self.labels()),
    )
    mark = Choice(
        lambda self: self.meanings(),
        required=False,
        when=lambda self: bool(self.doubts()) and not self.row_doubt(),
        label=T(es="¿Qué número es?", en="Which number is it?"),
    )
    marks = State[dict[str, str]]({})  # column -> its decimal mark, or "" if the reader wants to be asked

    @action(T(es="Cambiar esa lectura", en="Change that reading"), when=lambda self: bool(self.settled()))
    def ask_again(self) -> None:
        self.marks = {**self.marks, **dict.fromkeys(self.settled(), "")}

    @action(T(es="Volver al ejemplo", en="Back to the example"), when=lambda self: not self.is_example())
    def reset(self) -> None:
        self.restore()

    def changed(self, name: str) -> None:
        corrections = ("review", "chosen_end", "first_line", "target", "features", "marks")
        if name in ("file", "text"):
            self.restore("text" if name == "file" else "file", "chosen_sheet", "chosen_header", *corrections)
        elif name == "sheet":
            self.chosen_sheet = self.sheet
            self.restore("chosen_header", *corrections)
        elif name == "header":
            self.chosen_header = int(self.header)
            self.restore(*corrections)
        elif name == "target":
            self.restore("features")
        elif name == "mark":
            self.marks = {**self.marks, **dict.fromkeys(self.doubts()[:1], self.mark)}
        elif name == "answer" and (doubt := self.row_doubt()):
            self.take_answer(int(str(doubt.details["line"])))
        self.restore("sheet", "header", "mark", "answer")

    def take_answer(self, line: int) -> None:
        if self.answer in ("header", "no-header"):
            self.chosen_header = line if self.answer == "header" else 0
        elif self.answer == "end":
            self.chosen_end = line
        elif self.answer:
            self.review = self.review._replace(rows=self.review.rows | {line: self.answer == "keep"})

    def is_example(self) -> bool:
        return not self.file and (not self.text or self.text.isspace())

    def source(self) -> bytes | str:
        return example() if self.is_example() else self.file.data if self.file else self.text

    def table(self) -> Table | TableError:
        rows, columns = self.review
        kinds = tuple((place, Kind[key]) for place, key in columns.items())
        edits = Edits(self.chosen_sheet, self.chosen_header, self.chosen_end, tuple(rows.items()), kinds)
        return load(self.source(), edits, language())

    def is_read(self) -> bool:
        return isinstance(self.table(), Table)

    def row_doubt(self) -> TableError | None:
        table = self.table()
        return table.doubt if isinstance(table, Table) else None

    def labels(self) -> dict[str, Text]:
        table = self.table()
        usable = isinstance(table, Table) and table.can_be_fitted() and table.columns
        return {name: literal(name) for name in usable or ()}

    def candidates(self) -> dict[str, Text]:
        table = self.table()
        if isinstance(table, TableError) or not table.can_be_fitted():
            return {}
        usable = [name for name in table.names if name in table.columns or name in table.categories]
        return {name: literal(name) for name in usable if name != self.target}

    def usual_features(self) -> list[str]:
        """Numbers, but not row numbers, and not columns so empty that they would cost most of the rows."""
        table, names = self.table(), list(self.candidates())
        columns = table.columns if isinstance(table, Table) else {}
        measures = [name for name in names if name in columns and columns[name].is_measure()]
        return measures[:MOST_TICKED] or [name for name in names if name not in columns][:1] or names[:1]

    def readings(self) -> dict[str, str | None]:
        """The decimal mark of each chosen column that cannot settle it alone; None if it must be asked."""
        table = self.table()
        if isinstance(table, TableError):
            return {}
        chosen = [table.columns[name] for name in (self.target, *self.features) if name in table.columns]
        names = [column.name for column in chosen if column.doubt is not None]
        return {name: self.marks.get(name, table.mark(name)) or None for name in names}

    def doubts(self) -> list[str]:
        return [name for name, mark in self.readings().items() if not mark]

    def settled(self) -> dict[str, str]:
        return {name: mark for name, mark in self.readings().items() if mark}

    def meanings(self) -> dict[str, Text]:
        table = self.table()
        if isinstance(table, TableError):
            return {}
        return {mark: meaning(table.columns[name], mark) for name in self.doubts()[:1] for mark in ".,"}

    def result(self, table: Table) -> Analysis | TableError:
        if not table.doubt and (doubts := self.doubts()):
            return table.question(doubts[0])
        return fitted(table, self.target, tuple(self.features), tuple(self.settled().items()))

    def shown_rows(self) -> list[ReviewRow | None]:
        table = self.table()
        if isinstance(table, TableError):
            return []
        result = self.result(table)
        return shown_rows(
            table, result.omitted if isinstance(result, Analysis) else [], self.marks, self.first_line
        )

    def view(self) -> View:
        table = self.table()
        source = Row(Controls("file", "reset"), Controls("text"))
        if isinstance(table, TableError):
            return [source, Controls("sheet"), Note(str(table), tone="warn")]
        origin = (
            T(
                es="**Ejemplo:** el estudio de diabetes, en sus unidades.",
                en="**Example:** the diabetes study, in its own units.",
            )
            if self.is_example()
            else ""
        )
        return [
            source,
            Note(f"{origin} {reading(table)}".strip(), tone="info"),
            Controls("sheet", "header", "first_line", "review"),
            Controls("target", "features"),
            self.results(table),
        ]

    def results(self, table: Table) -> View:
        result = self.result(table)
        assumed = [assumptions(table, self.settled()), Controls("ask_again")] if self.settled() else []
        if isinstance(result, TableError):
            return [Note(str(result), tone="warn"), Controls("answer", "mark"), assumed]
        return [assumed, report(result)]
