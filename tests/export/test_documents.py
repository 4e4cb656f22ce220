"""The exports that other programs read: PDF, notebooks and Moodle's question bank."""

import base64
import re

import nbformat
from bs4 import BeautifulSoup
from lxml import etree
from nbclient import NotebookClient
from pypdf import PdfReader

from tests.commands.beside import BESIDE
from tests.export.sample import FILES, TITLE, export
from tests.support import ROOT, read_tree, run_tiza, write_files


def test_pdf_has_contents_outputs_and_an_answer_key(tmp_path):
    reader = PdfReader(export(tmp_path, "pdf", "book.pdf"))
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert reader.metadata.title == TITLE
    assert TITLE in pages[0]
    for heading, text in [("Second", "What is 7/6?"), ("Answer key", "Just so."), ("Quiz", "Which is")]:
        folio = int(re.search(rf"{heading} ?(\d+)", pages[1])[1])
        assert text in pages[folio - 1], heading
        assert pages[folio - 1].startswith(f"{folio} ")
    targets = [link.get_object()["/Dest"][0] for link in reader.pages[1].annotations]
    assert reader.pages[int(re.search(r"Second ?(\d+)", pages[1])[1]) - 1].indirect_reference in targets
    assert [mark.title for mark in reader.outline if not isinstance(mark, list)][-2:] == [
        "Second",
        "Answer key",
    ]
    key = next(number for number, text in enumerate(pages) if "Just so." in text)
    lessons, answers = " ".join(pages[2:key]), " ".join(pages[key:])
    assert "</script> total 7.0" in lessons
    assert "return 2 * x" in answers
    assert "return 2 * x" not in lessons
    assert "SIL OPEN FONT LICENSE" in answers
    assert any(
        "KaTeX_Math" in str(font.get_object())
        for page in reader.pages
        for font in page["/Resources"]["/Font"].values()
    )


def executed(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}}).execute()


def printed(notebook):
    return "".join(
        str(output.get("text") or output.get("data"))
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    )


def test_notebooks_run_and_are_not_overwritten_once_edited(tmp_path):
    folder = export(tmp_path, "ipynb", "notebooks")
    first = executed(folder / "1-first.ipynb")
    assert "</script> total 7.0" in printed(first)
    assert "svg" in printed(first)
    text = "\n".join(cell.source for cell in first.cells if cell.cell_type == "markdown")
    assert text.startswith('# A &lt; B &amp; "C" &lt;i&gt;\n')
    assert r"It costs <span>$</span>5 or <span>$</span>6, and $\frac12 \operatorname{sen} x$" in text
    assert r"| Two | $\Vert w\Vert$ |" in text
    assert "[Second](2-second.ipynb)" in text
    assert (folder / re.search(r"!\[a dot\]\((.*?)\)", text)[1]).is_file()
    assert "twice(21) → 21 ≠ 42\n    Multiply x₁ by two." in printed(executed(folder / "2-second.ipynb"))
    assert "MIT" in (folder / "NOTICES.txt").read_text(encoding="utf-8")

    export(tmp_path, "ipynb", "notebooks")
    nbformat.write(first, folder / "1-first.ipynb")
    before = read_tree(folder)
    assert "which has been edited" in run_tiza("export", "ipynb", tmp_path / "book", "-o", folder).stderr
    assert read_tree(folder) == before


def test_a_notebook_reads_the_file_beside_its_lesson(tmp_path):
    folder = export(tmp_path, "ipynb", "notebooks", files=BESIDE)
    shown = printed(executed(folder / "unit-beside.ipynb"))
    assert "beside 30.0" in shown
    assert "**3**" in shown


def test_the_books_own_notebooks_run(tmp_path):
    assert run_tiza("export", "ipynb", ROOT, "-o", tmp_path, "--strict").returncode == 0
    assert len(notebooks := list(tmp_path.glob("*.ipynb"))) == len(list(ROOT.glob("content/*.md")))
    assert sum(bool(printed(executed(path))) for path in notebooks) >= 6


def test_moodle_bank(tmp_path):
    bank = etree.parse(export(tmp_path, "moodle-xml", "bank.xml", "--variants", "3"))
    single, multiple, truth, number, *drills = bank.xpath("question[@type != 'category']")

    def answers(question):
        return [(answer.get("fraction"), answer.findtext("text")) for answer in question.findall("answer")]

    assert bank.findtext("question/category/text") == f"$course$/top/{TITLE}/{TITLE}"
    assert single.findtext("name/text") == f"{TITLE}: half"
    asked = BeautifulSoup(single.findtext("questiontext/text"), "html.parser")
    assert asked.text.strip() == r'Which is \(\frac12\), if a < b & "c"?'
    picture = single.find("questiontext/file")
    assert asked.img["src"] == f"@@PLUGINFILE@@/{picture.get('name')}"
    assert base64.b64decode(picture.text).decode() == FILES["content/dot.svg"]
    assert answers(single) == [("0", r"\(1/3\)"), ("100", r"\(0.5\)")]
    assert "Too small." in single.findtext("answer/feedback/text")
    assert (single.findtext("single"), multiple.findtext("single")) == ("true", "false")
    assert [fraction for fraction, _ in answers(multiple)] == ["33.33333", "33.33333", "-100", "33.33333"]
    assert (truth.get("type"), answers(truth)) == ("truefalse", [("0", "true"), ("100", "false")])
    assert (answers(number), number.findtext("answer/tolerance")) == ([("100", repr(7 / 6))], "0.01")
    sides = [int(re.search(r"n = (\d+)", drill.findtext("questiontext/text"))[1]) for drill in drills]
    assert len(set(sides)) == 3
    for side, drill in zip(sides, drills, strict=True):
        assert [(fraction, float(text)) for fraction, text in answers(drill)] == [
            ("100", side**2),
            ("0", 2 * side),
        ]


def test_an_export_never_replaces_a_source_or_leaves_a_part(tmp_path):
    book = write_files(
        tmp_path, {"a.md": "[paper](paper.pdf)", "b.md": "b", "paper.pdf": "mine", "old.xml": "old"}
    )
    before = read_tree(book)
    for arguments, message in [
        (["pdf", "-o", "paper.pdf"], "one of the book's own files"),
        (["zip", "-o", "a.md"], "this export is a .zip file"),
        (["moodle-xml", "-o", "old.xml"], "there are no questions"),
        (["html", "-o", "x.html"], "--page b"),
        (["html", "-o", "x.html", "--page", "bb"], "did you mean 'b'?"),
        (["zip", "-o", "x.zip", "--lang", "fr"], "no 'fr' edition"),
    ]:
        result = run_tiza("export", *arguments, cwd=book)
        assert (result.returncode, read_tree(book)) == (1, before)
        assert message in result.stderr
