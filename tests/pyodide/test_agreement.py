import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiza.pyodide.agreement import disagreement


def printed(text):
    return {"emitted": [{"kind": "stdout", "text": text}]}


@pytest.mark.parametrize(
    ("built", "replayed"),
    [
        ("0.30000000000000004", "0.3"),
        ("[ 1.0e+00 -2.2e-16]", "[1. 0.]"),
        ("-0.000", "0.000"),
        ("2.9999999999999996", "3.0"),
        ("R² = 1.167", "R² = 1.168"),
        (r"3.6\times 10^{-15}", "0"),
        ("<f at 0x7f12ab34>", "<f at 0x9c01d8>"),
    ],
)
def test_noise_is_no_disagreement(built, replayed):
    assert disagreement(printed(built), printed(replayed)) is None


@pytest.mark.parametrize(
    ("built", "replayed"),
    [
        ("3190620100", "-1104347196"),
        ("10000000000001", "10000000000002"),
        ("0.1", "0.2"),
        ("1.167", "1.169"),
        ("1e-06", "2e-06"),
        ("1.5", "-1.5"),
        ("nan", "1.0"),
        ("True", "False"),
        ("[1 2]", "[1 2 3]"),
        ("a<b>1", "a<c>1"),
    ],
)
def test_a_different_result_is_one(built, replayed):
    assert disagreement(printed(built), printed(replayed))


def test_the_excerpt_is_of_what_a_reader_sees():
    frame = '<path d="M{0} 3"/><output>sum = {0}</output>'
    assert disagreement({"html": frame.format(10)}, {"html": frame.format(70)}) == ("sum = 10", "sum = 70")


def test_a_drawing_may_round_either_way_but_not_move():
    assert disagreement({"html": '<circle cx="1.2"/>'}, {"html": '<circle cx="1.3"/>'}) is None
    assert disagreement({"html": '<circle cx="1.2"/>'}, {"html": '<circle cx="9.2"/>'})


def test_missing_output_and_another_exception_disagree():
    assert disagreement(printed("1"), {"emitted": []}) == ("1", "")
    failures = [{"failure": {"message": text}} for text in ("KeyError: a", "KeyError: b", "OSError: a")]
    assert disagreement(failures[0], failures[1]) is None
    assert disagreement(failures[0], failures[2]) == ("KeyError", "OSError")


@given(st.floats(1e-6, 1e300), st.sampled_from(["{!r}", "{:.4g}", "{:.12e}"]))
def test_neighbouring_floats_agree_and_distant_ones_do_not(value, form):
    assert disagreement({"x": value}, {"x": math.nextafter(value, 0)}) is None
    assert disagreement(printed(form.format(value)), printed(form.format(value * 1.5)))
