"""Typed numbers and formulas mean the same to a question, in JavaScript, and to a widget, in Python."""

import json
import math
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tiza.kit.formulas import read_formula
from tiza.kit.numbers import read_number
from tiza.system import node

SCRIPT = """
import { createInterface } from "node:readline";
import { evaluate } from "./evaluate.js";
import { parse } from "./syntax.js";
import { toTex } from "./tex.js";
import { canonical } from "./tokens.js";
import { realValues } from "./values.js";
import { ifReadable } from "./verdict.js";

function formula(typed, given) {
  const point = Object.fromEntries(Object.entries(given).map(([name, value]) => [canonical(name), value]));
  const tree = parse(typed, Object.keys(point));
  const { value, complex } = evaluate(tree, point);
  return { tex: toTex(tree), value: complex ? null : value.re };
}
for await (const line of createInterface(process.stdin)) {
  const [typed, language, point] = JSON.parse(line);
  const read = ifReadable(() => (point ? formula(typed, point) : realValues(typed, language)));
  console.log(JSON.stringify(read ?? null));
}
"""


def cases():
    point = None
    for line in (Path(__file__).parent / "typed.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("variables "):
            point = {name: float(value) for name, value in (pair.split("=") for pair in line.split()[1:])}
        elif " => " in line and not line.startswith("#"):
            typed, _, value = line.rpartition(" => ")
            yield pytest.param(typed, point, None if value == "refused" else float(value), id=typed)


@pytest.fixture(scope="module")
def in_page():
    command, pipe = [node.executable(), "--input-type=module", "-e", SCRIPT], subprocess.PIPE
    folder = node.workspace() / "js/marking"
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, encoding="utf-8") as process:

        def read(typed, language="es", point=None):
            print(json.dumps([typed, language, point]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield read


def in_kit(typed, point=None):
    try:
        return read_formula(typed, list(point)) if point else read_number(typed)
    except ValueError:
        return None


@pytest.mark.parametrize(("typed", "point", "value"), list(cases()))
def test_both_read_the_file_of_cases(in_page, typed, point, value):
    page, kit = in_page(typed, point=point), in_kit(typed, point)
    if value is None:
        assert (page, kit) == (None, None)
    elif point:
        assert [page["value"], kit(**point)] == pytest.approx([value, value], rel=1e-12)
        assert page["tex"] == kit.tex
    else:
        assert [page[0], kit] == pytest.approx([value, value], rel=1e-12)


def test_what_can_mean_two_things(in_page):
    assert in_page("1.167", "es") == in_page("1,167", "en") == [1.167, 1167]
    assert in_page("1.167", "en") == [1.167]
    assert in_page("50 %") == [0.5, 50]


@given(st.floats(allow_nan=False, allow_infinity=False), st.sampled_from(".,"))
def test_any_float_comes_back(in_page, value, mark):
    assert float(in_page(repr(value).replace(".", mark).replace("-", "−"))[0]) == value


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=7).map("".join)


@settings(max_examples=500)
@given(texts("1", "25", "000", "0", ".", ",", "/", " ", "-", "e", "×10^", "½", "π", "%"))
def test_they_agree_on_any_number(in_page, typed):
    page, kit = in_page(typed), in_kit(typed)
    assert (page and page[0]) == (kit if kit is None else pytest.approx(kit, rel=1e-12))


@settings(max_examples=500)
@given(texts("x", "t", "2", "0,5", " ", "+", "-", "/", "^", "(", ")", "|", "sin", "ln", "e", "²", "√"))
def test_they_agree_on_any_formula(in_page, typed):
    point = {"x": 1.25, "t": -0.75}
    page, kit = in_page(typed, point=point), in_kit(typed, point)
    assert (page and page["tex"]) == (kit and kit.tex)
    if kit and page["value"] is not None and math.isfinite(kit(**point)):
        assert page["value"] == pytest.approx(kit(**point), rel=1e-9, abs=1e-12)
