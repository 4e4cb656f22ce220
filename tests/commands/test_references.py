"""What one page says of another."""

from tests.support import read_page

BIB = r"""
@article{efron2004, author = {Efron, Bradley and Hastie, Trevor and Johnstone, Iain}, year = 2004,
  title = {Least {A}ngle <Regression> in $\ell_1$}, journal = {Annals}, volume = 32, pages = {407--499},
  doi = {10.1214/x}}
@book{pena, author = {Pe{\~n}a, Daniel and Mu\~{n}oz, Mar\'ia}, title = {Regresi\'on \& dise{\~n}o},
  year = 2002, edition = 2, url = {javascript:alert(1)}}
"""


def preview(page, link):
    return page.find(id=link["data-preview"])


def test_references_terms_and_citations_across_pages(build):
    result = build(
        {
            "book.toml": 'language = "es"\nchapters = ["a.md", "sub/b.md"]',
            "refs.bib": BIB,
            "dot.svg": "<svg/>",
            "a.md": "# Uno $x$\n\n(costo)=\n## El costo $J$\n\n"
            ":::{figure} dot.svg\n:label: fig-dot\nUn punto\n:::\n\n"
            ":::{glossary}\nresiduo\n: Lo que falta, $y - \\hat y$.\n:::\n",
            "sub/b.md": "{ref}`fig-dot` {ref}`costo` [](../a.md) [[a]] {term}`residuos <Residuo>`\n\n"
            "{cite:t}`efron2004` {cite:p}`pena`\n",
        },
        "--strict",
    )
    assert result.returncode == 0, result.stderr
    page = read_page(result.site / "sub/b.html")
    figure, section, whole, wiki, term, efron, pena = page.select("main p > a")[:7]
    assert (figure.text, figure["href"]) == ("Figura 1.1", "../a.html#fig-dot")
    assert (result.site / "sub" / preview(page, figure).img["src"]).read_text() == "<svg/>"
    assert section.annotation.text == "J"
    assert whole["href"] == wiki["href"] == "../a.html"
    assert term.text == "residuos"
    assert preview(page, term).annotation.string == r"y - \hat y"
    assert (efron.text, pena.text) == ("Efron et al. (2004)", "Peña y Muñoz, 2002")
    first, second = page.select(".bibliography li")
    assert first["id"] == efron["href"][1:]
    assert "Least Angle <Regression> in" in first.text
    assert "407–499" in first.text
    assert (first.a["href"], first.annotation.text) == ("https://doi.org/10.1214/x", r"\ell_1")
    assert (second.text, second.a) == ("Peña, D. y Muñoz, M. (2002). Regresión & diseño. 2.a ed.", None)
    assert second.sup.text == "a"


def test_what_is_not_found_stays_visible_with_a_suggestion(build):
    files = {
        "refs.bib": BIB,
        "other.md": "# Other\n\n(the-cost)=\n## Cost\n\n:::{glossary}\nweight\n: w\n:::\n",
        "a.md": "{ref}`the-cots`\n\n[gone](othr.md)\n\n[part](other.md#cots)\n\n{term}`wieght`\n\n"
        "{cite:p}`efron2003`\n\n$\\nosuch$\n\n$\\def\\a{\\a}\\a$\n",
    }
    result = build(files)
    assert result.returncode == 0
    assert result.messages[:6] == [
        "a.md:1: warning: nothing has the label 'the-cots'; did you mean 'the-cost'?",
        "a.md:3: warning: 'othr.md' does not exist; did you mean 'other.md'?",
        "a.md:5: warning: other.md has no heading or label '#cots'; did you mean 'cost'?",
        "a.md:7: warning: 'wieght' is not in the glossary; did you mean 'weight'?",
        "a.md:9: warning: 'efron2003' is not in the bibliography; did you mean 'efron2004'?",
        "a.md:11: warning: this formula cannot be typeset (Undefined control sequence: \\nosuch); "
        "check its spelling, or define it under [macros] in book.toml",
    ]
    assert result.messages[6].startswith(
        "a.md:13: warning: this formula cannot be typeset (Too many expansions"
    )
    text = read_page(result.site / "a.html").select_one("main").text
    assert all(word in text for word in ("the-cots", "gone", "part", "wieght", "efron2003", "\\nosuch"))
    strict = build({}, "--strict")
    assert strict.returncode == 1
    assert strict.messages == [line.replace("warning", "error") for line in result.messages]


def test_a_heading_that_refers_to_itself_ends(build):
    result = build({"a.md": "# T\n\n(loop)=\n## See {ref}`loop`\n"}, "--strict")
    assert read_page(result.site / "a.html").select_one("main h2").text.startswith("See See")


def test_a_mistyped_bibliography_is_reported_before_anything_is_cited(build):
    result = build({"book.toml": 'bibliography = "ref.bib"', "refs.bib": BIB, "a.md": "Text."})
    assert result.messages == [
        "book.toml:1: error: the bibliography 'ref.bib' does not exist; did you mean 'refs.bib'?"
    ]
