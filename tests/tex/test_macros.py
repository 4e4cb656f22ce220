import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.markdown.drafts import draft_of
from tiza.tex.macros import defined_in, expanded, from_table


@pytest.mark.parametrize(
    ("tex", "definitions", "whole"),
    [
        (r"\norm{\w}\wide", (), r"\lVert \mathbf{w} \rVert\wide"),
        (r"\alpha\p x{\{y}", (), r"\alpha x+\{y"),
        (r"\e\x", (r"\let\e=\varepsilon",), r"\varepsilon\x"),
        (r"\a x", (r"\def\a#1{\a{#1#1}}",), r"\a x"),
        (r"\sq{a}", (r"\newcommand{\sq}[1]{#1^2} x",), "a^2"),
        (r"\n{x}\n[1]{y}", (r"\newcommand{\n}[2][2]{|#2|_{#1}}",), "|x|_{2}|y|_{1}"),
        (r"\v*{x}\v{y}", (r"\DeclarePairedDelimiter\v{[}{]}",), r"\left[ x\right] [ y] "),
        (r"\DeclareMathOperator*{\m}{m}\def\k#1{(#1)}\m\k b", (), r"\operatorname*{m}(b)"),
    ],
)
def test_macros_are_written_out(tex, definitions, whole):
    macros = {r"\norm": r"\lVert #1 \rVert", r"\w": r"\mathbf{w}", r"\p": "#1+#2"}
    assert expanded(tex, from_table(macros) | defined_in(" ".join(definitions))) == whole


@given(
    st.lists(st.sampled_from([r"\frac", "{", "}", " ", r"\\", r"\{", "1", "^", "#", r"\wide"])).map("".join)
)
def test_tex_without_macros_is_left_alone(tex):
    assert expanded(tex, from_table({r"\w": "x"})) == tex


def test_plain_titles_and_search_text_spell_macros_out():
    text = r"""# The size $\norm{\w}$

$\newcommand{\r}{y - X\w}$ Shrink $\norm{\r}^2$.
"""
    draft = draft_of(text, macros={r"\norm": r"\lVert#1\rVert", r"\w": r"\mathbf{w}"})
    assert draft.plain_title == "The size ‖w‖"
    assert draft.passages[-1].text.endswith("Shrink ‖y - Xw‖².")
