"""Turns a typed formula into a NumPy function, without running it as code.

It reads what formula questions read (theme/js/marking/syntax.js), and one file of cases tests both.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tiza.kit import formula_terms as terms
from tiza.kit.formula_terms import Term
from tiza.kit.formula_tokens import Token, UnreadableFormula, tokenise

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

__all__ = ["TypedFormula", "UnreadableFormula", "read_formula"]

_MAX_DEPTH = 30
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_INVERSES = {name: f"arc{name}" for name in ("sin", "cos", "tan")}
_INVERSES |= {name: f"ar{name}" for name in ("sinh", "cosh", "tanh")}
_LEAVES = {"number": terms.number, "variable": terms.variable, "constant": terms.constant}
_END = Token("sign", "")


class TypedFormula:
    """What `read_formula` gives. `tex` shows how it was read, and `variables` are those that it uses."""

    def __init__(self, term: Term, names: tuple[str, ...], used: frozenset[str]) -> None:
        self._term, self._names = term, names
        self.tex, self.variables = term.tex, used

    def __call__(self, *values: ArrayLike, **named: ArrayLike) -> NDArray[np.float64]:
        """Its values, in the shape to which the arguments broadcast; NaN where it has none."""
        given = dict(zip(self._names[: len(values)], values, strict=True)) | named
        if missing := sorted(self.variables - given.keys()):
            raise TypeError(f"this formula needs a value for {' and '.join(missing)}")
        arrays = {name: np.asarray(value, dtype=float) for name, value in given.items()}
        shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
        with np.errstate(all="ignore"):
            result = np.broadcast_to(self._term.compute(arrays), shape)
        return np.where(np.isfinite(result), result, np.nan)


def read_formula(text: str, variables: Sequence[str] = ("x",)) -> TypedFormula:
    """The function that someone typed.

    Raises `UnreadableFormula`, a `ValueError` whose text tells the reader what is wrong.

    >>> read_formula("2x cos(x²)")(np.linspace(0, 1))
    """
    names = tuple(variables)
    tokens = tokenise(text, names)
    parser = _Parser(tokens)
    term = parser.sum()
    if parser.next is not _END:
        raise parser.fault()
    return TypedFormula(term, names, frozenset(token.text for token in tokens if token.type == "variable"))


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at, self._depth = [*tokens, _END], 0, 0
        self._in_bars = False
        """Between two bars, the next bar closes them rather than opening others."""

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def fault(self) -> UnreadableFormula:
        if self.next is _END:
            return UnreadableFormula("unfinished")
        if self.next.text in ")]}":
            return UnreadableFormula("brackets")
        return UnreadableFormula("unexpected", text=self.next.text)

    def sum(self) -> Term:
        term = self._product()
        while True:
            if self._take("+"):
                term = terms.add(term, self._product())
            elif self._take("-"):
                term = terms.subtract(term, self._product())
            else:
                return term

    def _take(self, sign: str) -> bool:
        found = self.next.text == sign
        self._at += found
        return found

    def _product(self) -> Term:
        term = self._signed(self._power)
        while True:
            if self._take("*"):
                term = terms.multiply(term, self._signed(self._power))
            elif self._take("/"):
                term = terms.divide(term, self._signed(self._power))
            elif self._factor_follows():
                term = terms.multiply(term, self._power())
            else:
                return term

    def _factor_follows(self) -> bool:
        """With no sign before it. A number does not: `x2` may be meant as x²."""
        kind, text = self.next
        if kind == "number":
            return self._tokens[self._at - 1].text in ")!"
        return kind != "sign" or (text in _CLOSING | _ROOTS and not (text == "|" and self._in_bars))

    def _signed(self, operand: Callable[[], Term]) -> Term:
        if self._take("-"):
            return terms.negate(operand())
        self._take("+")
        return operand()

    def _deeper(self, read: Callable[[], Term]) -> Term:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise UnreadableFormula("too-long")
        term = read()
        self._depth -= 1
        return term

    def _power(self) -> Term:
        term = self._group()
        if self._take("!"):
            term = terms.call("factorial", term)
        if self._take("°"):
            term = terms.degrees(term)
        return terms.power(term, self._deeper(lambda: self._signed(self._power))) if self._take("^") else term

    def _group(self) -> Term:
        return self._deeper(self._primary)

    def _primary(self) -> Term:
        kind, text = self.next
        if kind == "sign" and text not in _CLOSING | _ROOTS:
            raise self.fault()
        self._at += 1
        if kind == "function":
            return self._application(text)
        if kind != "sign":
            return _LEAVES[kind](text)
        if text in _ROOTS:
            return terms.call(_ROOTS[text], self._signed(self._power))
        outer, self._in_bars = self._in_bars, text == "|"
        inner = self.sum()
        self._in_bars = outer
        if not self._take(_CLOSING[text]):
            raise UnreadableFormula("brackets") if self.next is _END else self.fault()
        return terms.call("abs", inner) if text == "|" else inner

    def _application(self, name: str) -> Term:
        r"""`sin(x)`, `sin 2x`, `sin^2 x`, `sin^-1 x`, `log_2 x`, and TeX's `\frac{a}{b}`."""
        if name == "frac":
            return terms.divide(self._group(), self._group())
        base = self._group() if name == "ln" and self._take("_") else None
        exponent = self._signed(self._group) if self._take("^") else None
        argument = self._argument()
        if exponent and exponent.tex == "-1" and name in _INVERSES:
            return terms.call(_INVERSES[name], argument)
        applied = terms.logarithm(base, argument) if base else terms.call(name, argument)
        return terms.power(applied, exponent) if exponent else applied

    def _argument(self) -> Term:
        """Without brackets it runs over variables and π, so `sin 2πt cos t` has two functions."""
        if self.next.text in _CLOSING:
            return self._group()
        term = self._signed(self._power)
        while self.next.type == "variable" or self.next.text == "π":
            term = terms.multiply(term, self._power())
        return term
