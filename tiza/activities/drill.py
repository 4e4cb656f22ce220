"""`{drill}`: an exercise with fresh numbers, drawn by a module of `py/widgets/`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Self

import msgspec

from tiza.activities.hosts import Session, Shelf
from tiza.activities.names import claim
from tiza.activities.practice import Practice
from tiza.activities.proof import accepts, answer_html, refusals
from tiza.activities.summary import summarise
from tiza.handlers.dispatch import Json
from tiza.markdown import Directive
from tiza.registry import Registry

TRIALS = 100
"""The build proves the keys of this many draws."""
_MOST_PASSED_OVER = 20
"""Of those, how many the page can reliably avoid by drawing again."""
_DRAWS_PER_VARIANT = 10


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    html: str
    """Its label."""
    key: Json
    answer: str = ""
    """The right answer as HTML, for an answer key."""


@dataclass(frozen=True, slots=True)
class Prose:
    html: str
    portable: "Prose | None" = None
    """The same with its plots as pictures, if it has any."""

    @property
    def anywhere(self) -> str:
        """HTML that needs none of the theme's styles."""
        return (self.portable or self).html


@dataclass(frozen=True, slots=True)
class Variant:
    """One draw of a drill. Typeset formulas keep their source in `data-tex`."""

    seed: int
    statement: Prose
    fields: tuple[Field, ...]
    solution: Prose
    numbers: str = ""
    """Those in the statement. A saved answer is shown only beside the numbers that it was given for."""

    def marking(self) -> list[dict[str, Any]]:
        """The fields as JSON data, for the page."""
        return [asdict(replace(field, answer="")) for field in self.fields]


@dataclass(frozen=True, kw_only=True)
class Drill(Practice):
    """Its outcome is the `Variant` of seed 0."""

    kind: ClassVar[str] = "drill"
    runs_apart: ClassVar[str] = "drills"

    @classmethod
    def read(cls, directive: Directive, registry: Registry) -> Self | None:
        if not directive.argument:
            message = "a drill needs the name of its file in py/widgets, as in {drill} circle-area"
            directive.draft.report.error(directive.place, message)
            return None
        title = directive.body.replace(directive.option("title"))
        return cls(
            place=directive.place,
            name=claim(directive, "drill", directive.argument, "drill"),
            title=title.inline(),
            summary=summarise(title),
            introduction=directive.body.blocks(),
            reveals=directive.page.visibility.shows_solutions,
        )

    def run(self, session: Session) -> Variant | None:
        if not (reply := self._draw(0, session, trials=TRIALS)) or not self._prove(reply["trials"], session):
            return None
        first = msgspec.convert(reply, Variant)
        fields = (
            replace(field, answer=answer_html(field.key, session, self.place)) for field in first.fields
        )
        return replace(first, fields=tuple(fields))

    def variant(self, seed: int, session: Session) -> Variant | None:
        """The draw for a seed; None once a failure has been reported."""
        reply = self._draw(seed, session)
        return msgspec.convert(reply, Variant) if reply else None

    def to_moodle(self, shelf: Shelf, outcome: Variant) -> None:
        """A Moodle question has one answer, so each field gets a category to draw a variant from."""
        variants, title = list(self._variants(shelf.variants, shelf.session())), self.summary or self.name
        for name in dict.fromkeys(field.name for drawn in variants for field in drawn.fields):
            shelf.category(f"{title} ({name})")
            for count, drawn in enumerate(variants, 1):
                for field in (field for field in drawn.fields if field.name == name):
                    text = f"{drawn.statement.anywhere}<p><strong>{field.html}</strong></p>"
                    solution, label = drawn.solution.anywhere, f"{title} ({name}) {count}"
                    shelf.question(label, self.place, text, solution, self.introduction).typed(field.key)

    def _draw(self, seed: int, session: Session, trials: int = 0) -> Json | None:
        request = {"op": "drill", "name": self.name, "seed": seed, "trials": trials}
        return session.ask(request | {"portable": True, "solution": self.reveals}, self.place)

    def _variants(self, wanted: int, session: Session) -> Iterator[Variant]:
        """Different problems, in none of which a named mistake gives the right answer."""
        seen: set[str] = set()
        for seed in range(_DRAWS_PER_VARIANT * wanted):
            if len(seen) == wanted or not (drawn := self.variant(seed, session)):
                return
            pairs = [(field.key, each["key"]) for field in drawn.fields for each in field.key["mistakes"]]
            if drawn.statement.html not in seen and not any(accepts(pairs, session)):
                seen.add(drawn.statement.html)
                yield drawn
        if len(seen) < wanted:
            message = f"'{self.name}' gave only {len(seen)} different problems; widen its ranges for more"
            session.report.warning(self.place, message)

    def _prove(self, trials: list[Json], session: Session) -> bool:
        """Each trial is one field of one draw. Returns whether every answer is accepted."""
        for trial, reason in zip(trials, refusals([each["key"] for each in trials], session), strict=True):
            if reason:
                session.report.error(self.place, f"in draw({trial['seed']}), the answer {reason}")
                return False
        named = [(trial, mistake) for trial in trials for mistake in trial["mistakes"]]
        passes = accepts([(trial["key"], mistake["key"]) for trial, mistake in named], session)
        accepted: defaultdict[tuple[str, int], list[tuple[Json, Json]]] = defaultdict(list)
        for (trial, mistake), passed in zip(named, passes, strict=True):
            if passed:
                accepted[trial["name"], mistake["number"]].append((trial, mistake))
        for (name, number), found in accepted.items():
            # A mistake may by chance give the very answer. The page passes over such a draw.
            faults = found if len(found) == TRIALS else [each for each in found if each[1]["differs"]]
            for trial, mistake in faults[:1]:
                avoidable = trial["seed"] != 0 and len(faults) <= _MOST_PASSED_OVER
                message = (
                    f"mistake {number} of '{name}' is marked right in {len(faults)} of {TRIALS} draws, as in "
                    f"draw({trial['seed']}): {mistake['key']['shown']} for {trial['key']['shown']}; "
                    f"{'such draws are passed over, but ' if avoidable else ''}"
                    "narrow the tolerance, or draw numbers that tell the two apart"
                )
                (session.report.warning if avoidable else session.report.error)(self.place, message)
        return True
