"""Blanks in a question's text: {blank}`word; synonym`, {blank}`= 2 * r`, and {choose}`*right; wrong`."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.kinds.value import computed_keys
from tiza.activities.model import fingerprint
from tiza.activities.proof import answer_html, refusal
from tiza.activities.question import Question, common, explained, unquote
from tiza.activities.typed import read_strictness, read_tolerance
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json
from tiza.handlers.keys import Rules, value_key
from tiza.markdown import Directive, Source
from tiza.model.draft import Fragment

ROLES = ("blank", "choose")
_ROLE = re.compile(r"\{(?:blank|choose)\}(`{1,3})(?!`).+?\1", re.DOTALL)
_FOUND = "blanks"
"""Where the page gathers them while a question's text is written."""
_GAP = "\0blank\0"
"""Stands in the question's text for each blank. An author cannot type NUL."""


@dataclass(frozen=True, slots=True)
class Blank:
    source: str
    place: Place
    chosen: bool

    @property
    def words(self) -> list[str]:
        r"""Divided at each `;` that is not written `\;`."""
        return [
            word.strip().replace(r"\;", ";") for word in re.split(r"(?<!\\);", self.source) if word.strip()
        ]

    @property
    def options(self) -> list[str]:
        return (
            sorted((word.removeprefix("*") for word in self.words), key=str.casefold) if self.chosen else []
        )


def blank(source: Source) -> Fragment:
    return _gap(source, chosen=False)


def choose(source: Source) -> Fragment:
    return _gap(source, chosen=True)


def _gap(source: Source, *, chosen: bool) -> Fragment:
    blanks = source.page.env.get(_FOUND)
    if blanks is None:
        source.page.draft.report.error(
            source.place, "a blank belongs in the text of a {question}; move it there"
        )
        return ""
    blanks.append(Blank(source.text, source.place, chosen))
    return _GAP


@dataclass(frozen=True, kw_only=True)
class BlanksQuestion(Question):
    """All its blanks must be right. Its `text` is empty, since its template draws the text around them."""

    kind: ClassVar[str] = "blanks"
    template: ClassVar[str] = "blanks"

    between: tuple[Fragment, ...]
    """The text before, between and after the blanks."""
    blanks: tuple[Blank, ...]
    rules: Rules

    @classmethod
    def recognises(cls, directive: Directive) -> bool:
        page, body = directive.page, directive.body
        blocks = page.outline(body.text, body.place) if _ROLE.search(body.text) else []
        spans = (span for block in blocks if block.type == "inline" for span in page.spans(block.content))
        return any(span.type == "role" and span.info in ROLES for span in spans)

    @classmethod
    def read(cls, directive: Directive) -> Question:
        stem, closing = unquote(directive.body)
        directive.page.env[_FOUND] = []
        fields = common(directive, stem, stem.replace(""))
        found = directive.page.env.pop(_FOUND)
        between = tuple(fields["text"].split(_GAP))
        if len(between) != len(found) + 1:
            message = "a blank cannot stand in a link, a footnote or an activity; move it into the plain text"
            directive.draft.report.error(directive.place, message)
        fields |= {
            "text": "",
            "explanation": explained(closing),
            "wording": fingerprint(_ROLE.sub("_", stem.text)),
        }
        rules = Rules(tolerance=read_tolerance(directive), strict=read_strictness(directive))
        return cls(**fields, between=between, blanks=tuple(found), rules=rules)

    def answer_source(self) -> str:
        return " ".join(each.source for each in self.blanks)

    def key(self, session: Session) -> Json | None:
        keys = []
        for each in self.blanks:
            try:
                key = self._blank_key(each, session)
            except ValueError as error:
                session.report.error(each.place, str(error))
                continue
            if key and (reason := refusal(key, session)):
                session.report.error(each.place, f"the answer {reason}")
            elif key:
                keys.append(key | {"html": answer_html(key, session, each.place)})
        return {"marker": "blanks", "blanks": keys} if len(keys) == len(self.between) - 1 else None

    def _blank_key(self, each: Blank, session: Session) -> Json | None:
        if each.chosen:
            right = [word[1:] for word in each.words if word.startswith("*")]
            if not right or len(right) == len(each.words):
                raise ValueError("list the choices with a * before the right one, as in {choose}`*up; down`")
            return value_key(right, Rules(strict=("case", "accents", "spacing"))) | {"options": each.options}
        if not each.source.startswith("="):
            return value_key(each.words, Rules(strict=self.rules.strict))
        found = computed_keys(each.source[1:], [], replace(self.rules, strict=()), session, each.place)
        return found[0] if found else None

    def to_moodle(self, bank: Bank, key: Json) -> None:
        gaps = [bank.cloze(each) for each in key["blanks"]]
        if all(gaps):
            bank.begin("cloze", "".join(map("".join, zip(self.between, [*gaps, ""], strict=True))))
        else:
            bank.leave_out("Moodle's gaps take only real numbers, and words with no ~")
