"""`:open:` lets the reader write freely, and then compare with a model answer. It is saved, not scored."""

from dataclasses import dataclass
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.question import Question, common, unquote
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive


@dataclass(frozen=True, kw_only=True)
class OpenQuestion(Question):
    """Its `explanation` is the model answer."""

    kind: ClassVar[str] = "open"
    template: ClassVar[str] = "open"
    scored: ClassVar[bool] = False

    @classmethod
    def recognises(cls, directive: Directive) -> bool:
        """On a call-out that folds, `:open:` means that it starts unfolded."""
        folds = {"dropdown", "toggle"}.intersection(directive.options.get("class", "").split())
        return "open" in directive.options and not folds

    @classmethod
    def read(cls, directive: Directive) -> Question:
        directive.option("open")
        stem, model = unquote(directive.body)
        if not model.text.strip():
            message = "this question has no model answer; end it with one, as a quotation that starts with >"
            directive.draft.report.error(directive.place, message)
        return cls(**common(directive, stem, model))

    def key(self, session: Session) -> Json:
        return {"marker": "open"}

    def to_moodle(self, bank: Bank, key: Json) -> None:
        element = bank.begin("essay")
        bank.add(element, "responseformat", "editor")
        bank.add(element, "responserequired", "1")
        bank.add(element, "responsefieldlines", "10")
        bank.html(element, "graderinfo", self.explanation)
