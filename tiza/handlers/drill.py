"""Draws an exercise with fresh numbers."""

from collections.abc import Callable, Sequence

from tiza.handlers.dispatch import Json
from tiza.handlers.target import target
from tiza.kit.exercise import Answer, Problem
from tiza.kit.loading import widget_module
from tiza.kit.text import T, set_language, to_html


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """The variant for `seed`. With `trials`, that many seeds are first drawn twice, to find faults."""
    set_language(request["language"], request.get("phrases"))
    module = widget_module(request["name"])
    if not hasattr(module, "draw"):
        raise TypeError(f"{module.__name__} needs a function draw(seed) that returns a Problem")
    for seed in range(request.get("trials", 0)):
        if _variant(module.draw, seed) != _variant(module.draw, seed):
            raise ValueError(f"draw({seed}) gave two different problems; take all chance from the seed")
    return _variant(module.draw, request["seed"])


def _variant(draw: Callable[[int], object], seed: int) -> Json:
    problem = draw(seed)
    if not isinstance(problem, Problem):
        raise TypeError(f"draw({seed}) must return a Problem, not {type(problem).__name__}")
    if isinstance(problem.answers, Answer):
        raise TypeError(f"draw({seed}) must give its answers as a list, as in answers=[Answer(...)]")
    names = [field.name for field in problem.answers]
    if not names or len(set(names)) < len(names):
        raise ValueError(f"draw({seed}) must give one answer or more, each with a name of its own")
    return {
        "seed": seed,
        "statement": {"html": _each("p", problem.statement)},
        "fields": [_field(field, seed) for field in problem.answers],
        "solution": {"html": f"<ol>{_each('li', problem.solution)}</ol>"},
    }


def _field(field: Answer, seed: int) -> Json:
    right = target(field.value, field.tolerance, f"the answer '{field.name}' of draw({seed})")
    what = f"a mistake in '{field.name}' of draw({seed})"
    mistakes = [
        {"target": target(mistake.value, field.tolerance, what), "html": to_html(mistake.hint)}
        for mistake in field.mistakes
        if not right["low"] <= mistake.value <= right["high"]
    ]
    return {"name": field.name, "html": to_html(field.label), "target": right, "mistakes": mistakes}


def _each(tag: str, texts: str | T | Sequence[str | T]) -> str:
    parts = [texts] if isinstance(texts, str | T) else texts
    return "".join(f"<{tag}>{to_html(part)}</{tag}>" for part in parts)
