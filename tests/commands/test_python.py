"""The book's Python at build time."""

import re

from tests.commands.beside import BESIDE
from tests.hidden.published import unpacked
from tests.support import read_page, read_tree, run_tiza

WIDGET = """
from tiza.kit import Readout, Widget
from tables import total

class Total(Widget):
    def view(self):
        return Readout("total", total("used.csv"))
"""
TABLES = """
import functools
from pathlib import Path

@functools.cache
def total(name):
    return sum(float(cell) for cell in Path("data", name).read_text().split()[1:])
"""


def cell(code):
    return f"```{{code-cell}} python\n{code}\n```\n\n"


def shipped(site):
    """The site's bytes, and those packed inside its smaller scripts."""
    small = (data for data in read_tree(site).values() if len(data) < 100_000)
    return b"".join(piece for data in small for piece in unpacked(data))


def test_values_in_prose_and_formulas(build):
    lesson = (
        cell("import numpy as np\nx = np.array([1, 2, 2])")
        + "```{setup}\nfrom fractions import Fraction\nm = x.mean()\n```\n\n"
        "A {eval}`m:.2f`|{eval}`-x[1:].sum()`|{eval}`-1e-9:.2f`|"
        "{eval}`Fraction(7, 6)`|{eval}`'<b>'`|{eval}`0.1 + 0.2`\n\n"
        "$m = \\eval{-m / 10:.0%}$\n"
    )
    result = build({"a.md": lesson}, "--strict")
    page = read_page(result.site / "a.html")
    assert page.find("p", string=re.compile("^A ")).text == "A 1.67|−4|0.00|7/6|<b>|0.3"
    assert page.select("annotation")[-1].text == r"m = -17\%"


def test_failures_are_errors_at_the_authors_line(build):
    result = build(
        {
            "book.toml": "time_limit = 3",
            "a.md": "text\n\n```{setup}\nx = 1\ny = x / 0\n```\n\n{eval}`y`",
            "b.md": ":::{widget} broken\n:::\n\n:::{widget} brokn\n:::\n",
            "c.md": "text\n\n" + cell("while True: pass") + cell("print(1)"),
            "d.md": cell("import os\nos._exit(1)"),
            "py/widgets/broken.py": "from tiza.kit import Widget\n\nclass Broken(Widget):\n"
            "    def view(self):\n        return [][0]\n",
        }
    )
    assert (result.returncode, result.site.exists()) == (1, False)
    lines = [line.replace("\\", "/") for line in result.messages]
    assert len(lines) == 5
    assert lines[0] == "a.md:5: error: ZeroDivisionError: division by zero"
    assert re.fullmatch(r"b.md:4: error: .*did you mean 'broken'\?", lines[1])
    assert re.match(r"c.md:[34]: error: this code did not finish in 3 seconds", lines[2])
    assert re.match(r"d.md:[12]: error: Python ended", lines[3])
    assert lines[4] == "py/widgets/broken.py:5: error: IndexError: list index out of range (used at b.md:1)"


def test_data_is_shipped_only_for_code_that_runs_in_the_browser(build):
    setup = "```{setup}\nfrom tables import total\ntotal('used.csv')\n```\n\n{eval}`total('marks.csv')`\n\n"
    result = build(
        {
            "content/book.toml": 'data = ["extra/*.csv"]',
            "content/a.md": setup + ":::{widget} total\n:::\n",
            "content/data/used.csv": "USED-TABLE 1 2",
            "content/data/marks.csv": "PRIVATE-TABLE 40 2",
            "content/data/other.csv": "UNUSED-TABLE",
            "content/extra/x.csv": "LISTED-TABLE",
            "py/.env": "HIDDEN-TABLE",
            "py/tables.py": TABLES,
            "py/widgets/total.py": WIDGET,
        },
        "--strict",
    )
    assert result.returncode == 0, result.stderr
    assert set(re.findall(rb"([A-Z]+)-TABLE", shipped(result.site))) == {b"USED", b"LISTED"}
    assert not list(result.book.rglob("__pycache__"))


def test_cells_work_beside_their_lesson_when_they_name_a_file_there(build):
    result = build(BESIDE, "--strict")
    assert result.returncode == 0, result.stderr
    page = read_page(result.site / "unit/beside.html")
    assert page.select("[data-output]")[-1].text.strip() == "beside 30.0"
    assert "Mark seven." in page.main.text
    assert float(page.select_one("[data-readout]")["data-value"]) == 3
    assert read_page(result.site / "unit/far.html").select_one("[data-output]").text.strip() == "far 300.0"
    checked = run_tiza("check", result.book)
    assert (checked.returncode, "error" in checked.stderr) == (0, False), checked.stderr

    mixed = build({"content/unit/far.md": cell("open('mark.txt')\nopen('data/far.csv')")})
    assert mixed.messages[0].endswith("start from content/unit/, so write '../data/far.csv'")


def test_chance_and_page_order_do_not_change_the_bytes(build):
    code = (
        "import random\nimport numpy as np\nimport counter\ncounter.n += 1\n"
        "print(counter.n, random.random(), np.random.rand(), "
        "np.random.default_rng().random(), {'a', 'b', 'c'})"
    )
    first = build({"a.md": cell(code), "b.md": cell(code), "py/counter.py": "n = 0"}, "--strict")
    outputs = [read_page(first.site / name).select_one("[data-output]").text for name in ("a.html", "b.html")]
    assert outputs[0] == outputs[1]
    assert outputs[0].strip().startswith("1 0.")
    assert read_tree(first.site) == read_tree(build({}, "-o", "../again").book.parent / "again")
