"""An extension: the directive `{remember}`, and questions whose answer is a set of numbers."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from tiza.activities.typed import TypedQuestion


def setup(registry):
    registry.add_directive("remember", remember)
    registry.add_question(SetQuestion)
    registry.add_theme(Path(__file__).parent / "theme")


def remember(directive):
    heading = f"<p><b>{directive.page.t('algebra.remember')}</b> {directive.title()}</p>"
    return f'<div class="remember">{heading}{directive.body.blocks()}</div>'


@dataclass(frozen=True, kw_only=True)
class SetQuestion(TypedQuestion):
    """`:set: -1, 0, 1`. It is marked by theme/js/questions/set.js."""

    kind: ClassVar[str] = "set"

    def keys(self, session):
        return set_key(self.answer), [set_key(mistake.source) for mistake in self.mistakes]


def set_key(members):
    return {"marker": "set", "shown": members, "example": "a, b, …"}
