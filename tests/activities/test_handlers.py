"""Cells, checks and drills, asked as a page asks them."""

import json
import sys
import types
from importlib.machinery import ModuleSpec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiza.handlers.dispatch import handle
from tiza.handlers.target import target
from tiza.kit.exercise import Answer, Mistake, Problem


def ask(**request):
    emitted = []
    reply = json.loads(handle(json.dumps({"language": "en", **request}), emitted.append))
    return reply | {"output": "".join(json.loads(part).get("text", "") for part in emitted)}


def cell(code):
    return ask(op="cell", code=code, number=1, reset=True)


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("print(1, end='')\n'a'", "1'a'\n"),
        ("1 + 1;", ""),
        ("", ""),
        (r"print('\x1b[31mred\x1b[0m\r50%')", "red\r50%\n"),  # The page writes over the line.
        ("display(1, 2)", "1\n2\n"),
        ("%matplotlib inline\n!pip install x\nif True:\n    %time y = 3\nlen?\ny", "3\n"),
        ("%%time\n4", "4\n"),
        ("%%bash\nls -l /", ""),
        ("(7\n% 4)", "3\n"),
        ("print('\\ud800')", "?\n"),
    ],
)
def test_what_a_cell_shows(code, output):
    assert cell(code) == {"output": output}


@pytest.mark.parametrize(
    ("code", "cause", "line"),
    [
        ("x = 1\nx +", "exception", 2),
        ("\nwhile True:\n  try: print('x' * 999)\n  except Exception: pass", "flood", 3),
        ("while True: print(end='x', flush=True)", "flood", 1),
        ("'x' * 10**7", "flood", 1),
        ("import sys\nsys.stdin.read()", "input", 2),
        ("raise SystemExit", "exit", 1),
        ("raise KeyboardInterrupt", "exception", 1),
        ("[0] * 10**30", "memory", 1),
        ("def f(): g()\ndef g(): f()\nf()", "recursion", None),
        ("raise ValueError('x' * 10**6)", "exception", 1),
    ],
)
def test_how_a_cell_ends(code, cause, line):
    reply = cell(code)
    assert reply["failure"]["cause"] == cause
    assert line in (None, reply["failure"]["line"])
    assert len(reply["output"]) <= 100_000
    assert len(reply["failure"]["traceback"]) < 3000


def test_a_chained_traceback_has_no_library_frames():
    shown = cell("import json\ntry: json.loads('{')\nexcept ValueError: 1 / 0")["failure"]["traceback"]
    assert shown.count('File "') == shown.count('File "<cell 1>"') == 2


@pytest.mark.parametrize(
    ("actual", "expected", "problem"),
    [
        ("0.1 + 0.2", "0.3", None),
        ("np.float32(0.3)", "0.3", None),
        ("Fraction(1, 3)", "1 / 3", None),
        ("np.array([1, 2])", "[1.0, 2.0]", None),
        ("[1, 2]", "np.array([1.0, 2.0])", None),
        ("(np.zeros(2), 1e-9)", "([0, 0], 0)", None),
        ("{'w': np.nan}", "{'w': np.nan}", None),
        ("10**7 + 1", "10**7", "value"),
        ("10**30 + 1", "10**30", "value"),
        ("np.nan", "1.0", "value"),
        ("'1'", "1", "value"),
        ("'ab'", "['a', 'b']", "shape"),
        ("1", "True", "value"),
        ("np.array(['a', 'a'])", "'a'", "value"),
        ("None", "0", "none"),
        ("np.ones((2, 1))", "np.ones(2)", "shape"),
        ("np.ones(2)", "1.0", "shape"),
        ("[1, [2]]", "np.ones(2)", "shape"),
        ("1.0", "[1.0]", "shape"),
        ("1 / 0", "1", "raised"),
    ],
)
def test_how_values_are_compared(actual, expected, problem):
    code = "import numpy as np\nfrom fractions import Fraction"
    [case] = ask(op="coding", code=code, checks=f"check({actual!r}, {expected})")["cases"]
    assert case.get("problem") == problem


def test_a_readers_habits_do_not_spoil_the_checks():
    code = "sum = 0\ndata = 'mine'\ndef total(xs):\n    xs.append(0)\n    return len(xs) - 1"
    checks = (
        "data = [1, 1]\nfor _ in range(2):\n    check('total(data)', sum(data))\nassert data == [], 'Say $x$'"
    )
    cases = ask(op="coding", code=code, checks=checks)["cases"]
    assert [case.get("problem") for case in cases] == [None, None, "assertion"]
    assert cases[2]["html"] == "Say <tiza-math>x</tiza-math>"


@given(st.floats(-1e20, 1e20), st.floats(0, 10))
def test_the_answer_that_is_shown_is_accepted(value, tolerance):
    found = target(value, tolerance)
    assert found["low"] <= float(found["shown"].replace("−", "-")) <= found["high"]


@pytest.mark.parametrize(
    ("value", "tolerance", "inside", "outside"),
    [
        (1.1, 0.2, 0.9, 0.8999),
        (2004, None, 2004, 2004.001),
        (1.9999999999, None, 2, 2.001),
        (7 / 6, None, 1.17, 1.16),
        (0, None, 0, 1e-9),
        (1e-10, None, 1.004e-10, 0),
    ],
)
def test_tolerances(value, tolerance, inside, outside):
    found = target(value, tolerance)
    assert [found["low"] <= typed <= found["high"] for typed in (inside, outside)] == [True, False]


def test_the_trials_tell_a_mistake_that_happens_to_be_the_answer(monkeypatch):
    def draw(seed):
        return Problem("a < b", [Answer("r", "r", seed, mistakes=[Mistake(-seed, "sign")])], "done")

    module = types.SimpleNamespace(draw=draw, __spec__=ModuleSpec("widgets.sign", None))
    monkeypatch.setitem(sys.modules, "widgets.sign", module)
    two = ask(op="drill", name="sign", seed=2, trials=2)
    assert two["statement"] == {"html": "<p>a &lt; b</p>"}
    assert two["fields"][0]["key"]["mistakes"][0]["key"]["value"] == -2
    assert [trial["mistakes"][0]["differs"] for trial in two["trials"]] == [False, True]


def test_matplotlib_figures_come_where_they_are_shown():
    code = (
        "import matplotlib.pyplot as plt\nplt.title('a < b')\nplt.show()\nprint('between')\nplt.plot([1, 2])"
    )
    emitted = []
    assert (
        handle(json.dumps({"op": "cell", "code": code, "number": 1, "language": "en"}), emitted.append)
        == "{}"
    )
    first, text, second = map(json.loads, emitted)
    assert first["html"].startswith('<img alt="a &lt; b"')
    assert text == {"kind": "stdout", "text": "between\n"}
    assert 'src="data:image/png;base64,iVBOR' in second["html"]
