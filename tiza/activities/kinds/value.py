"""`:answer:` is Python. Its value makes the question a number, a quantity, a word, a vector or a matrix."""

import ast
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import ClassVar

from tiza.activities.hosts import Session
from tiza.activities.typed import TypedQuestion
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json
from tiza.handlers.keys import Rules
from tiza.markdown import Directive


@dataclass(frozen=True, kw_only=True)
class ValueQuestion(TypedQuestion):
    kind: ClassVar[str] = "numeric"
    option: ClassVar[str] = "answer"

    @classmethod
    def recognises(cls, directive: Directive) -> bool:
        return "answer" in directive.options

    def keys(self, session: Session) -> tuple[Json, list[Json]] | None:
        mistakes = [mistake.source for mistake in self.mistakes]
        return computed_keys(self.answer, mistakes, self.rules, session, self.answer_place)


def computed_keys(
    answer: str, mistakes: Sequence[str], rules: Rules, session: Session, place: Place
) -> tuple[Json, list[Json]] | None:
    """Runs the expressions in the book's Python. Raises `ValueError` for one that is not fit to run."""
    request = {
        "op": "value",
        "answer": _expression(answer, "the answer"),
        "mistakes": [_expression(each, f"the mistake '{each}'") for each in mistakes],
        "rules": asdict(rules),
    }
    if not (reply := session.ask(request, place)):
        return None
    if "problem" in reply:
        raise ValueError(reply["problem"])
    if "doubt" in reply:
        session.report.warning(place, reply["doubt"])
    return reply["key"], reply["mistakes"]


def _expression(typed: str, what: str) -> str:
    source = typed.strip().replace("−", "-")
    try:
        tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError):
        examples = '7 / 6, 1 - 2j, "a word" or [1, 2]; a formula goes in :formula:, and a unit in :unit:'
        raise ValueError(f"{what} must be true, false or a Python expression such as {examples}") from None
    if any(isinstance(node, ast.BitXor) for node in ast.walk(tree)):
        raise ValueError(f"{what} is Python, where ^ is not a power; write 2**3 for 2^3")
    if isinstance(tree.body, ast.Tuple) and not source.startswith(("(", '"', "'")):
        raise ValueError(
            f"{what} is Python, so its decimals follow a point, as in 1.5, and a vector is [1, 5]"
        )
    return source
