"""The page's reader of typed numbers, run under Node."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import ROOT
from tiza.kit.numbers import read_number
from tiza.system import node

SCRIPT = f"""
import {{ createInterface }} from "node:readline";
import {{ readings }} from {json.dumps((ROOT / "theme/js/marking/numbers.js").as_uri())};
for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(readings(...JSON.parse(line))));
"""


@pytest.fixture(scope="module")
def readings():
    command = [node.executable(), "--input-type=module", "-e", SCRIPT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def read(typed, language="es"):
            print(json.dumps([typed, language]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield read


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (1.167, ["1,167", "1'167", "1´167", " 1, 167 ", "+1,167", "= 1,167", "１，１６７", "1,167\u200b"]),
        (7 / 6, ["7/6", "7 / 6", "(7/6)", "−7/−6", "-7/(-6)", "7÷6", "1 1/6", "1⅙", "3,5/3"]),
        (
            -0.5,
            ["−0.5", "–0,5", "- 0.5", "-.5", "-5e-1", "-5E−1", "-5·10^-1", "-5×10⁻¹", "-5*10**(-1)", "-½"],
        ),
        (1234.5, ["1 234,5", "1\u202f234.5", "1.234,5", "1,234.5", "1'234.5"]),
        (1234567, ["1.234.567", "1,234,567", "1 234 567", "1234567."]),
        (100, ["10²", "10^2", "1e+2"]),
        (0.125, ["0.125", "0,125", "0,125 0"]),
    ],
)
def test_spellings(readings, value, spellings):
    assert {typed: readings(typed) for typed in spellings} == {t: [pytest.approx(value)] for t in spellings}


def test_what_can_mean_two_things(readings):
    assert readings("1.167", "es") == readings("1,167", "en") == [1.167, 1167]
    assert readings("1.167", "en") == [1.167]
    assert readings("50 %") == [0.5, 50]


def test_what_is_no_number(readings):
    typed = [
        "",
        " ",
        "-",
        ".",
        "e5",
        "1 2",
        "1,2,3",
        "1..2",
        "1/0",
        "1/2/3",
        "2²",
        "0x10",
        "1e999",
        "Infinity",
    ]
    typed += ["--1", "1+1", "3 m", "%", "9" * 101, "1,5e", "12,34.5"]
    assert [text for text in typed if readings(text)] == []


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"))
def test_any_float_comes_back(readings, value, mark):
    assert float(readings(repr(value).replace(".", mark).replace("-", "−"))[0]) == value


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(["1", "25", "000", "0", ".", ",", "/", " ", "-", "e"]), max_size=6).map("".join)
)
def test_it_reads_whatever_a_widget_reads(readings, typed):
    try:
        value = read_number(typed)
    except ValueError:
        return
    assert value in [float(reading) for reading in readings(typed)]
