"""`:match:` asks for the partner of each item in a list of `left :: right`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from tiza.activities.hosts import Bank, Session
from tiza.activities.question import Piece, Question, common, last_list, read_piece, shuffled
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive

_BETWEEN = re.compile(r"(?:^|\s)::(?:\s|$)")
_MAX_PARTNERS = 26
"""Each is known by a letter."""


@dataclass(frozen=True, kw_only=True)
class MatchQuestion(Question):
    kind: ClassVar[str] = "match"
    template: ClassVar[str] = "match"

    pairs: tuple[tuple[Piece, Piece], ...]
    partners: tuple[Piece, ...]
    """Each right side once, distractors included, as the reader finds them."""

    @classmethod
    def read(cls, directive: Directive) -> Question:
        directive.option("match")
        report = directive.draft.report
        stem, items, closing = last_list(directive.body)
        fields, pairs = common(directive, stem, closing), []
        partners: dict[str, Piece] = {}
        for item in items:
            left, *right = _BETWEEN.split(item.text, maxsplit=1)
            if not right:
                report.error(
                    item.place, "write this item as 'left :: right', or as ':: right' for a distractor"
                )
                continue
            asked = read_piece(item.replace(left)) if left.strip() else None
            partner = read_piece(item.replace(right[0].strip()))
            partner = partners.setdefault(partner.key, replace(partner, key=f"is-{partner.key}"))
            if asked:
                pairs.append((asked, partner))
        if len({left.key for left, _ in pairs}) < len(pairs):
            report.error(
                directive.place, f"two items of question '{fields['name']}' have the same text or name"
            )
        elif len(pairs) < 2 or not 2 <= len(partners) <= _MAX_PARTNERS:
            fix = f"end it with a list of 2 to {_MAX_PARTNERS} items, each as '- left :: right'"
            report.error(directive.place, f"question '{fields['name']}' cannot be matched; {fix}")
        written = list(partners.values())
        deals = (shuffled(written, turn) for turn in range(100))
        dealt = next((deal for deal in deals if deal[: len(pairs)] != written[: len(pairs)]), written)
        return cls(**fields, pairs=tuple(pairs), partners=tuple(dealt))

    @property
    def rich(self) -> bool:
        """Whether a partner has more than the plain text that a menu can show."""
        return any(re.search("[\0<]", each.text) or each.summary.endswith("…") for each in self.partners)

    def letter(self, partner: Piece) -> str:
        return chr(ord("A") + self.partners.index(partner))

    def pieces(self) -> Iterable[tuple[str, str]]:
        yield from ((left.key, right.key) for left, right in self.pairs)
        yield from ((partner.key, "") for partner in self.partners)

    def key(self, session: Session) -> Json:
        return {
            "marker": "match",
            "pairs": [[left.key, right.key] for left, right in self.pairs],
            "partners": [partner.key for partner in self.partners],
        }

    def to_moodle(self, bank: Bank, key: Json) -> None:
        """Moodle's menus cannot typeset either, so there too they may hold letters."""
        listed = "".join(f"<li>{partner.text}</li>" for partner in self.partners)
        element = bank.begin("matching", f'{self.text}<ol type="A">{listed}</ol>' if self.rich else None)
        bank.add(element, "shuffleanswers", "false")
        used = [right for _, right in self.pairs]
        rows = [(left.text, right) for left, right in self.pairs]
        for text, partner in rows + [("", each) for each in self.partners if each not in used]:
            answer = bank.add(bank.html(element, "subquestion", text), "answer")
            bank.add(answer, "text", self.letter(partner) if self.rich else partner.summary)
