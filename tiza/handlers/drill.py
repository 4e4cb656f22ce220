"""Draws an exercise with fresh numbers."""

import base64
import cmath
import numbers
import re
from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from tiza.handlers.dispatch import Json
from tiza.handlers.keys import Rules, formula_key, mistake_key, value_key
from tiza.handlers.target import NOISE
from tiza.kit.exercise import Answer, Passage, Problem
from tiza.kit.figure import Figure
from tiza.kit.layout import output_html
from tiza.kit.loading import widget_module
from tiza.kit.part import Part, walk
from tiza.kit.text import escape, set_language, to_html, to_plain

_DRAWN_TWICE = 25
_COMPARED = 10
"""How many draws show whether a field's values are all tiny."""


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """The variant for `seed`. With `trials`, also the keys of that many draws, for the build to prove."""
    set_language(request["language"], request.get("phrases"))
    module = widget_module(request["name"])
    if not hasattr(module, "draw"):
        raise TypeError(f"{module.__name__} needs a function draw(seed) that returns a Problem")
    trials = []
    for seed in range(request.get("trials", 0)):
        problem = _problem(module.draw, seed)
        if seed < _DRAWN_TWICE and _variant(problem, seed) != _variant(_problem(module.draw, seed), seed):
            raise ValueError(f"draw({seed}) gave two different problems; take all chance from the seed")
        trials += [_trial(field, seed) for field in problem.answers]
    seed = request["seed"]
    variant = _variant(_problem(module.draw, seed), seed, portable=request.get("portable", False))
    if not request.get("solution", True):
        variant["solution"] = {"html": ""}
    return variant | {"trials": trials}


def _problem(draw: Callable[[int], object], seed: int) -> Problem:
    """A tiny answer is a rounding error of 0 if other draws give that field 0, or an everyday size."""
    problem = _drawn(draw, seed)
    if not any(_is_tiny(field.value) for field in problem.answers):
        return problem
    others = (field for other in range(_COMPARED) for field in _drawn(draw, other).answers)
    sized = (field for field in others if isinstance(field.value, numbers.Real))
    everyday = {field.name for field in sized if not 0 < abs(float(field.value)) < 1e-3}
    answers = [
        replace(field, value=0) if field.name in everyday and _is_tiny(field.value) else field
        for field in problem.answers
    ]
    return replace(problem, answers=answers)


def _is_tiny(value: object) -> bool:
    return isinstance(value, numbers.Real) and 0 < abs(float(value)) < NOISE


def _drawn(draw: Callable[[int], object], seed: int) -> Problem:
    problem = draw(seed)
    if not isinstance(problem, Problem):
        raise TypeError(f"draw({seed}) must return a Problem, not {type(problem).__name__}")
    if isinstance(problem.answers, Answer):
        raise TypeError(f"draw({seed}) must give its answers as a list, as in answers=[Answer(...)]")
    names = [field.name for field in problem.answers]
    if not names or len(set(names)) < len(names):
        raise ValueError(f"draw({seed}) must give one answer or more, each with a name of its own")
    return problem


def _variant(problem: Problem, seed: int, *, portable: bool = False) -> Json:
    return {
        "seed": seed,
        "numbers": _numbers(problem.statement),
        "statement": _prose(problem.statement, "{}", "p", portable),
        "fields": [_field(field, seed) for field in problem.answers],
        "solution": _prose(problem.solution, "<ol>{}</ol>", "li", portable),
    }


def _numbers(statement: Passage | Sequence[Passage]) -> str:
    """Those in its words. They tell one problem from another in any language, if `draw` is ever changed."""
    parts = [statement] if isinstance(statement, Passage) else statement
    words = " ".join(to_plain(part) for part in parts if not isinstance(part, Part))
    return " ".join(sorted(set(re.findall("[0-9]+", words))))


def _keys(field: Answer, seed: int) -> tuple[Json, list[Json]]:
    """Of the answer, and of each mistake."""
    rules = Rules(**{each.name: getattr(field, each.name) for each in fields(Rules)})
    what = f"the answer '{field.name}' of draw({seed})"
    if field.formula:
        right = formula_key(field.formula, rules, what)
    else:
        right = value_key(field.value, rules, what, surely_not_zero=bool(field.unit))
    what = f"a mistake in '{field.name}' of draw({seed})"
    return right, [mistake_key(right, mistake.value, rules, what) for mistake in field.mistakes]


def _field(field: Answer, seed: int) -> Json:
    right, wrong = _keys(field, seed)
    hints = [
        {"key": key, "html": to_html(each.hint)} for key, each in zip(wrong, field.mistakes, strict=True)
    ]
    return {"name": field.name, "html": to_html(field.label), "key": right | {"mistakes": hints}}


def _trial(field: Answer, seed: int) -> Json:
    right, wrong = _keys(field, seed)
    mistakes = [
        {"number": number, "key": key, "differs": _differ(field.value, mistake.value)}
        for number, (key, mistake) in enumerate(zip(wrong, field.mistakes, strict=True), 1)
    ]
    return {"seed": seed, "name": field.name, "key": right, "mistakes": mistakes}


def _differ(right: object, wrong: object) -> bool:
    """Whether they are two numbers that are apart by more than rounding."""
    if not isinstance(right, numbers.Complex) or not isinstance(wrong, numbers.Complex):
        return False
    return not cmath.isclose(complex(right), complex(wrong), abs_tol=0 if right else NOISE)


def _prose(passages: Passage | Sequence[Passage], around: str, tag: str, portable: bool) -> Json:
    """A plot is a block of its own; in a list it goes with the step before it."""
    parts = [passages] if isinstance(passages, Passage) else list(passages)

    def written(draw: Callable[[Part], str]) -> Json:
        blocks: list[str] = []
        for part in parts:
            if not isinstance(part, Part):
                blocks.append(f"<{tag}>{to_html(part)}</{tag}>")
            elif tag == "li":
                blocks[-1:] = [f"{(blocks or ['<li>'])[-1].removesuffix('</li>')}{draw(part)}</li>"]
            else:
                blocks.append(draw(part))
        return {"html": around.format("".join(blocks))}

    prose = written(lambda part: f'<div class="drill-figure">{output_html(part)}</div>')
    if portable and any(isinstance(part, Part) for part in parts):
        prose["portable"] = written(_pictures)
    return prose


def _pictures(part: Part) -> str:
    return "".join(
        f'<p><img alt="{escape(figure.described())}" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(figure.svg().encode()).decode()}"></p>'
        for figure in walk([part])
        if isinstance(figure, Figure)
    )
