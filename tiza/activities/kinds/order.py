"""`:order:` asks for the steps of a list, or the lines of a listing, in their written order."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.model import fingerprint
from tiza.activities.question import Piece, Question, common, last_list, read_piece, shuffled, unquote
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive, Source, highlight

_SPARE_STEP = re.compile(r"\[[ \xa0]?\][ \xa0\t]+")
_SPARE_LINE = re.compile(r"\s*(?:#|//|%|--)\s*distractor\s*$")
_MAX_STEPS = 36
"""SCORM names each by one letter or digit."""


@dataclass(frozen=True, kw_only=True)
class Step(Piece):
    spare: bool = False
    """A distractor, which belongs nowhere."""
    indent: int = 0
    twin: str = ""
    """The key of the first step that reads the same, with which it may change places."""


@dataclass(frozen=True, kw_only=True)
class OrderQuestion(Question):
    kind: ClassVar[str] = "order"
    template: ClassVar[str] = "order"

    steps: tuple[Step, ...]
    """As written."""
    orders: tuple[tuple[Step, ...], ...]
    """Those that are accepted, the written one first."""
    code: bool

    @classmethod
    def read(cls, directive: Directive) -> Question:
        directive.option("order")
        stem, items, closing = last_list(directive.body)
        listing = None if items else _last_listing(unquote(directive.body)[0])
        fields = common(directive, listing[0] if listing else stem, closing)
        steps = _told_apart(_lines(*listing[1:]) if listing else map(_step, items))
        right = tuple(step for step in steps if not step.spare)
        orders = (right, *_other_orders(directive, right))
        if len({step.twin for step in right}) < 2 or len(steps) > _MAX_STEPS:
            fix = f"end it with a list or a listing of 2 to {_MAX_STEPS} different steps, in the right order"
            directive.draft.report.error(
                directive.place, f"question '{fields['name']}' cannot be ordered; {fix}"
            )
        return cls(**fields, steps=steps, orders=orders, code=bool(listing))

    @property
    def dealt(self) -> list[Step]:
        """The steps as the reader finds them: never already in a right order."""
        accepted = [[step.twin for step in order] for order in self.orders]
        deals = (shuffled(self.steps, turn) for turn in range(100))
        fair = (deal for deal in deals if [step.twin for step in deal if not step.spare] not in accepted)
        return next(fair, shuffled(self.steps))

    @property
    def depth(self) -> int:
        return max((step.indent for step in self.orders[0]), default=0)

    def pieces(self) -> Iterable[tuple[str, str]]:
        places = {step.key: f"{position} {step.indent}" for position, step in enumerate(self.orders[0])}
        return ((step.key, places.get(step.key, "")) for step in self.steps)

    def key(self, session: Session) -> Json:
        return {
            "marker": "order",
            "twins": [[step.key, step.twin] for step in self.dealt],
            "orders": [[[step.key, step.indent] for step in order] for order in self.orders],
        }

    def to_moodle(self, bank: Bank, key: Json) -> None:
        plain = not any(step.spare or step.twin != step.key for step in self.steps)
        if not plain or self.depth or len(self.orders) > 1:
            bank.leave_out(
                "Moodle's ordering questions have one right order, no distractors and no indentation"
            )
            return
        element = bank.begin("ordering")
        settings = {
            "layouttype": "VERTICAL",
            "selecttype": "ALL",
            "selectcount": str(len(self.steps)),
            "gradingtype": "ALL_OR_NOTHING",
            "showgrading": "SHOW",
            "numberingstyle": "none",
            "shownumcorrect": "0",
        }
        for name, value in settings.items():
            bank.add(element, name, value)
        for position, step in enumerate(self.steps, 1):
            bank.html(element, "answer", step.text, fraction=str(position))


def _step(item: Source) -> Step:
    spare = _SPARE_STEP.match(item.text)
    piece = read_piece(item.replace(item.text[spare.end() :]) if spare else item)
    return Step(**vars(piece), spare=bool(spare))


def _last_listing(source: Source) -> tuple[Source, str, str] | None:
    """The text before the listing that ends `source`, then that listing's code and language."""
    tokens = source.page.outline(source.text, source.place)
    if not tokens or tokens[-1].type != "fence" or not tokens[-1].map:
        return None
    return source.lines(0, tokens[-1].map[0]), tokens[-1].content, tokens[-1].info.strip().partition(" ")[0]


def _lines(code: str, language: str) -> Iterable[Step]:
    lines = [line.expandtabs(4) for line in code.split("\n") if line.strip()]
    margins = [len(line) - len(line.lstrip()) for line in lines]
    levels = sorted(
        {margin for margin, line in zip(margins, lines, strict=True) if not _SPARE_LINE.search(line)}
    )
    for margin, line in zip(margins, lines, strict=True):
        text, spare = _SPARE_LINE.subn("", line.strip())
        html = f"<code>{highlight(text, language).strip()}</code>"
        indent = 0 if spare else levels.index(margin)
        yield Step(key=fingerprint(text), text=html, summary=text, spare=bool(spare), indent=indent)


def _told_apart(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Each with a key of its own, although two may read the same."""
    seen: Counter[str] = Counter()
    named = []
    for step in steps:
        seen[step.key] += 1
        key = f"{step.key}-{seen[step.key]}" if seen[step.key] > 1 else step.key
        named.append(replace(step, key=key, twin=step.key))
    return tuple(named)


def _other_orders(directive: Directive, right: tuple[Step, ...]) -> Iterable[tuple[Step, ...]]:
    """`:also: 2 1 3; 1 3 2` lists them by the steps' written positions."""
    every = [str(position) for position in range(1, len(right) + 1)]
    for order in filter(str.strip, directive.option("also").split(";")):
        positions = re.findall(r"[^\s,]+", order)
        if sorted(positions) == sorted(every):
            yield tuple(right[int(position) - 1] for position in positions)
        else:
            message = f"'{order.strip()}' is not an order; write each number from 1 to {len(right)} once"
            directive.draft.report.error(directive.option_place("also"), message)
