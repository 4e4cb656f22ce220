"""Workbooks written by other libraries."""

import datetime
import io
import itertools

import openpyxl
from odf import opendocument, table, text

from tests.laboratory.savings import NAMES, ROWS, TOTALS

DAY = datetime.date(2024, 1, 3)
SHEETS = {
    "Notas": [["Ventas de enero"]],
    "Datos": [["Informe"], [], ["día", *NAMES], *([DAY, *row] for row in ROWS), [None, "∑", *TOTALS[1:]]],
    "Otra": [["x", "y"], [1, 1.234], [1, 1.234], [2, 2.5], [3, "#DIV/0!"], [5, 5], [9, 3]],
}


def xlsx(sheets=SHEETS):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(sheets=SHEETS):
    """As LibreOffice does, it counts equal neighbours, and pads each row and sheet to the largest size."""
    book, file = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for cells, same_rows in itertools.groupby(rows):
            sheet.addElement(row := table.TableRow(numberrowsrepeated=len(list(same_rows))))
            for value, same in itertools.groupby(cells):
                row.addElement(cell := table.TableCell(numbercolumnsrepeated=len(list(same))))
                if isinstance(value, int | float):
                    cell.setAttribute("value", value)
                    value = f"{value:.0f} €"
                cell.addElement(text.P(text=value))
            row.addElement(table.TableCell(numbercolumnsrepeated=16000))
        sheet.addElement(table.TableRow(numberrowsrepeated=1_000_000))
    book.write(file)
    return file.getvalue()
