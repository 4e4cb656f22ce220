import io
import zipfile

import numpy as np
import pytest

from laboratory import Edits, Kind, Reason, Table, TableError, analyse
from tests.laboratory.savings import NAMES, VALUES
from tests.laboratory.workbooks import ods, xlsx

pytestmark = pytest.mark.parametrize("save", [xlsx, ods])


def test_the_first_sheet_with_a_table_is_read_by_value(save):
    table = Table(save())
    result = analyse(table, "precio", NAMES[1:3], {})
    assert (table.sheet, table.header, table.kinds[0]) == ("Datos", [3], Kind.DATE)
    assert np.column_stack([result.X, result.y]).tolist() == VALUES.tolist()
    assert [(row.line, row.reason) for row in result.omitted] == [(11, Reason.SUM)]


def test_a_stored_number_is_never_ambiguous(save):
    result = analyse(Table(save(), Edits(sheet="Otra")), "y", ["x"], {})
    assert result.y.tolist() == [1.234, 1.234, 2.5, 5, 3]
    assert [row.line for row in result.omitted] == [5]


def test_a_damaged_empty_or_oversized_workbook_is_explained(save, monkeypatch):
    cut = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(save())) as whole, zipfile.ZipFile(cut, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name)[:-40])
    for data, cause in (
        (save()[:900], "spreadsheet"),
        (cut.getvalue(), "spreadsheet"),
        (save({"a": []}), "empty"),
        (save({"a": [[1] * 101]}), "size"),
    ):
        with pytest.raises(TableError) as caught:
            Table(data)
        assert caught.value.cause == cause
    monkeypatch.setattr("laboratory.workbooks.MOST_UNPACKED", 1000)
    with pytest.raises(TableError) as caught:
        Table(save({"a": [[1, 2]]}))
    assert caught.value.cause == "size"
