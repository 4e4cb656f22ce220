"""Formulas through the real build: KaTeX, and MathJax for what it refuses."""

import pytest

from tests.support import read_page, run_tiza, write_files

BOOK = r"""
[macros]
nrm = '\newcommand{\nrm}[2][2]{\lVert #2\rVert_{#1}}'
g = '\SI{9.81}{\m}'
"""
FORMULAS = {
    # The source, its MathML's text, and whether MathJax is needed.
    r"\nrm{x}\nrm[1]{y}": ("∥x∥2∥y∥1", False),
    r"\own{a}\own[c]{b}": ("a−1b−c", False),
    r"\size*{x}\size{y}": ("⌊x⌋⌊y⌋", False),
    r"\g": ("9.81m", False),
    r"\ce{H2O}": ("HX2O", False),
    r"\dv{\own{f}}{\g}": ("df−1d9.81m", True),
    r"\cancelto{3}{6} \div 2": ("63÷2", True),
    r"\begin{pair}1&2\end{pair}": ("12", True),
    r"\mmlToken{mi}[href='javascript:1']{x}": ("x", True),
}
DEFINITIONS = r"""$\newcommand{\own}[2][1]{#2-#1} \DeclarePairedDelimiter\size{\lfloor}{\rfloor}
\newenvironment{pair}{\begin{array}{*{2}c}}{\end{array}}$"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    lesson = "\n\n".join([DEFINITIONS, *(f"${tex}$" for tex in FORMULAS)])
    faulty = "$\\dv{f}{x} \\nosuch$\n\n$\\htmlClass{a}{b}$\n\n$\\own{a}$"
    files = {"book.toml": BOOK, "a.md": lesson, "b.md": faulty}
    book = write_files(tmp_path_factory.mktemp("book"), files)
    result = run_tiza("build", book)
    return read_page(book / "site/a.html"), result.stderr


@pytest.mark.parametrize("tex", FORMULAS)
def test_a_formula_is_typeset(built, tex):
    annotations = built[0].select('annotation[encoding="application/x-tex"]')
    [annotation] = [found for found in annotations if found.text == tex]
    drawn = annotation.find_parent(class_="math")
    text = "".join(annotation.find_previous_sibling().text.split())
    assert (text, bool(drawn.select("mjx-container svg"))) == FORMULAS[tex]
    assert not drawn.select("[href]")


def test_what_neither_takes_is_named(built):
    said = [line.partition("b.md:")[2].partition(";")[0] for line in built[1].splitlines()]
    assert said == [
        r"1: warning: this formula cannot be typeset (Undefined control sequence: \nosuch)",
        r"3: warning: this formula cannot be typeset (\htmlClass is not allowed here)",
        r"5: warning: this formula cannot be typeset (Undefined control sequence: \own)",
    ]
