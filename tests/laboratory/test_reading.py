import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.formula.api import ols

from laboratory import MOST_BYTES, Edits, Kind, Reason, Table, TableError, analyse
from laboratory.cells import read_numbers
from tests.laboratory.savings import NAMES, SAVINGS, VALUES, english, spanish
from tiza.kit.text import set_language


@pytest.fixture(autouse=True)
def in_english():
    set_language("en")


def values_of(cell):
    return {float(value) for (value,) in read_numbers([cell])[:2] if not np.isnan(value)}


def used(source, marks=None, **edits):
    """The analysis of the last column on the others, and its rows with the target last."""
    table = Table(source, Edits(**edits))
    *features, target = list(table.columns) or [""]
    result = analyse(table, target, features, marks or {})
    return result, np.column_stack([result.X, result.y]).tolist()


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_numbers(saving):
    result, rows = used(SAVINGS[saving])
    assert [*(term.column.name for term in result.terms), result.target.name] == NAMES[1:]
    assert rows == VALUES.tolist()


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1.234.567", 1234567), ("12,34,567.5", 1234567.5)],
        *[("0,125", 0.125), ("1234.567", 1234.567), (".5", 0.5), ("5.", 5), ("+3", 3), ("１２", 12)],
        *[("-$5", -5), ("$-5", -5), ("US$ 5", 5), ("S/ 5", 5), ("(5)", -5), ("5-", -5), ("–5", -5)],
        *[
            ("12,5 %", 0.125),
            ("80m2", 80),
            ("-3 °C", -3),
            ("$-", 0),
            ("- €", 0),
            ("1,234E+3", 1234),
            ("'007", 7),
            ('="5"', 5),
        ],
    ],
)
def test_a_cell_has_one_value(cell, value):
    assert values_of(cell) == {value}


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-05",
        "5/1/2024",
        "01.02.2024",
        "12:30",
        "3-5",
        "1 2",
        "1,2,3",
        "<5",
        "--5",
        "(5",
        "inf",
        "1e999",
        "A12",
        "10²",
        "2½",
        "1_000",
        "0x1F",
        "1h30",
        "3-Jan",
        "3 ene",
        "12-B",
    ],
)
def test_what_only_looks_like_a_number_is_not_one(cell):
    assert values_of(cell) == set()


@given(
    st.lists(st.integers(-(10**10) + 1, 10**10 - 1), min_size=2, max_size=6), st.integers(0, 4), st.booleans()
)
def test_a_column_is_read_rightly_or_asked_about(digits, places, in_spanish):
    values = [value / 10**places for value in digits]
    spell = spanish if in_spanish else english
    text = "x\ty\n" + "".join(f"{i}\t{spell(value)}\n" for i, value in enumerate(values))
    rows = tuple((line, True) for line in range(2, len(values) + 2))  # Some draws look like totals.
    marks = {} if Table(text, Edits(rows=rows)).mark("y") else {"y": ".,"[in_spanish]}
    assert used(text, marks, rows=rows)[0].y.tolist() == values


def test_an_ambiguous_column_is_asked_about():
    text = "x;y\n1;950\n2;1.234\n3;2.500"
    with pytest.raises(TableError, match=r"column “y”, line 3, “1\.234”"):
        used(text)
    assert used(text, {"y": "."})[0].y.tolist() == [950, 1.234, 2.5]
    assert used(text, {"y": ","})[0].y.tolist() == [950, 1234, 2500]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("x;y\n1;1.234\n2;2.5", "."),
        ("x;y\n1;1.234\n2;2.500.000", ","),
        ("x;y\n1,5;1.234\n2;2.500", ","),
        ("x;y\n1,5;1.234\n2;2.5", "."),
        ("x;y\n1,5;1.234\n2.5;2.500", None),
        ("x;y\n1;1.234\n2;2,5\n3;2.5", None),
    ],
)
def test_what_settles_the_decimal_mark(text, mark):
    assert Table(text).mark("y") == mark


def test_each_row_left_out_has_its_line_and_reason():
    lines = [
        "Informe",
        "",
        "n,x,y",
        "a,1,2 kg",
        "b,,3 kg",
        "c,2,#N/A",
        "d,ca. 3,4 kg",
        "e,3,500 g",
        "f,4,5,5",
    ]
    lines += ["Subtotal,10,9 kg", "n,x,y", '"g\nh",5,7 kg', "i,6", "j,7,8 kg", "k,8,9 kg", "Fuente: yo"]
    result, rows = used("\n".join(lines), rows=((10, False),))
    assert rows == [[1, 2], [5, 7], [7, 8], [8, 9]]
    assert [(row.line, row.reason.name, row.column) for row in result.omitted] == [
        *[(5, "MISSING", "x"), (6, "MISSING", "y"), (7, "TEXT", "x"), (8, "UNIT", "y"), (9, "WIDTH", "")],
        *[(10, "READER", ""), (11, "HEADER", ""), (14, "MISSING", "y"), (17, "NOTE", "")],
    ]


def test_a_gap_costs_a_row_only_if_its_column_is_used():
    table = Table("x,z,y\n1,NA,2\n2,5,3\n3,6,5")
    assert analyse(table, "y", ["x"], {}).omitted == []
    assert [row.reason for row in analyse(table, "y", ["z"], {}).omitted] == [Reason.MISSING]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2\n3,5", ["column 1", "column 2"], [[1, 2], [3, 5]]),
        ("Ventas\n1;2\n3;5", ["column 1", "column 2"], [[1, 2], [3, 5]]),
        ("Ventas, enero\nx,y\n1,2\n3,5", ["x", "y"], [[1, 2], [3, 5]]),
        ("Impreso,3,2024\nn,x,y\na,1,2\nb,3,5", ["x", "y"], [[1, 2], [3, 5]]),
        ("t,v\ns,m/s\n1,2\n3,5", ["t (s)", "v (m/s)"], [[1, 2], [3, 5]]),
        ("x,x\n1,2\n3,5", ["x", "x (2)"], [[1, 2], [3, 5]]),
        ("país;2019;2020\nChile;1;2\nPerú;3;5", ["2019", "2020"], [[1, 2], [3, 5]]),
        ("área,2019,2020\n7,1,2\n9,3,5", ["área", "2019", "2020"], [[7, 1, 2], [9, 3, 5]]),
        ('"x" "y"\n"1" 4 2\n"2" 3 5', ["#", "x", "y"], [[1, 4, 2], [2, 3, 5]]),
        (",x,y\n0,4,2\n1,3,5", ["#", "x", "y"], [[0, 4, 2], [1, 3, 5]]),
        ("peso neto  alto\n1  2\n3  5", ["peso neto", "alto"], [[1, 2], [3, 5]]),
        ("x,y\n9,?\nerror,8\n1,2\n3,5", ["x", "y"], [[1, 2], [3, 5]]),
        ("x,y\nfalla,falla\n1,2\n3,5", ["x", "y"], [[1, 2], [3, 5]]),
        ("x,y\n1,$2\n3,5", ["x", "y"], [[1, 2], [3, 5]]),
        ("x,y\n1,2%\n3,5%\n4,6", ["x", "y"], [[1, 0.02], [3, 0.05]]),
        ("x,y\n1,2\n3,5\n4,6k", ["x", "y"], [[1, 2], [3, 5]]),
        ("c,x,y\nMedia,1,2\nAlta,2,2\nMedia,3,5", ["x", "y"], [[1, 2], [2, 2], [3, 5]]),
        ("c,x,y\na,1,2\nb,3,5\nTotal sur,4,7\nc,1,1", ["x", "y"], [[1, 2], [3, 5], [1, 1]]),
        ("x,y\n1,2\n3,5\nTOTAL:,7", ["x", "y"], [[1, 2], [3, 5]]),
    ],
)
def test_headers_units_and_totals(text, names, rows):
    assert list(Table(text).columns) == names
    assert used(text)[1] == rows


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (" \n;;\n", "empty"),
        (b"PK\x03\x04\x14\x00", "Save As"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save As"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a table in text"),
        ('[{"x": 1, "y": 2}]', "not a table in text"),
        ("x,y\n", "A column of numbers is needed"),
        ("x\n1\n2", "A column of numbers is needed"),
        ("x\n1,5\n2,5\n3,25", "Line 2 has 2 cells, and the header has 1"),
        ("x,y\n1,5,2,5\n2,5,3,5", "Line 2 has 4 cells, and the header has 2"),
        ('n,x,y\na,1,2\n"b,2,3\nc,3,4\nd,4,5', "Line 3 opens a quotation mark"),
        ("x,y\n1,5,3\n2,5,4", "Line 2 has 3 cells, and the header has 2"),
        ("x,y\n1,2", "Fewer than two rows"),
        (b"1" * (MOST_BYTES + 1), "over 20 MB"),
        ("1,2\n" * 500_001, "too large"),
        ("1," * 300, "too large"),
        ("x,y\n1,2\n3," + "9" * 200_000, "too large"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_read_is_explained(source, cause):
    with pytest.raises(TableError, match=cause):
        used(source)


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from([*'12,,;;\t  \n\n\n."-%#x(', "1.234", "1,2\n", "3;4\n", "Total", "NA"]), max_size=30
    )
)
def test_any_text_gives_a_fit_or_a_message(pieces):
    try:
        result, _ = used("".join(pieces))
    except TableError as error:
        assert str(error).endswith(".")
    else:
        assert np.isfinite(result.prediction).all()


def test_memory_is_in_proportion_to_the_file():
    data = ("x;y\n" + "".join(f"{i},5;{2 * i + 1}\n" for i in range(10_000))).encode()
    tracemalloc.start()
    result, _ = used(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(result.y), result.model.intercept, result.model.coef[0]) == (10_000, 0, 2)
    assert peak < 80 * len(data)


SIX = [[1, 52], [2, 55], [3, 61], [4, 64], [5, 70], [6, 73]]
BARE = "".join(f"{x};{y}\n" for x, y in SIX)
NAMED = "".join(f"{name};{x};{y}\n" for name, (x, y) in zip("ABCDEF", SIX, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        f"x;y\n{BARE}21;375\n3,5;62,5",
        f"x;y\n21;375\n{BARE}",
        f"n;x;y\n{NAMED}Insgesamt;21;375",
        f"n;x;y\n{NAMED}Curso;3,5;375",
        f"n;x;y\nPaís;21;375\n{NAMED}",
        f"n;x;y\n{NAMED}a;1;52\nb;6;73\nc;3,5;62,5\nd;1,87;8,22\ne;6;6",
        f"n;x;y\n{NAMED}Mín.;1;52\nMáx.;6;73",
        "n;x;y\nA;1;52\nB;2;55\nC;3;61\nNorte;6;168\nD;4;64\nE;5;70\nF;6;73\nSur;15;207\nTodo;21;375",
        "n;x;y\nTodo;21;375\nNorte;6;168\nA;1;52\nB;2;55\nC;3;61\nSur;15;207\nD;4;64\nE;5;70\nF;6;73",
        "n;x;y\n" + NAMED.replace("F;", "Max;").replace("E;", "Min;"),
        "n;x;y\n" + NAMED.replace("B;", "Total;").replace("F;", "Total;"),
        f"País;2021;2019\n{NAMED}",
        f"x;y\n{BARE}\nt;u;v\n100;1;2\n200;2;3",
        f"x;y\n{BARE}Otra tabla\nt;v\n100;1\n200;2",
        "x,y\n1,52,,Total,375\n2,55,,Mean,62.5\n3,61\n4,64\n5,70\n6,73",
        "x;y;;t;v\n1;52;;9;1\n2;55;;8;4\n3;61\n4;64\n5;70\n6;73",
        "d;x;y\n" + "".join(f"{x}-ene;{x};{y}\n" for x, y in SIX),
        "d;x;y\n" + "".join(f"{x} Mar;{x};{y}\n" for x, y in SIX),
        "fecha;x;y\n" + "".join(f"{45290 + x * x};{x};{y}\n" for x, y in SIX),
        "aula;x;y\n" + "".join(f"{x}{'ABC'[x % 3]};{x};{y}\n" for x, y in SIX),
    ],
)
def test_the_data_are_told_from_what_surrounds_them(text):
    assert used(text)[1] == SIX


@pytest.mark.parametrize(
    ("text", "asked", "answer"),
    [
        (f"n;x;y\n{NAMED}País;30;480", "Line 8 .* a total", {"rows": ((8, False),)}),
        ("n;x;y\n" + NAMED.replace("F;", "Total;"), "Line 7 .* a total", {"rows": ((7, True),)}),
        (f"Dosis;10;20\n{NAMED}", "Line 1 .* names", {"header": 1}),
        (NAMED, "Line 1 .* names", {"header": 0}),
        (f"x;y\n{BARE}t;v\n100;1\n200;2", "Line 8 .* another table", {"end": 8}),
        (
            "x;y\n" + BARE.replace("5;70", "no vino;ausente\n5;70"),
            "Line 6 .* another",
            {"rows": ((6, False),)},
        ),
    ],
)
def test_a_doubtful_row_is_asked_about(text, asked, answer):
    with pytest.raises(TableError, match=asked):
        used(text)
    assert used(text, **answer)[1] == SIX


def test_the_reader_overrules_the_header_a_row_and_a_kind():
    text = f"t;v\n9;1\n8;3\n7;4\n\nx;y\n{BARE}21;375"
    assert used(text)[1] == [[9, 1], [8, 3], [7, 4]]
    assert used(text, header=6)[1] == SIX
    assert used(text, header=6, rows=((7, False),))[1] == SIX[1:]
    assert used(text, header=6, rows=((13, True),))[1] == [*SIX, [21, 375]]
    assert list(Table(text, Edits(kinds=((0, Kind.CATEGORY),))).categories) == ["t"]


def test_one_mistyped_cell_does_not_decide_the_decimal_mark():
    text = "x;y\n52;118.000\n71;140.500\n80;175.00\n60;130.000"
    with pytest.raises(TableError, match=r"118\.000"):
        used(text)
    result, _ = used(text, {"y": ","})
    assert result.y.tolist() == [118000, 140500, 130000]
    assert [(row.line, row.reason) for row in result.omitted] == [(4, Reason.MARK)]


@pytest.mark.parametrize("zero", [" $-   ", " -   ", "- €"])
def test_the_accounting_format_s_dash_is_zero(zero):
    assert used(f"x;y\n{zero};4\n8;7\n5;9")[0].X.ravel().tolist() == [0, 8, 5]


def test_ordinary_tables_are_seldom_questioned_and_summaries_are_never_fitted():
    rng, bothered = np.random.default_rng(0), 0
    for _ in range(200):
        values = rng.uniform(5, 100, (rng.integers(5, 15), rng.integers(2, 5))).round(rng.integers(0, 3))
        text = "\n".join([";".join("abcd"[: values.shape[1]]), *(";".join(map(str, row)) for row in values)])
        bothered += bool(Table(text).left_out)
        for summary in (values.sum(axis=0).round(2), values.mean(axis=0).round(2)):
            assert len(values) + 2 in Table(f"{text}\n{';'.join(map(str, summary))}").left_out, text
    assert bothered <= 3


def test_categories_are_fitted_as_statsmodels_fits_them():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"zone": rng.choice(["SI", "None", "norte"], 40), "x": rng.integers(0, 99, 40)})
    frame["y"] = (frame.x + 9 * (frame.zone == "SI") + rng.normal(size=40)).round(2)
    text = frame.to_csv(index=False).replace("norte", "Norte ", 2) + ",5,5\n"
    for formula in ("y ~ zone + x", "y ~ zone"):
        result = analyse(Table(text), "y", formula[4:].split(" + "), {})
        expected = ols(formula, frame.assign(zone=frame.zone.str.lower())).fit()
        assert [result.model.intercept, *result.model.coef] == pytest.approx(expected.params.tolist())
        assert [result.errors.intercept, *result.errors.coef] == pytest.approx(expected.bse.tolist())
        assert [(row.line, row.reason) for row in result.omitted] == [(42, Reason.MISSING)]


def test_one_category_and_one_number_are_enough():
    result = analyse(Table("grupo;nota\nA;5,5\nB;7\nA;6,5\nB;9"), "nota", ["grupo"], {})
    assert (result.model.intercept, *result.model.coef) == (6, 2)
