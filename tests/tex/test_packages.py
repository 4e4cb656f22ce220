"""What LaTeX's packages and Europe's commas mean, rewritten for KaTeX."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.markdown.drafts import draft_of, formulas, messages
from tiza.tex.decimal_comma import with_tight_commas
from tiza.tex.units import number, without_siunitx


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (r"\SI{9.8}{\metre\per\second\squared}", r"9.8\,[m]\,[s]^{-2}"),
        (r"\qty{1,5e-3}{\kilo\ohm}", r"1{,}5\times 10^{-3}\,[k\Omega]"),
        (r"\unit{kg.m/s^2}", r"[kg]\,[m]/[s]^{2}"),
        (r"\si{\per\square\cm}", "[cm]^{-2}"),
        (r"\si{\per\s\tothe{-1}}", "[s]^{1}"),
        (r"\si[per-mode=symbol]{\J\per\mol\per\K}", r"[J]/([mol]\,[K])"),
        (r"\SI{5 +- 0.1}{\percent}", r"(5 \pm  0.1)\,[\%]"),
        (r"\num{1234567.12345}", r"1\,234\,567.123\,45"),
        (r"\num{e5}", "10^{5}"),
        (r"\ang{30;;15}", r"30^{\circ}15''"),
        (r"\qtyrange{1}{5}{\m}", r"1\,[m]\,\text{–}\,5\,[m]"),
        (r"\si{\furlong}", r"[\furlong]"),
    ],
)
def test_siunitx(typed, plain):
    assert without_siunitx(typed) == "{" + re.sub(r"\[(.*?)\]", r"\\mathrm{\1}", plain) + "}"


@given(st.decimals(allow_nan=False, allow_infinity=False, min_value=0, max_value=10**12, places=7))
def test_a_number_keeps_its_digits(value):
    assert number(f"{value:f}").replace(r"\,", "") == f"{value:f}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\braket{a}{b}$", r"\left\langle a\middle|b\right\rangle"),
        (r"$\braket{A}$", r"\braket{A}"),
        (r"$\require{physics}$ $\braket{a}$", r"\left\langle a\middle|a\right\rangle"),
        (r"$\div{E} = 0$", r"\divergence{E} = 0"),
        (r"$6 \div x$", r"6 \div x"),
        (r"$\qty{x+1}{y}$", r"\qty{x+1}{y}"),
        (r"$\def\unit#1{\hat#1}$ $\unit{x}$", r"\unit{x}"),
        (r"Add \ce{H2O}.", r"\ce{H2O}"),
        ("```{math}\n:label: e\n    x = 1\n```", "x = 1"),
    ],
)
def test_a_command_keeps_its_meaning(text, expected):
    assert formulas(draft_of(text))[-1] == expected


@pytest.mark.parametrize(
    "tex", ["R^2=0,87", "P(Z<1,96)", r"\frac{1,5}{2}", "(1-0,87)", "[0,5; 1,5]", "1.234,5", "f(0,05)"]
)
def test_a_decimal_comma_has_no_gap(tex):
    assert with_tight_commas(tex, "es") == tex.replace(",", "{,}")


@pytest.mark.parametrize(
    "tex", ["(0,1)", "[0,1)", "a_{1,2}", "x=1,2,3", r"n=1,2,\dots", r"\{1,2\}", "N(0,1)", "(-1,1)", "x_1,2x"]
)
def test_a_pair_or_list_is_left_alone(tex):
    assert with_tight_commas(tex, "es") == tex


def test_english_commas_group_thousands():
    assert with_tight_commas("1,000,000 + x = 3,4", "en") == "1{,}000{,}000 + x = 3,4"


def test_subequations_share_a_number():
    draft = draft_of(r"""\begin{subequations}\label{all}
\begin{align} u &= 1 \label{u} \\ v &= 2 \label{v} \end{align}

and, after some words,
\begin{equation} z \label{z} \end{equation}
\end{subequations}

$$ w \label{w} $$

$$\begin{subequations}
\begin{equation} p \label{p} \end{equation}$$
""")
    numbers = {label.name: label.number for label in draft.labels}
    assert numbers == {"all": "3.1", "u": "3.1a", "v": "3.1b", "z": "3.1c", "w": "3.2", "p": "3.3a"}
    assert messages(draft) == [r"lesson.md:10: warning: this group is never closed; add \end{subequations}"]
