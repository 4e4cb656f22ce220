"""The laboratory's limits, and what it tells the reader when a table or a row cannot be used."""

import enum

from tiza.kit.text import T, literal

MOST_BYTES = 20_000_000
MOST_LINES = 500_000
MOST_COLUMNS = 100
MOST_CELLS = 2_000_000
MOST_UNPACKED = 200_000_000
"""Bytes of a workbook, which is a compressed archive."""
MOST_LEVELS = 50


def quoted(text: str) -> str:
    """The reader's own text, cut short and safe to put in a message."""
    text = literal(text if len(text) <= 40 else text[:39] + "…")
    return str(T(es=f"«{text}»", en=f"“{text}”"))


def grouped(count: int) -> str:
    """With spaces between thousands, since a point or a comma would be ambiguous here of all places."""
    return f"{count:,}".replace(",", "\u202f") if count > 9999 else str(count)


class Reason(enum.Enum):
    """Why a row was left out."""

    MISSING = T(es="Falta el valor", en="The value is missing")
    TEXT = T(es="No es un número", en="Not a number")
    UNIT = T(es="Unidad distinta de la del resto", en="A different unit from the rest")
    MARK = T(es="Otro separador decimal que el resto", en="A different decimal mark from the rest")
    SUM = T(es="Es la suma de otras filas", en="The sum of other rows")
    MEAN = T(es="Es la media de otras filas", en="The mean of other rows")
    SUMMARY = T(es="Es un resumen de otras filas", en="A statistic of other rows")
    DOUBTFUL = T(es="¿Es un resumen de otras filas?", en="Is it a summary of other rows?")
    TITLE = T(es="Encima de la tabla", en="Above the table")
    OTHER_TABLE = T(es="Es de otra tabla", en="Part of another table")
    READER = T(es="La has quitado tú", en="You left it out")
    NOTE = T(es="Texto sin números", en="Text with no numbers")
    HEADER = T(es="Encabezado repetido", en="The header again")
    WIDTH = T(es="Las celdas no cuadran con las columnas", en="Its cells do not match the columns")


_MESSAGES = {
    "bytes": T(
        es="La tabla pasa de {limit} MB. Guarda solo las filas y las columnas que necesitas.",
        en="The table is over {limit} MB. Save only the rows and columns that you need.",
    ),
    "size": T(
        es="La tabla es demasiado grande: el límite es de {lines} líneas, {columns} columnas y {cells} "
        "celdas.",
        en="The table is too large: the limit is {lines} lines, {columns} columns and {cells} cells.",
    ),
    "spreadsheet": T(
        es="Este archivo está dañado, tiene contraseña o no es un .xlsx ni un .ods. Ábrelo y usa "
        "**Guardar como → CSV**, o copia las celdas y pégalas aquí.",
        en="This file is damaged, has a password, or is neither .xlsx nor .ods. Open it and use "
        "**Save As → CSV**, or copy the cells and paste them here.",
    ),
    "binary": T(
        es="Este archivo no es una tabla de texto. Guárdala como **CSV UTF-8**, o copia las celdas y "
        "pégalas aquí.",
        en="This file is not a table in text. Save it as **CSV UTF-8**, or copy the cells and paste "
        "them here.",
    ),
    "empty": T(es="La tabla está vacía.", en="The table is empty."),
    "quote": T(
        es="En la línea {line} se abren unas comillas que no se cierran. Quítalas o ciérralas.",
        en="Line {line} opens a quotation mark and does not close it. Remove it or close it.",
    ),
    "width": T(
        es="La línea {line} tiene {found} celdas, y el encabezado, {expected}. Si la coma separa las "
        "columnas "
        "y también aparece en los números, guarda la tabla con punto y coma o con tabuladores.",
        en="Line {line} has {found} cells, and the header has {expected}. If commas both separate the "
        "columns "
        "and appear in the numbers, save the table with semicolons or tabs.",
    ),
    "numbers": T(
        es="Hacen falta una columna de números y otra de números o de categorías, separadas por comas, "
        "punto y coma, tabuladores o espacios.",
        en="A column of numbers is needed, and another of numbers or categories, separated by commas, "
        "semicolons, tabs or spaces.",
    ),
    "summary": T(
        es="La línea {line} ({cells}) podría ser un total o un resumen de otras filas.",
        en="Line {line} ({cells}) could be a total or a summary of other rows.",
    ),
    "header": T(
        es="La línea {line} ({cells}) podría tener datos o los nombres de las columnas.",
        en="Line {line} ({cells}) could hold data or the names of the columns.",
    ),
    "second": T(
        es="La línea {line} ({cells}) podría ser el encabezado de otra tabla.",
        en="Line {line} ({cells}) could be the header of another table.",
    ),
    "levels": T(
        es="La columna {column} tiene más de {limit} categorías. Agrúpalas o desmárcala.",
        en="Column {column} has more than {limit} categories. Group them, or untick it.",
    ),
    "ambiguous": T(
        es="En la columna {column}, línea {line}, {cell} puede tener decimales o separador de miles.",
        en="In column {column}, line {line}, {cell} could have decimals or a thousands separator.",
    ),
    "rows": T(
        es="No hay al menos dos filas con un valor en todas las columnas elegidas. Quita alguna "
        "característica.",
        en="Fewer than two rows have a value in all the chosen columns. Drop a feature.",
    ),
}


class TableError(ValueError):
    """`str()` is a message for the reader, in the page's language."""

    def __init__(self, cause: str, **details: object) -> None:
        super().__init__(cause)
        self.cause, self.details = cause, details

    def __str__(self) -> str:
        return str(_MESSAGES[self.cause]).format(**self.details)


def too_large() -> TableError:
    return TableError("size", lines=grouped(MOST_LINES), columns=MOST_COLUMNS, cells=grouped(MOST_CELLS))
