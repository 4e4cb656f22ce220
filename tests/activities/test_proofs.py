"""The build proves each key, and tells the author of a question that cannot work."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support import write_files
from tiza.handlers import drill
from tiza.handlers.dispatch import handle
from tiza.kit.exercise import Answer, Problem

DRILL = "from tiza.kit.exercise import *\n\ndef draw(seed):\n    return Problem(str(seed), [{}], '')\n"
CODING = (
    ":::{{coding}} c\n```{{starter}}\n```\n```{{checks}}\ncheck('f(2)', 4)\n```\n"
    "```{{solution-code}}\ndef f(x): return x * x\n```\n```{{wrong-solution}}\n{}\n```\n:::"
)


def asking(options, body="Text"):
    return f"::::{{question}} q\n{options}\n{body}\n::::"


FAULTS = {
    "near-mistake": (asking(":answer: 3.14", "A\n\n:::{mistake} 22/7\nB\n:::"), 5, "'3.143' is marked right"),
    "same-formula": (asking(":formula: 2*x", "A\n\n:::{mistake} x+x\nB\n:::"), 5, "'x+x' is marked right"),
    "unread-mistake": (asking(":formula: 2*x", "A\n\n:::{mistake} x+\nB\n:::"), 5, "formula is unfinished"),
    "unread-formula": (asking(":formula: 2*(x"), 2, "A bracket has no partner"),
    "own-form": (asking(":formula: (x+1)^2\n:form: expanded"), 2, "multiply it out"),
    "no-form": (asking(":formula: x\n:form: pretty"), 2, "can only be expanded or factored"),
    "no-domain": (asking(":formula: sqrt(-1 - x^2)"), 2, "a real value almost nowhere"),
    "bad-domain": (asking(":formula: x\n:domain: y > 0"), 2, "“y > 0” is not a domain"),
    "bad-unit": (asking(":answer: 1\n:unit: m^"), 2, "is not a known unit"),
    "word-unit": (asking(':answer: "a"\n:unit: m'), 2, "'unit' does not apply to the answer, a word"),
    "ragged": (asking(":answer: [[1, 2], [3]]"), 2, "equally long lists"),
    "unit-in-answer": (asking(":answer: 25 m/s"), 2, "a unit in :unit:"),
    "tiny-name": (":::{setup}\nr = .1 + .2 - .3\n:::\n" + asking(":answer: r"), 5, "a rounding error of 0"),
    "one-step": (asking(":order:", "A\n\n- b"), 1, "cannot be ordered"),
    "other-order": (asking(":order:\n:also: 1 3", "A\n\n- b\n- c"), 3, "'1 3' is not an order"),
    "no-partner": (asking(":match:", "A\n\n- a :: b\n- c :: d\n- e"), 7, "as 'left :: right'"),
    "no-model": (asking(":open:"), 1, "has no model answer"),
    "no-star": (asking("", "A {choose}`b; c`"), 3, "a * before the right one"),
    "stray-blank": ("A {blank}`b`", 1, "a blank belongs in the text of a {question}"),
    "first-draw": (":::{drill} first\n:::", 1, "mistake 1 of 'a' is marked right in 1 of 100 draws"),
    "every-draw": (":::{drill} always\n:::", 1, "is marked right in 100 of 100 draws"),
    "passing-wrong": (CODING.format("def f(x): return x + x"), 11, "this wrong solution passes every check"),
    "broken-wrong": (CODING.format("def g(x): return x"), 11, "so it proves nothing"),
}


def test_each_fault_is_reported_at_its_line(tiza, tmp_path):
    files = {f"content/{name}.md": text for name, (text, _, _) in FAULTS.items()}
    files["py/widgets/always.py"] = DRILL.format(
        "Answer('a', 'a', formula='x', mistakes=[Mistake('1x', '')])"
    )
    files["py/widgets/close.py"] = DRILL.format("Answer('a', 'a', seed, 1, [Mistake(60.1 + seed / 3, '')])")
    files["py/widgets/first.py"] = DRILL.format("Answer('a', 'a', seed, 1, [Mistake(0.5 - seed, '')])")
    files["content/close.md"] = ":::{drill} close\n:::"
    files["content/product.md"] = asking(":formula: mgh")
    result = tiza("build", cwd=write_files(tmp_path, files))
    assert result.returncode == 1
    lines = result.stderr.splitlines()
    for name, (_, line, message) in FAULTS.items():
        [said] = [said for said in lines if said.startswith(f"content/{name}.md:")]
        assert said.startswith(f"content/{name}.md:{line}: error: ")
        assert message in said
    assert "content/product.md:2: warning: 'mgh' is read as one variable; write m*g*h" in result.stderr
    assert "content/close.md:1: warning: mistake 1 of 'a' is marked right in 3 of 100 draws" in result.stderr


def test_a_drill_tells_a_rounding_error_from_a_tiny_answer(monkeypatch):
    def draw(seed):
        gap, energy = np.float64(0.1 + 0.2 - 0.3 + seed), 6.626e-34 * (1 + seed)
        return Problem(
            "", [Answer("gap", "", gap, abs(gap) / 100), Answer("energy", "", energy, unit="J")], ""
        )

    monkeypatch.setattr(drill, "widget_module", lambda _: SimpleNamespace(draw=draw))
    keys = [
        field["key"] for field in drill.answer({"name": "", "seed": 0, "language": "en"}, print)["fields"]
    ]
    assert [key["low"] <= 0 <= key["high"] for key in keys] == [True, False]


def cases(code, checks):
    request = {"op": "coding", "language": "en", "code": code, "checks": checks}
    return json.loads(handle(json.dumps(request), lambda _: None))["cases"]


@pytest.mark.parametrize(
    ("value", "checks", "problem"),
    [
        ("0", "check('x', 6.626e-34)", "value"),
        ("0", "h = 6.626e-34\ncheck('x', h * 5e14)", "value"),
        ("0", "check('x', 5e-7)", "value"),
        ("3.313e-19", "h = 6.626e-34\ncheck('x', h * 5e14)", None),
        ("0", "check('x', 0.1 + 0.2 - 0.3, tolerance=1e-15)", None),
        ("1e-16", "check('x', 0)", None),
        ("6.022141e23", "check('x', 6.02214076e23)", None),
    ],
)
def test_a_check_tells_a_tiny_value_from_zero(value, checks, problem):
    assert [case.get("problem") for case in cases(f"x = {value}", checks)] == [problem]


@pytest.mark.parametrize(
    ("code", "checks", "problem"),
    [
        ("def f(x): x + 1", "check('f(1)', 2, hint='H')", "none"),
        ("def f(x): x + 1", "check('f(1)[0] + 1', 2, hint='H')", "none"),
        ("def f(x): x + 1", "a, b = f(1)", "none"),
        ("def f(x): x + 1", "assert f(1) == 2, 'H'", "none"),
        ("def F(x): return 2", "check('f(1)', 2, hint='H')", "undefined"),
        ("def g(x): return 2", "assert f(1) == 2, 'H'", "undefined"),
        ("def f(x): return y", "check('f(1)', 2, hint='H')", "raised"),
        ("def f(x): x.append(1)", "v = []\nf(v)\ncheck('v', [2], hint='H')", "value"),
    ],
)
def test_a_slip_gets_its_own_message_and_not_the_hint(code, checks, problem):
    [case] = cases(code, checks)
    assert (case["problem"], "html" in case) == (problem, problem in ("raised", "value"))
