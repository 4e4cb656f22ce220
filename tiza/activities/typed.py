"""What the kinds of question whose answer is one typed text have in common."""

import math
import re
from dataclasses import dataclass
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.proof import accepts, answer_html, refusal
from tiza.activities.question import Question, common, unquote
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json
from tiza.handlers.keys import Rules
from tiza.markdown import Directive
from tiza.model.draft import Fragment

_MAX_FIGURES = 15


@dataclass(frozen=True, slots=True)
class NamedMistake:
    source: str
    hint: Fragment
    place: Place


@dataclass(frozen=True, kw_only=True)
class TypedQuestion(Question):
    """A subclass gives `keys`. This class reads the options and `{mistake}` blocks, and proves the key."""

    template: ClassVar[str] = "typed"
    option: ClassVar[str] = ""
    """The option that holds the answer, if it is not `:KIND:`."""

    answer: str
    answer_place: Place
    rules: Rules
    mistakes: tuple[NamedMistake, ...]

    def keys(self, session: Session) -> tuple[Json, list[Json]] | None:
        """The key of the answer, and that of each mistake. It may raise `ValueError` to the author."""
        raise NotImplementedError

    @classmethod
    def read(cls, directive: Directive) -> Question:
        option, body = cls.option or cls.kind, directive.body
        mistakes, lines = [], body.text.split("\n")
        parts = body.split("mistake")
        ends = [*(part.place.line for part in parts[1:]), body.place.line + len(lines)]
        for part, end in zip(parts, ends, strict=False):
            if isinstance(part, Directive):
                mistakes.append(NamedMistake(part.argument, part.body.compact(), part.place))
                start, stop = part.place.line - body.place.line, end - body.place.line
                lines[start:stop] = [""] * (stop - start)
        if not directive.option(option):
            directive.draft.report.error(directive.place, f"write the answer after :{option}:")
        return cls(
            **common(directive, *unquote(body.replace("\n".join(lines)))),
            answer=directive.option(option),
            answer_place=directive.option_place(option),
            rules=_rules(directive),
            mistakes=tuple(mistakes),
        )

    def answer_source(self) -> str:
        return f"{self.answer} {self.rules.unit}"

    def key(self, session: Session) -> Json | None:
        try:
            found = self.keys(session) if self.answer else None
        except ValueError as error:
            session.report.error(self.answer_place, str(error))
            return None
        if not found:
            return None
        key, wrong = found
        if reason := refusal(key, session):
            session.report.error(self.answer_place, f"the answer {reason}")
            return None
        accepted = accepts([(key, each) for each in wrong], session)
        for mistake, each, passes in zip(self.mistakes, wrong, accepted, strict=True):
            if reason := refusal(each, session):
                session.report.error(mistake.place, f"the mistake {reason}")
            elif passes:
                fix = "narrow the tolerance, or choose numbers that tell the two apart"
                session.report.error(mistake.place, f"the mistake '{each['shown']}' is marked right; {fix}")
        hints = [{"key": each, "html": ""} for each in wrong]
        return key | {"mistakes": hints, "html": answer_html(key, session, self.answer_place)}

    def to_moodle(self, bank: Bank, key: Json) -> None:
        pairs = zip(key["mistakes"], self.mistakes, strict=True)
        bank.typed(key | {"mistakes": [each | {"html": mistake.hint} for each, mistake in pairs]})


def _rules(directive: Directive) -> Rules:
    def words(name: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\s,]+", directive.option(name)))

    figures = directive.option("figures")
    if figures and figures not in map(str, range(1, _MAX_FIGURES + 1)):
        message = f"'{figures}' is not a number of significant figures; write one from 1 to {_MAX_FIGURES}"
        directive.draft.report.error(directive.option_place("figures"), message)
        figures = ""
    return Rules(
        tolerance=read_tolerance(directive),
        unit=directive.option("unit"),
        figures=int(figures) if figures else None,
        form=directive.option("form"),
        up_to=directive.option("up-to").removeprefix("a "),
        strict=read_strictness(directive),
        domain=directive.option("domain"),
        variables=words("variables"),
        without=words("without"),
    )


def read_strictness(directive: Directive) -> tuple[str, ...]:
    """`:strict:` alone forgives nothing."""
    named = tuple(re.findall(r"[^\s,]+", directive.option("strict")))
    return named or (("case", "accents", "spacing") if "strict" in directive.options else ())


def read_tolerance(directive: Directive) -> float | str | None:
    typed = directive.option("tolerance")
    if not typed:
        return None
    try:
        tolerance = float(typed.removeprefix("±").removesuffix("%").replace(",", "."))
    except ValueError:
        tolerance = math.nan
    if not 0 <= tolerance < math.inf:
        message = f"'{typed}' is not a tolerance; write 0.01 or 2%"
        directive.draft.report.error(directive.option_place("tolerance"), message)
        return None
    return f"{tolerance}%" if typed.endswith("%") else tolerance
