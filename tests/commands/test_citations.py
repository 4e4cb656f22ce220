"""Citations and lists of sources, from BibTeX as people keep it."""

import pytest

from tests.support import read_page, run_tiza, write_files

BIB = r"""
% Corrections to me@example.org
@book{tide, author={Marlow, Ines}, title={Neap tides}, publisher={Nord}, year=2011}
@book{spring, author={Marlow, Ines}, title={Spring tides}, publisher={Nord}, year=2011, month=June}
@book{silt, author={Quill, Tom}, title={Silt: 50% \emph{mud}}, publisher={Nord}, year=1999,
  % edition={3},
}
@book{gas, author={Pe\~{n}a, Luc\'{\i}a and Garc\'{\i}a, {\'A}ngel}, title={Dissolved CO\textsubscript{2}},
  year=2001}
@inproceedings{gust, author={van Gale, Di and others}, title={Gusts}, crossref={wind}, pages={3--9}}
@proceedings{wind, title={Wind Meeting}, year=2014}
@online{office, author={{Tide Office}}, title={Tables}, url={https://example.org/?a=1&b="2"}}
@book{unused, author={Ash, B.}, title={Uncited}, year=1990}
"""
CITED = {
    "[see @tide, pp. 3-4; also @silt, ch. 1]": "(see Marlow, 2011a, pp. 3-4; also Quill, 1999, ch. 1)",
    "Marlow said so [-@spring].": "Marlow said so (2011b).",
    "@gas [p. 2] and @gust": "Peña and García (2001, p. 2) and van Gale et al. (2014)",
    "{cite:p}`{see}silt{p. 1},office`": "(see Quill, 1999, p. 1; Tide Office, n.d.)",
    r"\citep[cf.][p.~4]{silt}, \citeauthor{silt}": "(cf. Quill, 1999, p. 4), Quill",
    "Write to @nobody.": "Write to @nobody.",
}
NUMBERED = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>Numbers</title><id>numbers</id></info>
<citation collapse="citation-number"><sort><key variable="citation-number"/></sort>
<layout prefix="[" suffix="]" delimiter=", "><text variable="citation-number"/></layout></citation>
<bibliography><layout><text variable="citation-number" suffix=". "/><text variable="title"/></layout>
</bibliography></style>"""


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


@pytest.fixture(scope="module")
def site(make_site):
    everything = "# All\n\n```{bibliography}\n```"
    return make_site({"refs.bib": BIB, "a.qmd": "\n\n".join(CITED), "z.md": everything}, "--strict")


def test_each_work_keeps_its_own_words(site):
    assert texts(read_page(site / "a.html"), ".prose > p") == list(CITED.values())


def test_a_page_that_cites_nothing_lists_the_whole_book(site):
    page = read_page(site / "z.html")
    assert texts(page, ".bibliography li") == [
        "Marlow, I. (2011a). Neap tides. Nord.",
        "Marlow, I. (2011b). Spring tides. Nord.",
        "Peña, L. and García, Á. (2001). Dissolved CO2.",
        "Quill, T. (1999). Silt: 50% mud. Nord.",
        "Tide Office (n.d.). Tables.",
        "van Gale, D. et al. (2014). Gusts. Wind Meeting, 3–9.",
    ]
    assert texts(page, ".bibliography sub") == ["2"]
    assert page.select_one("#cite-office a")["href"] == 'https://example.org/?a=1&b="2"'


def test_a_style_file_numbers_works_across_pages(make_site):
    lessons = {
        "a.md": "[@silt] [@gas]",
        "b.md": "[@tide; @silt; @gas] {cite:t}`tide` [see @tide, p. 2; @gas]",
    }
    site = make_site(
        {"book.toml": 'csl = "n.csl"', "n.csl": NUMBERED, "refs.bib": BIB, **lessons}, "--strict"
    )
    page = read_page(site / "b.html")
    assert texts(page, ".prose > p") == ["[1–3] Marlow [3] [see 3, p. 2, 2]"]
    assert texts(page, ".bibliography li") == ["1. Silt: 50% mud", "2. Dissolved CO2", "3. Neap tides"]


def test_a_published_style_speaks_the_books_language(make_site):
    files = {"book.toml": 'csl = "apa"\nlanguage = "de"', "refs.bib": BIB, "a.md": "[@office; @gas, p. 7]"}
    page = read_page(make_site(files, "--strict") / "a.html")
    assert texts(page, ".prose > p") == ["(Peña & García, 2001, S. 7; Tide Office, o. J.)"]


def test_faults_are_located(tmp_path):
    bib = "@book{a, title={A}}\n\n@book{a, title={B}}\n@article{b, journal=jacm}"
    write_files(tmp_path, {"book.toml": '\ncsl = "s.csl"', "s.csl": "<style", "r.bib": bib, "a.md": "[@a]"})
    said = [line.partition(";")[0] for line in run_tiza("build", ".", cwd=tmp_path).stderr.splitlines()]
    assert said[:3] == [
        "book.toml:2: error: the style 's.csl' is not valid XML (unclosed token: line 1, column 0)",
        "r.bib:3: warning: the key 'a' is used twice, and the first is taken",
        "r.bib:4: warning: 'jacm' has no @string, so it is left out",
    ]
