"""Single choice, multiple choice, and true or false."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.model import fingerprint
from tiza.activities.question import QUOTE, Question, common, explained, unquote
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive, Source
from tiza.model.draft import Fragment

_BOX = re.compile(r"\[([ \xa0xX]?)\](?:[ \xa0\t]+|$)(?:\{#([\w-]+)\}[ \xa0\t]*)?", re.MULTILINE)
_LISTED_BOX = re.compile(rf"^ {{0,3}}(?:[-+*]|\d+[.)])[ \t]+{_BOX.pattern}", re.MULTILINE)
_TRUTH = {
    **dict.fromkeys(("true", "verdadero", "vrai", "verdadeiro", "vertader", "cert", "wahr", "vero"), "true"),
    **dict.fromkeys(("false", "falso", "faux", "fals", "falsch"), "false"),
}
_SHARES = (*range(1, 11), 20)
"""Moodle accepts 100% divided by these, and refuses a whole file that has another fraction."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    key: str
    text: Fragment
    """Empty in a true-or-false question, whose keys are `true` and `false`."""
    right: bool
    explanation: Fragment = ""


@dataclass(frozen=True, kw_only=True)
class SingleChoice(Question):
    """It reads all three kinds, since only the options tell them apart."""

    kind: ClassVar[str] = "single"
    template: ClassVar[str] = "choice"
    several: ClassVar[bool] = False
    interaction: ClassVar[str] = "choice"
    """Its type in SCORM."""

    options: tuple[Option, ...]

    @classmethod
    def recognises(cls, directive: Directive) -> bool:
        truth = directive.options.get("answer", "").lower() in _TRUTH
        return truth or bool(_LISTED_BOX.search(directive.body.text))

    @classmethod
    def read(cls, directive: Directive) -> Question:
        stem, items, closing = _parts(directive.body)
        fields, options = common(directive, stem, closing), tuple(map(_option, items))
        if truth := not items and _TRUTH.get(directive.option("answer").lower()):
            options = tuple(Option(key=key, text="", right=key == truth) for key in ("true", "false"))
            return TrueOrFalse(**fields, options=options)
        if problem := _problem(directive, fields["name"], options):
            directive.draft.report.error(directive.place, problem)
        if directive.flag("multiple") or sum(option.right for option in options) > 1:
            return MultipleChoice(**fields, options=options)
        truths = [_TRUTH.get(option.text.strip().rstrip(".").lower(), "") for option in options]
        if sorted(truths) != ["false", "true"]:
            return SingleChoice(**fields, options=options)
        named = (replace(option, key=key, text="") for option, key in zip(options, truths, strict=True))
        return TrueOrFalse(**fields, options=tuple(named))

    def pieces(self) -> Iterable[tuple[str, str]]:
        return ((option.key, "right" if option.right else "") for option in self.options)

    def key(self, session: Session) -> Json:
        return {
            "marker": "choice",
            "interaction": self.interaction,
            "options": [option.key for option in self.options],
            "right": [option.key for option in self.options if option.right],
            "codes": self.codes(),
        }

    def codes(self) -> list[str]:
        """SCORM names each option by one character."""
        return list("abcdefghijklmnopqrstuvwxyz0123456789"[: len(self.options)])

    def to_moodle(self, bank: Bank, key: Json) -> None:
        right = sum(option.right for option in self.options)
        if right not in _SHARES:
            bank.leave_out(f"Moodle cannot share a mark among {right} right options; use up to 10")
            return
        element = bank.begin("multichoice")
        bank.add(element, "single", str(not self.several).lower())
        bank.add(element, "shuffleanswers", "false")
        bank.add(element, "answernumbering", "abc")
        # Ticking every box earns nothing.
        penalty = max((n for n in _SHARES if n <= len(self.options) - right), default=1)
        for option in self.options:
            share = 100 / right if option.right else -100 / penalty if self.several else 0
            fraction = f"{share:.5f}".rstrip("0").removesuffix(".")
            bank.html(
                bank.html(element, "answer", option.text, fraction=fraction), "feedback", option.explanation
            )


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(SingleChoice):
    kind: ClassVar[str] = "multiple"
    several: ClassVar[bool] = True


@dataclass(frozen=True, kw_only=True)
class TrueOrFalse(SingleChoice):
    kind: ClassVar[str] = "true-false"
    interaction: ClassVar[str] = "true-false"

    def codes(self) -> list[str]:
        return [option.key[0] for option in self.options]

    def to_moodle(self, bank: Bank, key: Json) -> None:
        element = bank.begin("truefalse")
        for option in self.options:
            answer = bank.add(element, "answer", fraction="100" if option.right else "0")
            bank.add(answer, "text", option.key)
            bank.html(answer, "feedback", option.explanation)


def _parts(body: Source) -> tuple[Source, list[Source], Source]:
    """The question's text, its options and its explanation. The text may hold lists of its own."""
    _, items, after = body.items()
    first = next((index for index, item in enumerate(items) if _BOX.match(item.text)), None)
    if first is None:
        stem, closing = unquote(body)
        return stem, [], closing
    stem = body.lines(0, items[first].place.line - body.place.line)
    quoted = after.text.lstrip().startswith(">")
    return stem, items[first:], after.replace(QUOTE.sub("", after.text)) if quoted else after


def _option(item: Source) -> Option:
    box = _BOX.match(item.text)
    if not box:
        item.page.draft.report.error(item.place, "an option must start with [ ] or, if it is right, with [x]")
    text, explanation = unquote(item.replace(item.text[box.end() :]) if box else item)
    if not text.text.strip():
        item.page.draft.report.error(item.place, "this option has no text")
    return Option(
        key=(box and box[2]) or fingerprint(text.text),
        text=text.compact(),
        right=bool(box and box[1].strip()),
        explanation=explained(explanation, compact=True),
    )


def _problem(directive: Directive, name: str, options: tuple[Option, ...]) -> str:
    if directive.option("answer"):
        return "this question has both options and an :answer:; remove one of them"
    if not any(option.right for option in options):
        fix = "mark an option with '- [x]'" if options else "list options as '- [x] ...', or give an :answer:"
        return f"question '{name}' has no right answer; {fix}"
    if len(options) == 1:
        return f"question '{name}' has only one option; add a '- [ ] ...'"
    if len({option.key for option in options}) < len(options):
        return f"two options of question '{name}' have the same text or name"
    return ""
