"""The marker's verdicts, on keys that the real command wrote into a page."""

import json
import random
from pathlib import Path

import pytest

from tests.support import read_page
from tiza.activities.marker import Marker
from tiza.handlers.keys import Rules, formula_key

RESULTS = {"+": "right", "-": "wrong", "?": None}
TABLE = (Path(__file__).parent / "verdicts.txt").read_text(encoding="utf-8")
BLOCKS = [block.splitlines() for block in TABLE.split("\n\n")[1:]]


@pytest.fixture(scope="module")
def marker():
    with Marker(None) as running:
        yield running


@pytest.fixture(scope="module")
def keys(make_site):
    lesson = "# Table\n\n:::{setup}\nimport cmath, math\nimport numpy as np\n:::\n"
    for number, lines in enumerate(BLOCKS):
        options = "\n".join(line for line in lines if line.startswith(":"))
        lesson += f"\n:::{{question}} q{number}\n{options}\nWhat is it?\n:::\n"
    page = read_page(make_site({"content/index.md": lesson}, "--strict") / "index.html")
    return [json.loads(script.string) for script in page.select("[data-key]")]


def test_the_table_is_long_and_half_near_misses():
    signs = [line[0] for lines in BLOCKS for line in lines]
    assert min(signs.count("+"), signs.count("-")) >= 120


@pytest.mark.parametrize("number", range(len(BLOCKS)), ids=[lines[0] for lines in BLOCKS])
def test_typed_answers_get_a_teachers_verdict(marker, keys, number):
    cases = [(line[0], *line[2:].partition("  # ")[::2]) for line in BLOCKS[number] if line[0] in RESULTS]
    verdicts = marker.mark_texts([(keys[number], typed) for _, typed, _ in cases], "en")
    found = {
        typed: (got.result, note and got.note) for (_, typed, note), got in zip(cases, verdicts, strict=True)
    }
    assert found == {typed: (RESULTS[sign], note) for sign, typed, note in cases}


LEAVES = ["x", "y", "x", "2", "3"]
SHAPES = ["({} + {})", "({} - {})", "({} * {})", "({} / (2 + {}^2))", "(sin({}) * {})", "(exp(cos({})) + {})"]
REWRITTEN = {
    SHAPES[0]: ["({1} + {0})", "({0} - (-{1}))", "((2{0} + 2{1})/2)"],
    SHAPES[1]: ["(-{1} + {0})", "(-({1} - {0}))"],
    SHAPES[2]: ["({1}{0})", "({0}({1} + 1) - {0})", "((({0} + {1})² - ({0} - {1})²)/4)"],
    SHAPES[3]: ["({0}({1}·{1} + 2)^-1)", "(0,5{0}/(1 + |{1}|^2/2))"],
    SHAPES[4]: ["({1} cos({0} - π/2))", "(2{1} sen({0}/2) cos({0}/2))"],
    SHAPES[5]: ["({1} + e^cos{0})", "(cosh(cos{0}) + sinh(cos{0}) + {1})"],
}


def formulas(chance, depth):
    """A random formula, and the same function as a student might rewrite it."""
    if depth == 0:
        leaf = chance.choice(LEAVES)
        return leaf, f"({leaf})"
    shape = chance.choice(SHAPES)
    keys, forms = zip(formulas(chance, depth - 1), formulas(chance, chance.randrange(depth)), strict=True)
    return shape.format(*keys), chance.choice(REWRITTEN[shape]).format(*forms)


def test_rewritten_formulas_pass_and_perturbed_ones_fail(marker):
    chance, cases = random.Random(14), []
    while len(cases) < 600:
        key, form = formulas(chance, chance.randint(1, 3))
        if len(form) < 170:
            key = formula_key(f"{key} + x*y/7", Rules())
            slip = chance.choice(
                ["1.001xy/7", "-xy/7", "x|y|/7", "xy/7 + 0.001", "(x+y)/7", "xy/7 + sin(x)/100"]
            )
            cases += [(key, f"yx/7 + {form}", "right"), (key, f"{form} + {slip}", "wrong")]
    verdicts = marker.mark_texts([case[:2] for case in cases], "en")
    faults = [
        (key["shown"], typed)
        for (key, typed, result), got in zip(cases, verdicts, strict=True)
        if got.result != result
    ]
    assert faults == []


def test_no_text_breaks_the_marker_or_its_preview(marker, keys):
    pieces = [*"0129xyeiπ+-*/^()[]|,.;!°√_ =<%\\{}²½∠€", "sin", "log", "km", "m/s", "9^9^9", "toString", "😀"]
    chance = random.Random(14)
    kinds = {key["marker"]: key for key in keys}.values()
    answers = [
        (key, "".join(chance.choices(pieces, k=chance.randint(1, 7)))) for key in kinds for _ in range(250)
    ]
    answers += [(key, text * 199) for key in kinds for text in ("(", "1,", "9^", "m ", "|", "√", "-", "1m")]
    verdicts = marker.mark_texts(answers, "en")
    assert all(verdict.result or verdict.note for verdict in verdicts)
    for (key, text), verdict in zip(answers, verdicts, strict=True):
        assert marker.tex(key, text, "en") or not verdict.result or key["marker"] != "formula"
