"""A function that the reader types."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from tiza.kit.control import Control, Event, Stateful, When
from tiza.kit.fields import invalid_attributes, problem_html
from tiza.kit.formulas import TypedFormula, read_formula
from tiza.kit.text import Phrase, Text, escape, math_html

MAX_TYPED = 200

_read = functools.lru_cache(maxsize=64)(read_formula)


class Function(Control[TypedFormula]):
    """A formula in `variables`, typed as in a formula question. Its value is a function of NumPy arrays.

    The text is parsed, and never run as code. While it cannot be read, the last one that could stands.

    >>> class Grapher(Widget):
    ...     f = Function("2x cos(x²)", label="$f(x)$")
    ...
    ...     def view(self):
    ...         return Plot(Curve(self.f), x=(-3, 3))
    """

    css = "control-number control-function"

    def __init__(
        self, text: str, *, variables: str | Sequence[str] = "x", label: Text = "", when: When = None
    ) -> None:
        super().__init__(label, when)
        if not isinstance(text, str):
            raise TypeError('a Function starts with text that a reader might type, as in Function("sin x")')
        self.variables = tuple(
            variables.replace(",", " ").split() if isinstance(variables, str) else variables
        )
        self.initial = self.parse(text)
        """The text, and the last text that could be read."""

    def _problem(self, text: str) -> str:
        try:
            _read(text, self.variables)
        except ValueError as error:
            return str(error)
        return ""

    def read(self, widget: Stateful, state: list[str]) -> TypedFormula:
        return _read(state[1], self.variables)

    def write(self, widget: Stateful, value: Any) -> list[str]:
        if not isinstance(value, str):
            raise TypeError(f'assign text to {self.name}, as in self.{self.name} = "sin x"')
        return self.parse(value)

    def parse(self, text: str) -> list[str]:
        if problem := self._problem(text):
            names = ", ".join(self.variables)
            raise ValueError(f"{text!r} cannot be read as a formula in {names} (see variables=): {problem}")
        return [text, text]

    def check(self, state: Any) -> list[str]:
        text, last = (str(each)[:MAX_TYPED] for each in state)
        return [text, self.parse(last)[1] if self._problem(text) else text]

    def accept(self, widget: Stateful, state: list[str], event: Event) -> list[str]:
        return self.check([event["value"], state[1]])

    def reachable(self, state: list[str]) -> list[str]:
        return self.check(state)

    def described(self, widget: Stateful) -> str:
        return str(widget._store.state[self.name][1])

    def html(self, widget: Stateful, state: list[str], element_id: str) -> str:
        problem = self._problem(state[0])
        said = problem and Phrase("kit.function-problem", problem=problem)
        return (
            f'{self.label_html(element_id)}<input type="text" maxlength="{MAX_TYPED}" autocapitalize="off" '
            f'spellcheck="false" {self.input_attributes(element_id)} value="{escape(state[0])}"'
            f"{invalid_attributes(problem, element_id)}>"
            f'<p class="control-formula">{math_html(self.read(widget, state).tex)}</p>'
            + problem_html(said, element_id)
        )
