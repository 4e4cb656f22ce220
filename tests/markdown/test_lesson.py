"""What a draft knows about its page: title, outline, passages for search, macros and previews."""

import pytest

from tests.markdown.drafts import draft_of, messages, shown
from tiza.markdown import Directive
from tiza.model.draft import Formula, Passage
from tiza.tex.readable import readable


@pytest.mark.parametrize(
    ("text", "title", "body"),
    [
        ("# Estimar $\\beta_0$\n\nText.", "Estimar β₀", "<p>Text.</p>\n"),
        ("---\ntitle: 'A: *b*'\nunknown: [1]\n---\nText.", "A: b", "<p>Text.</p>\n"),
        ("\ufeff\n---\r\ntitle: No\r\n...\r\n# no\r\nText.", "No", "<p>Text.</p>\n"),
        ('+++\ntitle = "Hugo"\n+++\nText.', "Hugo", "<p>Text.</p>\n"),
        ("Licence.\n\nLate\n====\n", "Late", "<p>Licence.</p>\n"),
        ("---\nNot settings\n---\n", "", '<hr>\n<h2 id="not-settings">Not settings</h2>\n'),
    ],
)
def test_title(text, title, body):
    draft = draft_of(text)
    assert (draft.plain_title, shown(draft), messages(draft)) == (title, body, [])


def test_front_matter_is_read_as_typed():
    draft = draft_of("---\nid: 010\ndescription: On $\\alpha$ & *more*\nmath:\n  '\\n': '|#1|'\n---\n$x$")
    assert (draft.identifier, draft.description) == ("010", "On α & more")
    assert draft.slots[0].definitions == ("\\newcommand{\\n}[1]{|#1|}",)


def test_outline_has_no_boxed_headings_and_no_links():
    draft = draft_of("# T\n### [A](https://example.org) $x$\n#### B\n:::{note} N\n## Boxed\n:::\n## C")
    outline = [(h.level, h.anchor, shown(draft, h.title)) for h in draft.headings]
    assert outline == [(2, "a-x", "A ⟦x⟧"), (3, "b", "B"), (2, "c", "C")]


def test_passages_read_as_the_page_does():
    text = "# T\nIntro\nhere.\n## La *recta*\nLa regresión estima $\\beta_1$.\n"
    text += "\n- `a`\n- <b>b &amp; c</b>\n\n<p>d</p>"
    assert draft_of(text).passages == [
        Passage("", "", "Intro here."),
        Passage("la-recta", "La recta", "La regresión estima β₁. a b & c d"),
    ]


@pytest.mark.parametrize(
    ("tex", "symbols", "spelled"),
    [
        (r"\hat{y}_i^2", "ŷᵢ²", "hat y_i^2"),
        (r"\mathbf{X}^\top \mathbf{w}", "Xᵀ w", "X^top w"),
        (r"\frac{a+1}{n}\sum_{i=1}^n \left\{ x \right\}", "(a+1)/n ∑ᵢ₌₁ⁿ { x }", "(a+1)/n sum_i=1^n { x }"),
        (r"\lambda_{\text{max}} \le \log\Sigma", "λ_max ≤ logΣ", "lambda_max le log Sigma"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "1 2; 3 4", "1 2; 3 4"),
    ],
)
def test_readable(tex, symbols, spelled):
    assert (readable(tex), readable(tex, spelled=True)) == (symbols, spelled)


def test_macros_hold_for_the_rest_of_the_page():
    draft = draft_of("$a$\n\n\\newcommand{\\b}{\\mathrm{b}}\n\n$\\def\\c{1} \\c$ $\\b$")
    first, second = "\\newcommand{\\b}{\\mathrm{b}}", "\\def\\c{1}"
    assert [s.definitions for s in draft.slots if isinstance(s, Formula)] == [
        (),
        (),
        (first,),
        (first, second),
    ]
    assert "<span hidden>⟦\\newcommand" in shown(draft)


def test_a_preview_repeats_no_id_and_no_widget():
    draft = draft_of(":::{theorem}\n:label: t\n$$ a \\label{e} $$\n```{widget} w\n```\n:::", number="")
    equation, theorem = draft.labels
    assert (shown(draft, equation.preview), equation.number, theorem.number) == ("⟦⟦a⟧⟧", "1", "1")
    preview = shown(draft, theorem.preview)
    assert "⟦⟦a⟧⟧" in preview and " id=" not in preview and "WidgetUse" not in preview


def test_glossary_entries_know_their_lines():
    draft = draft_of(":::{glossary}\nbias\n: First.\n\n*weight*\n: Second\n  $w$.\n:::")
    found = [(d.key, d.anchor, shown(draft, d.meaning), d.place.line) for d in draft.definitions]
    assert found == [("bias", "term-bias", "First.", 2), ("weight", "term-weight", "Second\n⟦w⟧.", 5)]
    assert draft.slots[0].place.line == 7


def test_titles_follow_the_language():
    assert "En simple" in draft_of(":::{summary}\n:::", language="es-MX").body


def test_a_handler_gets_children_items_and_places():
    def quiz(directive):
        intro, question = directive.body.split("question")
        assert isinstance(question, Directive)
        stem, choices, _ = question.body.items()
        lines = [piece.place.line for piece in (intro, question, stem, *choices)]
        return f"{directive.argument} {directive.option('size')} {lines} {[c.text for c in choices]}"

    text = "::::{quiz} q\n---\nsize: '2'\n---\nIntro\n"
    text += ":::{question}\n:odd:\nWhy?\n- [x] a\n  more\n- b\n:::\n::::"
    draft = draft_of(text, directives={"quiz": quiz})
    assert draft.body == "q 2 [5, 6, 8, 9, 11] ['[x] a\\nmore', 'b']"
    assert messages(draft) == ["lesson.md:7: warning: {question} has no option 'odd'; it is ignored"]
