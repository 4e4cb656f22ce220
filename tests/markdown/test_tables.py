"""Tables in the forms that Pandoc and spreadsheets give them."""

import csv
import io

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from tests.markdown.drafts import draft_of, messages, shown
from tiza.markdown.delimited import read_rows

GRID = """
+--------+-------+----------+
| Fruit  | Price | Why      |
+:=======+======:+==========+
| Banana | $1.34 | - $|x|$  |
|        |       | - 黄色   |
+--------+-------+----------+
| The rest       | none     |
+----------------+----------+

: Fruit {#tbl-fruit}
"""
MULTILINE = """
---------------------
 Mid    Left    Right
------- ----- -------
  a     one         1
        more

  b     two         2
---------------------
"""


def table_of(draft):
    return BeautifulSoup(shown(draft), "html.parser")


def cells(table):
    return [[" ".join(cell.text.split()) for cell in row.select("td, th")] for row in table.select("tr")]


def test_a_grid_table_holds_blocks_and_spans():
    draft = draft_of(GRID)
    table = table_of(draft)
    assert cells(table) == [
        ["Fruit", "Price", "Why"],
        ["Banana", "$1.34", "⟦|x|⟧ 黄色"],
        ["The rest", "none"],
    ]
    assert len(table.select("td li")) == 2
    assert table.select_one("[colspan='2']").text == "The rest"
    assert table.select("th")[1]["style"] == "text-align:right"
    assert [(label.name, label.number) for label in draft.labels] == [("tbl-fruit", "3.1")]


def test_a_crooked_grid_keeps_its_text():
    draft = draft_of(GRID.replace("$1.34 |", "$1.34  |"))
    assert "Banana" in table_of(draft).pre.text
    assert messages(draft)[0].startswith("lesson.md:2: warning: this table is shown as text")


def test_dashes_mark_columns_only_in_pandocs_files():
    table = table_of(draft_of(MULTILINE, "a.qmd"))
    assert cells(table) == [["Mid", "Left", "Right"], ["a", "one more", "1"], ["b", "two", "2"]]
    assert [th.get("style") for th in table.select("th")] == ["text-align:center", None, "text-align:right"]
    assert cells(table_of(draft_of("a   b\n--- ---\n1   2", "a.qmd"))) == [["a", "b"], ["1", "2"]]
    assert not table_of(draft_of(MULTILINE)).table


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("año;precio\n2020;1,5\n", [["año", "precio"], ["2020", "1,5"]]),
        ("2020;1,5\n2021;2,75\n", [["2020", "1,5"], ["2021", "2,75"]]),
        ("a,b\nx; y,z\n", [["a", "b"], ["x; y", "z"]]),
        ("Title\na;b\n1,5;2\n;\n", [["Title"], ["a", "b"], ["1,5", "2"]]),
        ("sep=|\na|b,c\n", [["a", "b,c"]]),
        ("precio\n1,5\n2\n", [["precio"], ["1,5"], ["2"]]),
        ("a;b;c\n1,5;2\n", [["a", "b", "c"], ["1,5", "2"]]),
    ],
)
def test_the_delimiter_is_found(text, rows):
    assert read_rows(text) == rows


@given(
    st.sampled_from(",;\t"),
    st.lists(st.lists(st.text('ab1,;" ', min_size=1).map(lambda x: f"x{x}"), min_size=3, max_size=3)),
)
def test_what_a_spreadsheet_saves_is_read_back(delimiter, body):
    rows, file = [["a", "b", "c"], *body], io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert read_rows(file.getvalue()) == rows
