import base64
import json

import pytest

from tests.markdown.drafts import draft_of, formulas, messages, shown
from tiza.model.draft import Attachment

PNG = base64.b64encode(b"\x89PNG bytes").decode()


def notebook(*cells, **metadata):
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)


def text(source, **more):
    return {"cell_type": "markdown", **more, "source": source.splitlines(keepends=True)}


def code(source, *outputs, tags=()):
    return {"cell_type": "code", "metadata": {"tags": tags}, "outputs": outputs, "source": [source]}


def result(**data):
    return {"output_type": "execute_result", "data": {k.replace("_", "/"): v for k, v in data.items()}}


def test_text_and_stored_outputs():
    source = notebook(
        text(
            "# Title\n\nA note[^n] ![Pasted](attachment:a%20b.png)",
            attachments={"a b.png": {"image/png": PNG}},
        ),
        code(
            "run()",
            {"output_type": "stream", "name": "stdout", "text": ["10%\r100%\n", "<done>\n"]},
            {"output_type": "error", "traceback": ["\x1b[31mValueError\x1b[0m: no"]},
            result(image_png=PNG + "\n", text_plain="<Figure>"),
            result(
                text_html="<style>p{}</style><div><table><tbody><tr><td>1</td></tr></tbody></table>",
                text_plain="frame",
            ),
            result(text_latex="$x^2$", text_plain="x**2"),
        ),
        text("[^n]: From a later cell.\n$here$"),
    )
    draft = draft_of(source, "a.ipynb")
    body = shown(draft)
    assert (draft.plain_title, messages(draft), formulas(draft)) == ("Title", [], ["x^2", "here"])
    assert [(s.data, s.suffix) for s in draft.slots if isinstance(s, Attachment)] == [
        (b"\x89PNG bytes", ".png")
    ] * 2
    assert '">100%\n&lt;done&gt;</pre><pre tabindex="0" class="stderr">ValueError: no</pre>' in body
    assert (
        '<div><div class="table" tabindex="0"><table><tbody><tr><td>1</td></tr></tbody></table></div></div>'
        in body
    )
    assert "<style" not in body and "From a later cell." in body
    assert "$here$" in source.split("\n")[draft.slots[-1].place.line - 1]


def test_tags_hide_and_remove():
    output = result(text_plain="out")
    cells = (
        code("a", output, tags=["remove-cell"]),
        code("b", output, tags=["remove_input"]),
        code("c", tags=["hide-input"]),
    )
    draft = draft_of(notebook(*cells), "a.ipynb")
    assert draft.passages[0].text == "out c"
    assert draft.body.count("<details") == 1


@pytest.mark.parametrize(
    ("source", "path", "runs"),
    [
        (notebook(code("x = 1")), "a.ipynb", False),
        (notebook(code("x = 1"), tiza={"live": True}), "a.ipynb", True),
        (notebook(text("---\nlive: true\n---"), code("x = 1")), "a.ipynb", True),
        ("```{python}\nx = 1\n```", "a.qmd", True),
        ("```{python}\nx = 1\n```", "a.Rmd", False),
        ("---\nlive: false\n---\n```{python}\nx = 1\n```", "a.qmd", False),
        ("---\nexecute:\n  eval: false\n---\n```{python}\nx = 1\n```", "a.qmd", False),
        ("```{pyodide}\nx = 1\n```", "a.qmd", True),
        ("---\nlive: true\n---\n```{python}\n#| echo: true\nx = 1\n```", "a.qmd", True),
        ("---\nlive: true\n---\n```{python}\n#| eval: false\nx = 1\n```", "a.qmd", False),
    ],
)
def test_code_runs_where_its_own_tool_would_or_the_author_asks(source, path, runs):
    draft = draft_of(source, path, directives={"code-cell": lambda cell: f"RUN {cell.body.text}"})
    assert (draft.body == "RUN x = 1") is runs
    assert ("<pre" in draft.body) is not runs


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('{\n "cells": [\n<<<<<<< HEAD', "3: error: this notebook is damaged"),
        ('{"worksheets": []}', "1: error: this is not a notebook of format 4"),
        ("[" * 100_000, "1: error: this notebook is damaged"),
        (notebook(text("![](attachment:a.png)")), "6: warning: this cell has no attached image 'a.png'"),
        (notebook(code("a", result(image_png="A"))), "warning: an image stored in this cell is damaged"),
        (notebook(code("a", result(text_html='<div id="p"></div><script></script>'))), "needs Jupyter"),
    ],
    ids=range(6),
)
def test_faults_are_reported(source, message):
    assert message in messages(draft_of(source, "a.ipynb"))[0]
