"""`:formula:` asks for a function of its free names."""

import re
from dataclasses import dataclass
from typing import ClassVar

from tiza.activities.hosts import Session
from tiza.activities.typed import TypedQuestion
from tiza.handlers.dispatch import Json
from tiza.handlers.keys import formula_key, mistake_key

_LONG_NAME = re.compile(r"(?<!_\{)\\mathit\{(\w+)\}")
"""How the marker writes a variable of several letters."""
_VOWEL = re.compile("[aeiou]", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class FormulaQuestion(TypedQuestion):
    kind: ClassVar[str] = "formula"

    def keys(self, session: Session) -> tuple[Json, list[Json]]:
        key = formula_key(self.answer, self.rules)
        if not self.rules.variables:
            self._doubt_names(session.marker.tex(key, self.answer, session.language), session)
        return key, [mistake_key(key, each.source, self.rules, "a mistake") for each in self.mistakes]

    def _doubt_names(self, tex: str, session: Session) -> None:
        """`mgh` is one name, although its author very likely meant three."""
        for name in dict.fromkeys(_LONG_NAME.findall(tex)):
            if len(name) == 2 or not _VOWEL.search(name):
                fix = f"write {'*'.join(name)} if it is a product, or else list it in :variables:"
                session.report.warning(self.answer_place, f"'{name}' is read as one variable; {fix}")
