"""An author's code as plain data, and the names under which a reader's work on it is saved."""

import ast
import functools
import hashlib
from dataclasses import dataclass
from typing import ClassVar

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
        key = _code_key(self.code.text)
        return [
            Item(name=f"cell-{self.name}", kind=self.kind, wording=self.code.edition, key=key, scored=False)
        ]


@functools.lru_cache(maxsize=1 << 14)
def _code_key(code: str) -> str:
    """Translations share an edit if their code differs only in its comments."""
    return fingerprint(ast.dump(syntax_tree(code)))
