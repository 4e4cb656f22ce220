"""What every lesson has, in both editions; and the tasks in their figures."""

import re
import tomllib

import pytest

from tests.support import ROOT
from tiza.kit.loading import widget_class

CONTENT = ROOT / "content"
BOOK = tomllib.loads((CONTENT / "book.toml").read_text(encoding="utf-8"))
PAIRS = list(zip(BOOK["chapters"], BOOK["translations"]["en"]["chapters"], strict=True))
PARTS = (
    "summary use-case terms widget derivation exam solution task drill coding "
    "wrong-solution quiz code-cell literalinclude cards reading sources"
)


@pytest.mark.parametrize(("spanish", "english"), PAIRS)
def test_a_lesson_has_every_part_under_the_same_names_in_both_editions(spanish, english):
    texts = [(CONTENT / name).read_text(encoding="utf-8") for name in (spanish, f"en/{english}")]
    for text in texts:
        assert set(PARTS.split()) <= set(re.findall(r"(?m)^[:`]+\{([\w-]+)\}", text))
        assert re.search(r"(?m)^:(formula|order):", text)
    named = r"\{(?:widget|task|drill|coding|quiz|question)\} \S+|"
    named += r"\{#[\w-]+\}|:(?:name|formula|answer): .*|\\label\{.*?\}"
    assert re.findall(named, texts[0]) == re.findall(named, texts[1])


def doses(*values):
    return {f"x{pot}": value for pot, value in enumerate(values, 1)}


@pytest.mark.parametrize(
    ("name", "values", "right", "said"),
    [
        ("fit-by-hand", {"w": -0.7, "b": 8.7}, True, "normal equations"),
        ("fit-by-hand", {"w": -0.7, "b": 7}, False, "raise the line"),
        ("fit-by-hand", {"w": -0.7, "b": 10}, False, "lower the line"),
        ("fit-by-hand", {"w": 0, "b": 5.3}, False, "lower $w$"),
        ("fit-by-hand", {"w": -1.2, "b": 11.1}, False, "raise $w$"),
        ("tune-rate", {"rate": 0.12}, True, "just under the limit"),
        ("tune-rate", {"rate": 0.1}, False, "lengthen"),
        ("tune-rate", {"rate": 0.138}, False, "bouncing"),
        ("tune-rate", {"rate": 0.2}, False, "bouncing"),
        ("choose-penalty", {"ridge": 0.1}, True, "test RMSE"),
        ("choose-penalty", {"ridge": 0.001}, False, "overfits"),
        ("choose-penalty", {"ridge": 30}, False, "underfits"),
        ("set-threshold", {"threshold": 0.24}, True, "about 3 false alarms"),
        ("set-threshold", {"threshold": 0.3}, False, "5 slip through"),
        ("set-threshold", {"threshold": 0.1}, False, "29 false alarms"),
        ("choose-width", {"width": 0.6, "ridge": 0.1}, True, "noise"),
        ("choose-width", {"width": 0.05, "ridge": 0.01}, False, "widen"),
        ("choose-width", {"width": 5, "ridge": 0.01}, False, "too much"),
        ("design-experiment", doses(0, 0, 4, 6, 10, 10), True, "The ends"),
        ("design-experiment", doses(0, 2, 4, 6, 8, 10), False, "wobbles"),
        ("design-experiment", doses(5, 5, 5, 5, 5, 5), False, "wobbles"),
        ("design-experiment", doses(0, 0, 0, 10, 10, 10), False, "middle dose"),
        ("hide-outlier", {"point": (20, 13.9)}, True, "innocent"),
        ("hide-outlier", {"point": (18, 10.5)}, False, "hardly pulls"),
        ("hide-outlier", {"point": (19, 2)}, False, "gives it away"),
        ("hide-outlier", {"point": (4, 13)}, False, "little leverage"),
    ],
)
def test_a_task_says_what_is_wrong(monkeypatch, name, values, right, said):
    monkeypatch.chdir(CONTENT)
    verdict = widget_class(name)(**values).judge()
    assert verdict.right == right
    assert said in verdict.feedback.versions["en"]
