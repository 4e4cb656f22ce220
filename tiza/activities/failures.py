"""How the failure of an author's code is told to the author."""

from tiza.activities.model import Code
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json

_REASONS = {
    "flood": "it prints too much; keep to 5,000 lines and 100,000 characters",
    "input": "it calls input(), which a page cannot answer; put the value in a variable",
    "exit": "it calls exit(); remove the call",
}


def reason_of(failure: Json) -> str:
    return _REASONS.get(failure["cause"]) or str(failure["message"])


def line_of(code: Code, line: int) -> Place:
    return Place(code.place.path, code.place.line + line - 1)
