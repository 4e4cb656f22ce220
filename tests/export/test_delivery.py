"""What must survive the way into an export: wide items, a widget's options, notebooks, pictures in CSS."""

import json
import os
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient
from pypdf import PdfReader

from tests.hidden.published import code_cell, marks, notebook, text_cell
from tests.support import read_page, run_tiza, write_files

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><rect width="7" height="7"/></svg>'
TERMS = " + ".join(f"a_{{{n}}} x^{{{n}}}" for n in range(16))
COLUMNS = [f"Column_{n}" for n in range(14)]
WIDE = f"""# Wide

Ordinary text.

|{"|".join(COLUMNS)}|
|{"-|" * 14}
|{"100.25|" * 14}

$$ {TERMS} = Z $$
"""
WIDGET = r"""
from tiza.kit import *

class Mean(Widget):
    preset = Choice(["low", "high"], label="Preset")
    points = Points([(0, 0), (1, 1)], label="Points")

    def changed(self, name):
        if name == "preset":
            self.points = [(5, 100), (6, 100)]

    def view(self):
        return [Readout("mean", self.points[:, 1].mean(), label="Mean"), Formula(r"\half x")]
"""
LESSON = """# Lesson

:::{widget} mean
:preset: high
:points: [[0, 3], [1, 4], [2, 8]]
:::

::::{solution}
## Working
```{code-cell}
total = 40
print("ANSWER")
```
The end of it.
::::

```{code-cell}
print(total + 2)
```
"""
STORED = notebook(
    text_cell("# Stored\n\n```python\nnot_a_cell()\n```"),
    code_cell("import math\nkey = 'SECRET1'", tags=["remove-cell"]),
    code_cell("from tools import read", tags=["hide-input"]),
    code_cell("print(math.floor(read()))", "7\n"),
)


def export(book, kind, name, *options):
    result = run_tiza("export", kind, book, "-o", book.parent / name, *options)
    assert result.returncode == 0, result.stderr
    return book.parent / name


def test_a_wide_table_and_a_long_formula_fit_and_the_rest_keeps_its_size(tmp_path):
    pdf = PdfReader(export(write_files(tmp_path / "book", {"index.md": WIDE}), "pdf", "book.pdf"))
    runs = []

    def note(text, page_matrix, text_matrix, font, size):
        runs.append((text.strip(), size * page_matrix[0], page_matrix[4] + text_matrix[4] * page_matrix[0]))

    text = pdf.pages[2].extract_text(visitor_text=note)
    assert all(name in text for name in COLUMNS)
    assert "Z" in text
    assert next(size for words, size, _ in runs if "Ordinary" in words) > 10
    assert max(left for words, _, left in runs if words) < (210 - 19) / 25.4 * 72


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    files = {
        "content/book.toml": "language = 'en'\n[macros]\nhalf = '\\tfrac12'",
        "content/lesson.md": LESSON,
        "content/week/stored.ipynb": STORED,
        "content/week/tools.py": "def read():\n    return float(open('value.txt').read())",
        "content/week/value.txt": "7.5",
        "py/widgets/mean.py": WIDGET,
    }
    book = write_files(tmp_path_factory.mktemp("notebooks") / "book", files)
    folder = export(book, "ipynb", "out")
    write_files(folder, {".ipynb_checkpoints/lesson-checkpoint.ipynb": "{}"})
    return export(book, "ipynb", "out")


def run(path):
    document = nbformat.read(path, as_version=4)
    nbformat.validate(document)
    NotebookClient(document, resources={"metadata": {"path": path.parent}}).execute()
    return document, json.dumps([cell.get("outputs") for cell in document.cells])


def test_a_notebook_draws_the_books_figure_and_keeps_solutions_folded(notebooks):
    document, outputs = run(notebooks / "lesson.ipynb")
    assert "Mean: **5" in outputs
    assert "tfrac12" in outputs
    assert "42" in outputs
    assert "ANSWER" not in outputs
    (text,) = (cell.source for cell in document.cells if "ANSWER" in cell.source)
    assert text.index("<details>") < text.index("ANSWER") < text.index("The end") < text.index("</details>")


def test_a_lesson_that_was_a_notebook_runs(notebooks):
    document, outputs = run(notebooks / "week-stored.ipynb")
    assert '"7\\n"' in outputs
    assert "not_a_cell" in document.cells[0].source
    assert marks(notebooks) == set()


def test_a_picture_in_a_style_is_published(tmp_path, page):
    lesson = (
        '<div id="a" style="background: url(&quot;my square.svg&quot;)">a</div>\n\n'
        '<style>\n#b { background: url(my%20square.svg) }\n</style>\n\n<p id="b">b</p>\n\n'
        '<p style="background: url(absent.png), url(https://example.org/a.png)">c</p>'
    )
    book = write_files(tmp_path / "book", {"week/index.md": lesson, "week/my square.svg": SQUARE})
    said = run_tiza("build", book).stderr
    assert "'absent.png' does not exist" in said
    assert "example.org/a.png is left out" in said
    for file in (book / "site/week/index.html", export(book, "html", "one.html")):
        page.goto(file.as_uri())
        for name in "ab":
            width = page.evaluate(
                """async (name) => {
                  const picture = new Image();
                  picture.src = getComputedStyle(document.getElementById(name)).backgroundImage.slice(5, -2);
                  await picture.decode();
                  return picture.width;
                }""",
                name,
            )
            assert width == 7
    page.problems[:] = [problem for problem in page.problems if "ERR_FILE_NOT_FOUND" not in problem]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's nameless files")
def test_a_killed_export_leaves_nothing(tmp_path):
    files = {"index.md": "[Data](data.bin)", "data.bin": os.urandom(30_000_000)}
    book, folder = write_files(tmp_path / "book", files), tmp_path / "out"
    command = [sys.executable, "-m", "tiza", "export", "zip", book, "-o", folder / "book.zip"]
    with subprocess.Popen(command) as process:
        descriptors = f"/proc/{process.pid}/fd"
        while str(folder) not in subprocess.getoutput(f"ls -l {descriptors}"):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert list(folder.iterdir()) == []


def test_new_in_a_folder_of_notes_makes_them_the_book(tmp_path):
    notes = write_files(tmp_path / "notes", {"1 waves.md": "# Waves", "labs/sound.md": "# Sound"})
    assert run_tiza("new", ".", cwd=notes).returncode == 0
    result = run_tiza("build", "--strict", cwd=notes)
    assert result.returncode == 0, result.stderr
    assert [name.text for name in read_page(notes / "site/index.html").select(".contents .name")] == [
        "Waves",
        "Sound",
    ]
    assert (notes / ".github/workflows/pages.yml").exists()
