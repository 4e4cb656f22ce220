"""Each kind of question in the Moodle bank, on paper and in a notebook."""

import json

import pytest
from lxml import etree
from pypdf import PdfReader

from tests.support import ROOT

BOOK = ROOT / "tests/browser/questions/book"


def test_the_bank_has_what_moodle_can_mark_and_names_the_rest(tiza, tmp_path):
    result = tiza("export", "moodle-xml", BOOK, "-o", tmp_path / "bank.xml", "--variants", "2")
    left_out = [
        line.split("'")[1] for line in result.stderr.splitlines() if "is left out of the bank" in line
    ]
    fields = ["Uniform acceleration (s)", "Uniform acceleration (state)"]
    assert left_out == [*fields, "derivative", "root", "eigenvector", "proof", "program"]
    assert "coding 'mean'" in result.stdout
    bank = etree.parse(tmp_path / "bank.xml")
    asked = {each.findtext("name/text").rpartition(": ")[2]: each for each in bank.iterfind("question[name]")}
    text = {name: each.findtext("questiontext/text") for name, each in asked.items()}
    kinds = {
        "curve": "shortanswer",
        "table": "cloze",
        "slopes": "matching",
        "why": "essay",
        "sizes": "ordering",
    }
    assert {name: asked[name].get("type") for name in kinds} == kinds

    assert "in units of 10<sup>−34</sup>" in text["planck"]
    assert float(asked["planck"].findtext("answer/text")) == pytest.approx(6.626)
    assert float(asked["planck"].findtext("answer/tolerance")) == pytest.approx(0.03313)
    assert r"\coloneqq" not in text["planck"]
    assert r"20{}^\circ" in text["speed"]
    assert "in units of m/s" in text["speed"]
    assert "parabola" in asked["curve"].xpath("answer[@fraction='100']/text/text()")
    assert "{1:MULTICHOICE:=grows~%0%shrinks} with its {1:SHORTANSWER:=side~=edge}" in text["table"]
    assert asked["sizes"].xpath("answer/text/text()") == ["An atom", "A cell", "A whale"]
    assert asked["symbols"].xpath("subquestion/answer/text/text()") == ["Fe", "Pb", "Ir"]
    assert "its area" in asked["perimeter"].findtext("answer[@fraction='0']/feedback/text")
    assert 'src="data:image/svg+xml' in text["Uniform acceleration (v) 2"]


def test_paper_and_notebooks_have_every_answer(tiza, tmp_path):
    for kind, name in (("pdf", "book.pdf"), ("ipynb", "notebooks")):
        result = tiza("export", kind, BOOK, "-o", tmp_path / name)
        assert result.returncode == 0, result.stderr
    paper = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages).split())
    assert "class=" not in paper
    cells = json.loads((tmp_path / "notebooks/index.ipynb").read_bytes())["cells"]
    notebook = " ".join(cell["source"] for cell in cells)
    for answer in ("parábola", "Iron → Fe", "opposite signs", "(grows / shrinks)"):
        assert (paper.count(answer), notebook.count(answer)) == (1, 1), answer
    assert "    for value in values:\n        result += value" in notebook
