"""Every public name of the kit has a docstring whose example runs."""

import doctest
import inspect

import numpy as np
import pytest

from tiza import kit
from tiza.handlers.widget import draw
from tiza.kit.layout import output_html

ALIASES = {"Marks", "Text", "View"}
"""Types, which cannot hold a docstring."""


@pytest.mark.parametrize("name", sorted(set(kit.__all__) - ALIASES))
def test_an_example_runs_and_draws(name):
    member = getattr(kit, name)
    examples = doctest.DocTestParser().get_examples(
        inspect.cleandoc(vars(member).get("__doc__") or member.__doc__)
    )
    assert any(name in example.source for example in examples)
    scope = {"np": np, **{public: getattr(kit, public) for public in kit.__all__}}
    for example in examples:
        try:
            expression = compile(example.source, name, "eval")
        except SyntaxError:
            exec(example.source, scope)
            continue
        value = eval(expression, scope)
        if example.want:
            assert repr(value) == example.want.strip()
        elif isinstance(value, kit.Part):
            assert "data-part" in output_html(value)
    for public, value in scope.items():
        if inspect.isclass(value) and issubclass(value, kit.Widget) and public not in kit.__all__:
            assert "view" not in vars(value) or draw(value, {"id": "example"})["html"]
