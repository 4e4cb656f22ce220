"""What the `draw(seed)` function of an exercise with fresh numbers returns."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tiza.kit.part import Part
from tiza.kit.text import T

Passage = str | T | Part
"""A paragraph or a step, or a part of the kit such as a `Plot`."""


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students often reach, of the same kind as the right one, and what to tell them."""

    value: Any
    hint: str | T


@dataclass(frozen=True)
class Answer:
    """One field to fill in, as in `Answer("v", "Speed", 25, unit="m/s")`.

    With no `formula`, `value` is a number, a complex number, a word, a list of accepted words, a vector or
    a matrix. `tolerance` is absolute, or a text such as "2%"; by default none for a whole number, else 0.5%.
    The keywords mean what a question's options of the same names do.
    """

    name: str
    label: str | T
    value: Any = None
    tolerance: float | str | None = None
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    formula: str = ""
    unit: str = ""
    figures: int | None = None
    form: str = ""
    up_to: str = ""
    strict: Sequence[str] = ()
    domain: str = ""
    variables: Sequence[str] = ()
    without: Sequence[str] = ()


@dataclass(frozen=True)
class Problem:
    """`statement` is a text or its paragraphs; `solution` is a text or its steps. Either may hold plots."""

    statement: Passage | Sequence[Passage]
    answers: Sequence[Answer]
    solution: Passage | Sequence[Passage]
