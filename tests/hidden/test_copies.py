"""One course that hides things in every way, searched byte by byte in the site and in each export."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.hidden.published import code_cell, marks, notebook, text_cell, written
from tests.support import read_page, run_tiza, write_files

LESSON = r"""---
solutions: hidden
---
# Lesson

PUBLIC1 <!-- SECRET1 -->

:::{teacher}
TEACHER: SECRETT1[^note] ![](SECRETT2.svg) $$x = 1$$ (eq:aside)

```{include} _notes.md
```
:::

[^note]: SECRETT3

$$y = 2$$ (eq:shared)

:::{solution}
:label: sol
SECRETT5
:::

```{dropdown} Show the answer
SECRETT6
```

```{solution-start}
```
```{code-cell}
import marking
print("SECRETT7")
```
```{solution-end}
```

See [](#sol).

:::{question} sum
:answer: 1 + 1
PUBLIC2?

> SECRETT9
:::

```{drill} double
```

::::{coding} triple
Write `triple`.

```{starter}
def triple(x): ...
```
```{checks}
check("triple(2)", 6)
```
```{solution-code}
from model import triple  # SECRETT12
open("key.txt").read()
```
::::

```{code-cell}
:tags: [remove-cell]
import helper, unused
needed = 7  # SECRET2
other = "SECRET3" + open("grades.csv").read()
```

```{code-cell}
:name: shown
print(helper.times(needed, 6))
```
"""

DRILL = """import random
from tiza.kit.exercise import Answer, Problem
from wording import steps

OPENING = "SECRETT10"

def draw(seed):
    n = random.Random(seed).randint(2, 9)
    lines = [OPENING]
    for step in steps(n):
        lines.append(step)
    return Problem(f"Double {n}.", [Answer("twice", "Twice", 2 * n)], solution=lines)
"""

QUARTO = """---
execute: {echo: false}
---
```{python}
print("PUB" + "LIC3")  # SECRET4
```

```{python}
#| include: false
key = "SECRET5"
```

::: {.content-hidden}
SECRET6
```{python}
size = len("SECRET7")
```
:::

```{python}
#| echo: true
#| output: false
print("SEC" + "RET8", len(key), size)  # PUBLIC4
```

```{python}
#| error: true
int("x")  # SECRET9
```

::: {.notes}
SECRETT15
:::
"""

R_MARKDOWN = """```{r setup, include=FALSE}
knitr::opts_chunk$set(echo = FALSE) # SECRET10
```

```{r, fig.cap="$x^{2}$"}
SECRET11
```

```{r, echo=T}
PUBLIC5
```
"""

GRADED = notebook(
    text_cell("# Graded\n<!-- SECRET12\n\n-->"),
    code_cell("def f():  # PUBLIC6\n    ### BEGIN SOLUTION\n    return 'SECRETT16'\n    ### END SOLUTION"),
    code_cell("f()\n### BEGIN HIDDEN TESTS\nSECRETT17\n### END HIDDEN TESTS", "SECRETT18"),
    text_cell("SECRETT19", nbgrader={"solution": True}),
    text_cell("PUBLIC7\n=== BEGIN MARK SCHEME ===\nSECRETT20\n=== END MARK SCHEME ==="),
    text_cell("SECRETT21", slideshow={"slide_type": "notes"}),
    text_cell("```{solution-start}\n```"),
    code_cell("SECRETT22"),
    text_cell("```{solution-end}\n```\nPUBLIC8"),
    tiza={"solutions": "hidden"},
)

BOOK = {
    "content/book.toml": 'id = "course"\nlanguage = "en"',
    "content/lesson.md": LESSON,
    "content/_notes.md": "SECRETT4",
    "content/SECRETT2.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "content/key.txt": "SECRETT14",
    "content/grades.csv": "SECRET13",
    "content/quarto.qmd": QUARTO,
    "content/r.Rmd": R_MARKDOWN,
    "content/graded.ipynb": GRADED,
    "content/stored.ipynb": notebook(
        code_cell("#| echo: false\nSECRET16", "PUBLIC10"),
        code_cell("#| include: false\nSECRET17", "SECRET18"),
        code_cell("PUBLIC11", {"text/html": "<b>SECRET19</b>"}, tags=["remove_output"]),
    ),
    "py/helper.py": "def times(a, b):\n    from tools import later\n    return a * b",
    "py/tools/__init__.py": "",
    "py/tools/later.py": "# PUBLIC9",
    "py/tools/answers.py": "KEY = 'SECRET14'",
    "py/unused.py": "KEY = 'SECRET15'",
    "py/marking.py": "KEY = 'SECRETT8'",
    "py/model.py": "def triple(x):\n    return 3 * x  # SECRETT13",
    "py/wording.py": "def steps(n):\n    return [f'SECRETT11 {n}']",
    "py/widgets/double.py": DRILL,
}
PUBLIC = written(BOOK, "PUBLIC") | {"PUBLIC3"}
FOR_TEACHERS = written(BOOK, "SECRETT")
"""SECRET marks are in neither copy."""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("course"), BOOK)
    for options in ([], ["--teacher"]):
        result = run_tiza("build", folder, *options)
        assert result.returncode == 0, result.stderr
    return folder


def export(book, kind, name, *options):
    result = run_tiza("export", kind, book, "-o", book.parent / name, *options)
    assert result.returncode == 0, result.stderr
    return book.parent / name


def test_the_students_site(book):
    assert marks(book / "site") == PUBLIC


@pytest.mark.parametrize(
    ("kind", "name", "options"),
    [
        ("zip", "book.zip", []),
        ("scorm", "scorm.zip", []),
        ("html", "lesson.html", ["--page", "lesson"]),
        ("pdf", "book.pdf", []),
        ("ipynb", "notebooks", []),
        ("moodle-xml", "bank.xml", []),
    ],
)
def test_the_students_exports(book, kind, name, options):
    found = marks(export(book, kind, name, *options))
    assert "PUBLIC2" in found
    assert found <= PUBLIC


def test_the_teachers_site_has_the_rest_and_the_same_numbers(book):
    assert marks(book / "site-teacher") == PUBLIC | FOR_TEACHERS
    students, teachers = (read_page(book / site / "lesson.html") for site in ("site", "site-teacher"))
    assert students.select_one("#eq-shared .equation-number").text == "(1)"
    assert teachers.select_one("#eq-shared .equation-number").text == "(1)"


def test_every_page_of_the_teachers_copy_says_so(book):
    assert all(read_page(page).select(".teacher-copy") for page in (book / "site-teacher").glob("*.html"))
    assert not any(read_page(page).select(".teacher-copy") for page in (book / "site").glob("*.html"))
    pdf = PdfReader(export(book, "pdf", "teacher.pdf", "--teacher", "--page", "lesson"))
    assert all("not for students" in page.extract_text() for page in pdf.pages)
    assert "SECRETT12" in pdf.pages[-2].extract_text() + pdf.pages[-3].extract_text()
    assert (book / "site-teacher/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize("command", [["build", "-o", "site"], ["export", "pdf", "-o", "site/book.pdf"]])
def test_the_teachers_copy_cannot_go_where_the_students_one_is(book, command):
    result = run_tiza(*command, "--teacher", cwd=book)
    assert result.returncode == 1
    assert "is for the students' copy" in result.stderr


def test_questions_drills_and_cells_still_work(book, page):
    page.goto((book / "site/lesson.html").as_uri())
    page.fill("input[name=question-sum]", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#question-sum")).to_have_attribute("data-result", "right")
    drill = page.locator("[data-activity=drill]")
    first = drill.locator("[data-statement]").inner_text()
    while (statement := drill.locator("[data-statement]").inner_text()) == first:
        drill.locator("[data-action=another]").click()
        page.wait_for_timeout(200)
    drill.locator("input").fill(str(2 * int(statement.strip(" .\n").split()[-1])))
    drill.locator("[data-action=check]").click()
    expect(drill.locator(".practice-passed")).to_be_visible()
    cell = page.locator("[data-cell=shown]")
    cell.locator("[data-output]").evaluate("output => output.replaceChildren()")
    cell.locator("[data-action=run]").click()
    expect(cell.locator("[data-output]")).to_have_text("42")
