"""What every kind of question has in common. docs/extensions.md tells how to add one."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, TypedDict, TypeVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.model import fingerprint
from tiza.activities.names import required
from tiza.activities.summary import summarise
from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive, Source
from tiza.model.draft import Fragment
from tiza.model.items import Item

QUOTE = re.compile(r"^ {0,3}> ?", re.MULTILINE)
_NAME = re.compile(r"\{#([\w-]+)\}[ \xa0\t]*")

Keyed = TypeVar("Keyed", bound="Piece")


@dataclass(frozen=True, kw_only=True)
class Question:
    """A kind is a subclass, given to `registry.add_question`."""

    kind: ClassVar[str]
    """Its name. A saved answer is shown only to a question of the kind that it was given to."""
    template: ClassVar[str]
    """The name of its file in `templates/questions/`."""
    scored: ClassVar[bool] = True

    name: str
    place: Place
    text: Fragment
    summary: str
    """The start of `text` with no markup, to name the question on another page."""
    wording: str
    """The fingerprint of the source of `text`."""
    explanation: Fragment = ""

    @classmethod
    def recognises(cls, directive: Directive) -> bool:
        """Whether a `{question}` is of this kind: by default, if it has the option `:KIND:`."""
        return cls.kind in directive.options

    @classmethod
    def read(cls, directive: Directive) -> "Question":
        raise NotImplementedError

    def key(self, session: Session) -> Json | None:
        """What the page marks by, with `marker` naming a file of `js/questions/`. None after an error."""
        raise NotImplementedError

    def to_moodle(self, bank: Bank, key: Json) -> None:
        bank.leave_out(f"Moodle has no {self.kind} questions")

    def answer_source(self) -> str:
        """The source of an answer that is typed. When it changes with the text, so has the question."""
        return ""

    def pieces(self) -> Iterable[tuple[str, str]]:
        """The key of all that can be chosen, and what the right answer says of it."""
        return ()

    def for_page(self, key: Json) -> Json:
        """The key without the typeset answer, which only templates use."""
        return {name: value for name, value in key.items() if name != "html"}

    @property
    def item(self) -> str:
        return f"question-{self.name}"

    def saved(self) -> Item:
        return Item(
            name=self.item,
            kind=self.kind,
            summary=self.summary,
            wording=self.wording,
            key=self.answer_source() and fingerprint(self.answer_source()),
            options=tuple(self.pieces()),
            scored=self.scored,
            lasting=False,
        )


class Common(TypedDict):
    name: str
    place: Place
    text: Fragment
    summary: str
    wording: str
    explanation: Fragment


def common(directive: Directive, stem: Source, closing: Source) -> Common:
    """The fields of any `Question`, from the source of its text and of its explanation."""
    text, name = stem.blocks(), required(directive, "question", fingerprint(stem.text))
    directive.draft.anchors.add(f"question-{name}")
    if not text.strip():
        directive.draft.report.error(directive.place, "this question has no text; write it above the options")
    return Common(
        name=name,
        place=directive.place,
        text=text,
        summary=summarise(stem),
        wording=fingerprint(stem.text),
        explanation=explained(closing),
    )


def explained(source: Source, *, compact: bool = False) -> Fragment:
    """An explanation or a model answer; "" where the author holds solutions back."""
    if not source.page.visibility.shows_solutions:
        return ""
    return source.compact() if compact else source.blocks()


def unquote(source: Source) -> tuple[Source, Source]:
    """A text without its closing quotation, and that quotation's own text."""
    blocks = [
        token for token in source.page.outline(source.text, source.place) if token.level == 0 and token.map
    ]
    if len(blocks) < 2 or blocks[-1].type != "blockquote_open" or not blocks[-1].map:
        return source, source.replace("")
    quotation = source.lines(blocks[-1].map[0])
    return source.lines(0, blocks[-1].map[0]), quotation.replace(QUOTE.sub("", quotation.text))


def last_list(body: Source) -> tuple[Source, list[Source], Source]:
    """A question's text, the items of the list that ends it, and its explanation."""
    rest, closing = unquote(body)
    tokens = rest.page.outline(rest.text, rest.place)
    blocks = [token for token in tokens if token.level == 0 and token.map]
    if not blocks or not blocks[-1].type.endswith("list_open") or not blocks[-1].map:
        return rest, [], closing
    return rest.lines(0, blocks[-1].map[0]), rest.lines(blocks[-1].map[0]).items()[1], closing


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Something that the reader picks or moves."""

    key: str
    """What it is saved under: its `{#name}`, or the fingerprint of its source."""
    text: Fragment
    summary: str
    """`text` with no markup."""


def read_piece(source: Source) -> Piece:
    named = _NAME.match(source.text)
    source = source.replace(source.text[named.end() :]) if named else source
    if not source.text.strip():
        source.page.draft.report.error(source.place, "this item has no text")
    key = named[1] if named else fingerprint(source.text)
    return Piece(key=key, text=source.compact(), summary=summarise(source))


def shuffled(pieces: Iterable[Keyed], turn: int = 0) -> list[Keyed]:
    """In an order that gives nothing away, and is the same in every build."""
    return sorted(pieces, key=lambda piece: hashlib.sha256(f"{turn} {piece.key}".encode()).digest())
