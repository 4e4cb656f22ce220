import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_diabetes

from tests.browser.widgets import live
from tests.laboratory.savings import SAVINGS, VALUES
from tests.laboratory.workbooks import ods, xlsx
from tests.support import axe_violations, watched_page


@pytest.fixture(scope="module")
def opened(book_site, browser, serve):
    with watched_page(browser, permissions=["clipboard-write"]) as page:
        page.goto(serve(book_site) + "laboratorio.html")
        yield live(page, "laboratory")


@pytest.fixture
def lab(opened, tmp_path):
    def open_file(data):
        (tmp_path / "datos.csv").write_bytes(data)
        opened.upload("file", tmp_path / "datos.csv")

    opened.open_file = open_file
    if opened.root.locator("[data-action=reset]").count():
        opened.click("reset")
    return opened


def assert_fit(lab, X, y):
    design = np.column_stack([np.ones(len(y)), X])
    w, (sse,), *_ = np.linalg.lstsq(design, y)
    assert lab.readout("rows") == len(y)
    assert lab.readout("rmse") == pytest.approx((sse / len(y)) ** 0.5)
    assert lab.readout("r2") == pytest.approx(1 - sse / len(y) / np.var(y))
    cells = lab.root.locator(".widget-table").first.locator("tbody td").all_inner_texts()
    shown = np.array([float(cell.replace("−", "-")) for cell in cells]).reshape(-1, 3)
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * sse / (len(y) - len(w)))
    assert shown[:, 0] == pytest.approx(w, rel=1e-5)
    assert shown[:, 1] == pytest.approx(errors, rel=1e-3)


def test_picking_target_and_features_of_the_example(lab):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    assert_fit(lab, X, y)
    for checked, columns in ((False, X[:, 1:]), (True, X)):
        lab.root.locator("input[name=features][value=age]").set_checked(checked)
        expect(lab.root.locator(".widget-table tbody tr")).to_have_count(columns.shape[1] + 1)
        assert_fit(lab, columns, y)
    lab.choose("target", "bmi")
    assert_fit(lab, np.column_stack([np.delete(X, 2, axis=1), y]), X[:, 2])


@pytest.mark.parametrize(
    "saving", ["Spanish Excel", "CSV UTF-8", "Unicode text", "quoted thousands", "pasted"]
)
def test_each_way_of_saving_gives_the_same_fit(lab, saving):
    data = SAVINGS[saving]
    lab.type("text", data) if isinstance(data, str) else lab.open_file(data)
    assert_fit(lab, VALUES[:, :2], VALUES[:, 2])
    expect(lab.root.locator(".widget-table tbody th").nth(2)).to_have_text("años")


def test_it_asks_about_an_ambiguous_column_and_takes_a_correction(lab):
    lab.type("text", "x;y\n1;1.234\n2;2.500\n3;2.900\n4;4.700")
    expect(lab.root).to_contain_text("línea 2, «1.234» puede tener decimales")
    assert lab.root.locator("[data-readout]").count() == 0
    for mark, y in ((",", [1234, 2500, 2900, 4700]), (".", [1.234, 2.5, 2.9, 4.7])):
        lab.root.locator(f"input[name=mark][value='{mark}']").click()
        expect(lab.root).to_contain_text("«1.234» se lee con")
        assert_fit(lab, [1, 2, 3, 4], y)
        lab.click("ask-again")


def test_rows_left_out_are_explained_and_the_readers_text_stays_text(lab):
    name = "<b>$x$</b> *a*"
    lab.type("text", f"{name},y\n1,2\n,3\n2,<i>\n3,5\n4,9\n10,19")
    assert lab.readout("left-out") == 3
    assert lab.root.locator("table").last.locator("tbody tr").all_inner_texts() == [
        f"Falta el valor, en «{name}»\t1\t3",
        "No es un número, en «y»: «<i>»\t1\t4",
        "Es la suma de otras filas\t1\t7",
    ]
    assert axe_violations(lab.root.page) == []


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_opens_and_its_sheets_can_be_chosen(lab, save):
    lab.open_file(save())
    assert_fit(lab, VALUES[:, :2], VALUES[:, 2])
    lab.choose("sheet", "Otra")
    assert_fit(lab, [1, 1, 2, 5, 9], [1.234, 1.234, 2.5, 5, 3])


def test_the_reader_corrects_the_header_a_row_and_a_column(lab):
    x, y = np.array([1, 2, 3, 1, 2, 3, 12]), np.array([52, 55, 61, 64, 70, 73, 375])
    lab.type("text", "t;v\n9;1\n8;3\n7;4\n\nx;y\n" + "\n".join(f"{a};{b}" for a, b in zip(x, y, strict=True)))
    assert_fit(lab, [9, 8, 7], [1, 3, 4])
    lab.choose("header", "6")
    assert_fit(lab, x[:6], y[:6])
    expect(lab.root.locator(".review tr").last).to_contain_text("Es la suma de otras filas")
    for line, ticked, rows in ((13, True, slice(7)), (7, False, slice(1, 7)), (13, False, slice(1, 6))):
        lab.root.get_by_label(f"Usar la línea {line}", exact=True).set_checked(ticked)
        lab.settle()
        assert_fit(lab, x[rows], y[rows])
    lab.root.locator(".review select").first.select_option("CATEGORY")
    lab.settle()
    assert_fit(lab, x[1:6, None] == [2, 3], y[1:6])
    lab.type("text", "x;y\n1;2\n3;5\n4;9")
    assert_fit(lab, [1, 3, 4], [2, 5, 9])


def test_it_asks_about_one_doubtful_row_after_another(lab):
    lab.type("text", "Dosis;10;20\nA;1;52\nB;2;57\nC;4;61\nPaís;9;200")
    for question, answer in (("nombres de las columnas", "header"), ("podría ser un total", "leave-out")):
        expect(lab.root).to_contain_text(question)
        assert lab.root.locator("[data-readout]").count() == 0
        lab.root.locator(f"input[name=answer][value={answer}]").click()
        lab.settle()
    assert_fit(lab, [1, 2, 4], [52, 57, 61])


def test_a_damaged_workbook_and_an_oversized_file_are_refused(lab):
    lab.open_file(b"PK\x03\x04" + bytes(100))
    expect(lab.root).to_contain_text("Guardar como → CSV")
    lab.open_file(b"1,2\n" * 5_250_000)
    expect(lab.root).to_contain_text("No se leyó: ocupa 21")


@pytest.mark.parametrize("pasted", [False, True])
def test_fifty_thousand_rows_leave_the_page_light_and_running(lab, pasted):
    rng = np.random.default_rng(0)
    X = rng.normal(100, 20, (50_000, 2)).round(2)
    y = (X @ [3, -2] + rng.normal(50, 10, 50_000)).round(2)
    text = "a;b;c\n" + "".join(f"{a};{b};{c}\n" for (a, b), c in zip(X, y, strict=True))
    lab.root.evaluate(
        """(root) => {
          window.framesWhileBusy = 0;
          const count = () => {
            framesWhileBusy += "busy" in root.dataset;
            requestAnimationFrame(count);
          };
          count();
        }"""
    )
    if pasted:
        lab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        lab.field("text").press("ControlOrMeta+V")
        lab.settle()
        assert len(lab.field("text").input_value()) < 100_000
    else:
        lab.open_file(text.replace(".", ",").encode())
    assert lab.page.evaluate("framesWhileBusy") > 3
    assert_fit(lab, X, y)
    assert len(lab.root.inner_html()) < 300_000
