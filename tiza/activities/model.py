"""Practice as plain data: what the author wrote, then what the build computed from it."""

import ast
import hashlib
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal

from tiza.activities.syntax_tree import syntax_tree
from tiza.diagnostics import Diagnostic, Place
from tiza.model.draft import Activity, Fragment
from tiza.model.items import Item


def fingerprint(text: str) -> str:
    """A short name for a text, which ignores how its lines are wrapped and indented.

    Readers' work is saved under it, so unlike `cache.digest` it must never change.
    """
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    key: str
    text: Fragment
    """Empty in a true-or-false question, whose keys are `true` and `false`."""
    right: bool
    explanation: Fragment = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    name: str
    place: Place
    type: Literal["single", "multiple", "true-false", "numeric"]
    text: Fragment
    summary: str
    """The start of `text` with no markup, to name the question on another page."""
    wording: str
    """The fingerprint of the source of `text`."""
    options: tuple[Option, ...] = ()
    explanation: Fragment = ""
    expression: str = ""
    """A numeric question's answer, as Python."""
    tolerance: float | None = None
    relative: bool = False

    @property
    def item(self) -> str:
        return f"question-{self.name}"

    def saved(self) -> Item:
        return Item(
            name=self.item,
            kind=self.type,
            summary=self.summary,
            wording=self.wording,
            key=self.expression and fingerprint(self.expression),
            options=tuple((option.key, "right" if option.right else "") for option in self.options),
            lasting=False,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Quiz(Activity):
    """Its outcome maps the name of each numeric question to a `NumberTarget`."""

    kind: ClassVar[str] = "quiz"
    needs_python: ClassVar[bool] = False
    title: Fragment = ""
    introduction: Fragment = ""
    questions: tuple[Question, ...]

    def items(self) -> list[str]:
        return [question.item for question in self.questions]

    def saved(self) -> list[Item]:
        return [question.saved() for question in self.questions]


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise(Activity):
    """An activity that is graded as a whole."""

    title: Fragment = ""
    summary: str = ""
    """`title` with no markup."""
    introduction: Fragment = ""

    def items(self) -> list[str]:
        return [f"{self.kind}-{self.name}"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Drill(Exercise):
    """An exercise with fresh numbers. Its outcome is the `Variant` of seed 0."""

    kind: ClassVar[str] = "drill"


@dataclass(frozen=True, slots=True, kw_only=True)
class Code:
    text: str
    html: str
    """`text`, highlighted."""
    place: Place
    """Its first line."""

    @property
    def edition(self) -> str:
        """Tells whether a reader's saved edit began from this very code."""
        return fingerprint(self.text)


@dataclass(frozen=True, slots=True, kw_only=True)
class Coding(Exercise):
    """A graded coding exercise. Its outcome is the number of its checks."""

    kind: ClassVar[str] = "coding"
    starter: Code
    checks: Code
    solution: Code
    hints: tuple[Fragment, ...] = ()

    def saved(self) -> list[Item]:
        return [Item(name=self.items()[0], kind=self.kind, summary=self.summary, wording=self.checks.edition)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell(Activity):
    """Its outcome is a `CellResult`."""

    kind: ClassVar[str] = "cell"
    code: Code
    number: int
    """Its position among the page's cells, from 1."""
    caption: Fragment = ""
    tags: frozenset[str] = frozenset()
    description: str = ""
    """The text alternative of its figures."""
    columns: int = 1
    lettered: bool = False
    """Whether its figures are (a), (b) and so on."""
    lenient: bool = False
    """It was written for Jupyter or Quarto, so its failure is a warning and not an error."""
    private: bool = False
    """The author has not asked for live cells, so what hidden code computes must not reach the browser."""
    stored: Fragment = ""
    """Its notebook's outputs, shown if it cannot be run."""
    stored_problems: tuple[Diagnostic, ...] = ()

    @property
    def hidden(self) -> bool:
        return not self.tags.isdisjoint({"remove-input", "remove-cell"})

    @property
    def muted(self) -> list[str]:
        """The kinds of output that its tags remove."""
        if not self.tags.isdisjoint({"remove-output", "remove-cell"}):
            return ["stdout", "stderr", "value", "figure", "html", "widget"]
        return [kind for kind in ("stdout", "stderr") if f"remove-{kind}" in self.tags]

    def saved(self) -> list[Item]:
        if self.hidden:
            return []
        # Translations share an edit if their code differs only in its comments.
        key = fingerprint(ast.dump(syntax_tree(self.code.text)))
        return [
            Item(name=f"cell-{self.name}", kind=self.kind, wording=self.code.edition, key=key, scored=False)
        ]


@dataclass(frozen=True, slots=True)
class NumberTarget:
    """A number to be typed: anything from `low` to `high` matches it."""

    value: float
    low: float
    high: float
    shown: str


@dataclass(frozen=True, slots=True)
class Trap:
    """A common mistake, and the HTML of its hint."""

    target: NumberTarget
    html: str


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    html: str
    """Its label."""
    target: NumberTarget
    mistakes: tuple[Trap, ...]


@dataclass(frozen=True, slots=True)
class Prose:
    html: str


@dataclass(frozen=True, slots=True)
class Variant:
    """One draw of a drill. Typeset formulas keep their source in `data-tex`."""

    seed: int
    statement: Prose
    fields: tuple[Field, ...]
    solution: Prose

    def marking(self) -> list[dict[str, Any]]:
        """The fields as JSON data, for the page."""
        return [asdict(field) for field in self.fields]
