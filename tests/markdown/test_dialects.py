"""What Pandoc and Sphinx read in text that CommonMark leaves as it is."""

import pytest

from tests.markdown.drafts import draft_of, formulas, messages, shown

MYST = "---\njupytext: {}\nsubstitutions:\n  who: '*Ada*'\n  loop: '{{ loop }}'\n---\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a---b, 1--2, --help, `a--b`, x --> y", "a—b, 1–2, --help, <code>a--b</code>, x --&gt; y"),
        ("b. one\n   more\nc. two", '<ol type="a" start="2">\n<li>one\nmore</li><li>two</li></ol>'),
        ("1. one\n   (i) in\n   (ii) it", '<ol type="i" start="1">\n<li>in</li><li>it</li></ol>'),
        ("B. Russell wrote.", "<p>B. Russell wrote.</p>"),
        ("| a\n|  b", "<p>a<br>\n\xa0b</p>"),
        ("`{python} n + 1`", "⟨Eval source=n + 1 optional=True⟩"),
        ("`<b>a</b>`{=html}`\\newpage`{=latex}", "<p><b>a</b></p>"),
        ("---\nauthor: [A, B]\n---\nBy {{< meta author >}}.", "By A, B."),
        ("---\nabstract: In *short*.\n---\nText", "In <em>short</em>."),
        ("```{text}\n*a*\n```", "*a*"),
        ("[![Cap](a.png){#fig-a}](https://a.org)", "Figure 3.1.</span> Cap"),
    ],
)
def test_pandoc(text, expected):
    draft = draft_of(text, "a.qmd")
    assert expected in shown(draft)
    assert messages(draft) == []


@pytest.mark.parametrize("text", ["`r mean(x)`", "a {{< var version >}}"])
def test_a_value_that_cannot_be_had_is_reported(text):
    assert len(messages(draft_of(text, "a.qmd"))) == 1


def test_commonmark_keeps_its_hyphens_and_letters():
    assert shown(draft_of("a. one---two")) == "<p>a. one---two</p>\n"


def test_substitutions():
    assert shown(draft_of(MYST + "{{ who }} {{ other }}")) == "<p><em>Ada</em> {{ other }}</p>\n"
    assert "nested more than 16 deep" in messages(draft_of(MYST + "{{ loop }}"))[0]


def test_a_stray_space_does_not_make_a_formula_money():
    assert formulas(draft_of("If $x > 0 $ and $ p$, pay $5 $ or $ 6$.")) == ["x > 0", "p"]


def test_sub_figures_take_letters():
    parts = "![Ebb](a.svg){#fig-ebb}\n\n![Flood](b.svg){#fig-flood}"
    draft = draft_of(
        f'::: {{#fig-pair layout="[[3,1]]"}}\n{parts}\n\nTides\n:::\n\n![C](c.svg){{#fig-c}}', "a.qmd"
    )
    numbers = {label.name: label.number for label in draft.labels}
    assert numbers == {"fig-pair": "3.1", "fig-ebb": "3.1 (a)", "fig-flood": "3.1 (b)", "fig-c": "3.2"}
    assert "--share:0.7500" in draft.body and "--share:0.2500" in draft.body
