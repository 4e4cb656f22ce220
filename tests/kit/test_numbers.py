import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiza.kit import T, literal, number, read_number, tex
from tiza.kit.text import escape, set_language, to_html, to_plain

finite = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,167", 1.167),
        ("1.167", 1.167),
        ("7/6", 7 / 6),
        (" 7 / 6 ", 7 / 6),
        ("−0.5", -0.5),
        ("- ,5", -0.5),
        ("5E-1", 0.5),
        ("+2.", 2),
        ("1\u00a0200,5", 1200.5),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1.234.567", 1234567),
        ("3'5", 3.5),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["", "-", "1 2", "1/0", "1//3", "nan", "inf", "1e999", "1_0", "1,2,3", "9" * 99]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a"):
        read_number(text)


@given(finite, st.sampled_from(".,"))
def test_every_float_reads_back_with_either_decimal_mark(value, mark):
    assert read_number(repr(value).replace(".", mark)) == value


@given(st.floats(-1e300, 1e300))
def test_a_shown_number_has_four_right_digits(value):
    plain = number(value).replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    assert float(plain) == pytest.approx(value, rel=5.1e-4, abs=1e-320)


def test_edge_values_are_shown_plainly():
    values = [-1e-9, 3.1e9, math.nan, -math.inf]
    assert [number(value, 2) for value in values] == ["0.00", "3.10×10⁹", "—", "−∞"]
    assert (
        tex(np.array([[1, -2e-7], [0.5, 3]]))
        == r"\begin{bmatrix}1 & {-2\times 10^{-7}} \\ 0.5 & 3\end{bmatrix}"
    )


def test_text_has_mathematics_and_a_little_markdown():
    assert to_html("**si $a<b$**, *no* `<i>` cuesta $5 o $6") == (
        "<strong>si <tiza-math>a&lt;b</tiza-math></strong>, <em>no</em> <code>&lt;i&gt;</code> cuesta $5 o $6"
    )
    assert to_plain(r"**peso** $w_1 = \lambda x^2$") == "peso w₁ = λ x²"


@given(st.text(st.sampled_from('ab $*`\\<>&"')))
def test_the_readers_text_stays_text(text):
    assert to_html(literal(text)) == escape(text)


@pytest.mark.parametrize(
    ("language", "shown"), [("es", "hola"), ("es-MX", "hola"), ("fr", "hello"), ("en", "hello")]
)
def test_text_follows_the_page_language(language, shown):
    set_language(language)
    assert f"{T(es='hola', en='hello')}" == shown
