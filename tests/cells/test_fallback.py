"""Cells that the browser cannot run keep an output, and take no others down with them."""

import pytest

from tests.cells.support import cell, lesson, notebook, shown, stream
from tests.support import read_page, read_tree, run_tiza, write_files

ON_DESKTOP = "import sys\nassert sys.platform != 'emscripten', 'desktop only'\n"

FILES = {
    "book.toml": "live = true",
    "mixed.md": lesson(
        "import numpy as np, tomlkit\nx = np.arange(3)\nlog = []",
        "text = tomlkit.dumps({'a': 1})\nlog.append(text)\ny = x * 2\nprint(text)",
        "y.sum()",
        "len(log)",
        "def late(): return len(word)",
        "word = text.upper()",
        "late()",
        "text = 'again'\ntext",
    ),
    "again.md": lesson("import tomlkit\ntomlkit.dumps({'b': 2})"),
    "platform.md": lesson("import sys\nsys.platform")
    + "It is {eval}`sys.platform`.\n\n```{widget} where\n```",
    "py/widgets/where.py": "import sys\nfrom tiza.kit import Note, Widget\n\nclass Where(Widget):\n"
    "    def view(self):\n        return Note(sys.platform)\n",
    "alone.md": lesson(f"a = 1\n{ON_DESKTOP}b = 2 if sys.platform != 'emscripten' else 1 / 0\nb", "a"),
    "altered.md": lesson(
        "items = [3, 1, 2]",
        "import tomlkit\n_ = tomlkit.comment('') and list.sort(items)",
        "items",
    ),
    "static.md": lesson(
        cell("import math\nmarks = open('marks.txt').read()\nlen(marks)", "static"), "marks[0]", "math.e"
    ),
    "environment.yml": "dependencies:\n  - pip:\n    -r requirements.txt",
    "marks.txt": "SECRET-MARKS",
    "stored.ipynb": notebook(
        ("n = 1\nn", stream("old n")),
        ("n = int(open('absent.txt').read())\nn", stream("stored failure")),
        ("n + 1", stream("stored dependant")),
        ("6 * 7", stream("old answer")),
        ("{}['key']", {"output_type": "error", "ename": "KeyError", "evalue": "old", "traceback": []}),
    ),
    "magics.ipynb": notebook(
        ("%%writefile made.py\nvalue = 5",),
        ("%matplotlib inline\n!pip install numpy\n%run made.py\nvalue", stream("old")),
        ("other = 6\n!cat made.py", stream("value = 5")),
        ("other",),
    ),
    "absent.ipynb": notebook(
        ("import math, absent_package, tomlkit", stream("stored")),
        ("absent_package.go()", stream("went")),
        ("math.floor(1.5), tomlkit.dumps({})", stream("old")),
    ),
    "off.ipynb": notebook(("1 + 1", stream("kept")), tiza={"live": False}),
    "unit/helper.py": "def twice(x): return 2 * x",
    "unit/beside.ipynb": notebook(("from helper import twice\ntwice(4)",)),
}
QUARTO = """\
```{python}
#| echo: false
#| label: fig-a
#| fig-cap: A $x$ line
import math
key = 'HIDDEN-KEY'
print('drawn')
```

See @fig-a.

```{python}
math.floor(2.5)
```

```{python}
len(key)
```

```{python}
#| error: true
1 / 0
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = write_files(tmp_path_factory.mktemp("fallback"), FILES)
    result = run_tiza("build", cwd=book)
    assert result.returncode == 0, result.stderr
    result.site = book / "site"
    return result


def said(built, name):
    return [line for line in built.stderr.splitlines() if line.startswith(name)]


def test_a_live_cell_a_value_and_a_first_frame_come_from_the_browsers_python(built):
    page = read_page(built.site / "platform.html")
    assert shown(built.site / "platform.html") == [(True, "'emscripten'")]
    assert "It is emscripten." in page.main.text
    assert page.select_one("[data-widget] [data-view]").text.strip() == "emscripten"


def test_only_the_cells_that_need_a_missing_package_are_not_editable(built):
    assert shown(built.site / "mixed.html") == [
        (False, None),
        (False, "a = 1"),
        (True, "np.int64(6)"),
        (False, "1"),
        (True, ""),
        (False, None),
        (False, "6"),
        (True, "'again'"),
    ]
    assert read_page(built.site / "mixed.html").select_one(".cell-note").text == "Not editable"


def test_a_cause_is_reported_once(built):
    [warning] = [line for line in built.stderr.splitlines() if "tomlkit" in line]
    assert "warning: this cell imports 'tomlkit', so it and the cells that use it are not editable" in warning
    assert "environment.yml cannot be read" in warning
    assert warning.endswith("(9 cells in 4 lessons)")


def test_a_failure_in_the_browser_alone_falls_back_to_the_authors_python(built):
    assert shown(built.site / "alone.html") == [(False, "2"), (True, "1")]
    [warning] = said(built, "alone.md")
    assert warning.startswith("alone.md:6: warning: in the browser's Python this cell fails (AssertionError")


def test_a_value_that_such_a_cell_may_have_changed_is_not_shown_unchanged(built):
    assert shown(built.site / "altered.html")[-1] == (False, "[1, 2, 3]")


def test_a_static_cell_is_not_reported_and_publishes_nothing(built):
    assert shown(built.site / "static.html") == [(False, "12"), (False, "'S'"), (True, "2.718281828459045")]
    assert read_page(built.site / "static.html").select_one("[data-cell]")["data-before"] == "import math"
    assert said(built, "static.md") == []


def test_a_notebooks_failing_cell_and_those_that_use_it_keep_their_outputs(built):
    *cells, (raises_live, traceback) = shown(built.site / "stored.html")
    assert cells == [(True, "1"), (False, "stored failure"), (False, "stored dependant"), (True, "42")]
    assert raises_live
    assert traceback.endswith("KeyError: 'key'")
    [warning] = said(built, "stored.ipynb")
    assert "keep their stored outputs: FileNotFoundError: there is no 'absent.txt'" in warning
    assert read_page(built.site / "off.html").select_one(".output").text.strip() == "kept"


def test_a_cell_with_a_shell_command_keeps_its_stored_output(built):
    assert shown(built.site / "magics.html") == [(True, ""), (True, "5"), (False, "value = 5"), (True, "6")]
    [warning] = said(built, "magics.ipynb")
    assert "only Jupyter can run !cat" in warning


def test_a_package_that_no_python_has_takes_only_its_own_cells(built):
    assert shown(built.site / "absent.html") == [(False, "stored"), (False, "went"), (False, "(1, '')")]
    assert "'absent_package', which is not installed" in built.stderr


def test_a_notebook_imports_the_file_beside_it(built):
    assert shown(built.site / "unit/beside.html") == [(True, "8")]


def test_quartos_cells_run_and_their_hidden_code_stays_with_the_author(make_site):
    site = make_site({"quarto.qmd": QUARTO})
    *cells, (_, traceback) = shown(site / "quarto.html")
    assert cells == [(False, "drawn"), (True, "2"), (False, "10")]
    assert "ZeroDivisionError" in traceback
    page = read_page(site / "quarto.html")
    assert page.select_one("figure#fig-a figcaption").text.startswith("Figure 1. A ")
    assert page.select_one("a[href='#fig-a']").text == "Figure 1"
    assert not any(b"HIDDEN-KEY" in data for data in read_tree(site).values())
