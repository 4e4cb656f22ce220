"""`{quiz}`, and a `{question}` that stands alone."""

from dataclasses import dataclass
from typing import ClassVar, Self

from tiza.activities.hosts import Session, Shelf
from tiza.activities.kinds.choice import SingleChoice
from tiza.activities.names import claim
from tiza.activities.practice import Practice
from tiza.activities.question import Question
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive
from tiza.markdown.directives.callouts import callout
from tiza.model.draft import Fragment
from tiza.model.items import Item
from tiza.registry import Registry


@dataclass(frozen=True, kw_only=True)
class Quiz(Practice):
    """Its outcome maps the name of each question to its key."""

    kind: ClassVar[str] = "quiz"
    needs_python: ClassVar[bool] = False
    questions: tuple[Question, ...]

    @classmethod
    def read(cls, directive: Directive, registry: Registry) -> Self | None:
        report = directive.draft.report
        title = directive.body.replace(directive.option("title")).inline()
        introduction = ""
        questions: list[Question] = []
        for part in directive.body.split("question"):
            if isinstance(part, Directive):
                questions.append((_kind_of(part, registry) or SingleChoice).read(part))
            else:
                if questions:
                    fix = "move it into a {question}"
                    report.warning(
                        part.place, f"text after a quiz's first question is shown at its top; {fix}"
                    )
                introduction += part.blocks()
        if not questions:
            report.error(directive.place, "this quiz has no questions; add a {question} block")
            return None
        return cls(
            place=directive.place,
            name=claim(directive, "quiz", directive.argument, questions[0].name),
            title=title,
            introduction=introduction,
            reveals=directive.page.visibility.shows_solutions,
            questions=tuple(questions),
        )

    def run(self, session: Session) -> dict[str, Json]:
        return {question.name: key for question in self.questions if (key := question.key(session))}

    def items(self) -> list[str]:
        return [question.item for question in self.questions if question.scored]

    def saved(self) -> list[Item]:
        return [question.saved() for question in self.questions]

    def to_moodle(self, shelf: Shelf, outcome: dict[str, Json]) -> None:
        shelf.category()
        for each in self.questions:
            bank = shelf.question(each.name, each.place, each.text, each.explanation, self.introduction)
            each.to_moodle(bank, outcome[each.name])


def lone_question(directive: Directive, registry: Registry) -> Fragment:
    """With nothing to choose or to type, it is the call-out of the same name."""
    if not (kind := _kind_of(directive, registry)):
        return callout(directive)
    question = kind.read(directive)
    return directive.draft.mark(
        Quiz(
            place=directive.place,
            name=claim(directive, "quiz", "", question.name),
            reveals=directive.page.visibility.shows_solutions,
            questions=(question,),
        )
    )


def _kind_of(directive: Directive, registry: Registry) -> type[Question] | None:
    """The kind that was registered last has the first say."""
    return next((kind for kind in reversed(registry.questions.values()) if kind.recognises(directive)), None)
