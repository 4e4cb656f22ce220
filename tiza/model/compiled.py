"""A book with everything worked out: what the site and each export are drawn from."""

import functools
import re
from dataclasses import dataclass

from tiza.model.book import Book, Page
from tiza.model.cells import GluedOutput, GluedValue
from tiza.model.draft import MARKER, Formula, Reference
from tiza.model.outcomes import Outcomes
from tiza.model.targets import Destination, Target
from tiza.system.typesetter import TexJob, Typesetter


def job_for(formula: Formula, tex: str) -> TexJob:
    return "display" if formula.display else "inline", tex, formula.definitions


@dataclass(frozen=True)
class Compiled:
    book: Book
    targets: dict[Page, dict[int, Target | None]]
    outcomes: dict[Page, Outcomes]
    typesetter: Typesetter
    behind: frozenset[str] = frozenset()
    """In a preview, the addresses of pages whose outcomes are from before the last save."""

    def glued(self, name: str, page: Page) -> tuple[Page, GluedValue] | None:
        """The page that glued this name, and the value. `page` is preferred, then one in its language."""
        found = self._glued.get(name, {})
        source = max(found, key=lambda other: (other is page, other.language == page.language), default=None)
        return (source, found[source]) if source else None

    @functools.cached_property
    def _glued(self) -> dict[str, dict[Page, GluedValue]]:
        found: dict[str, dict[Page, GluedValue]] = {}
        for page, outcomes in self.outcomes.items():
            stored = {slot.name: slot.value for slot in page.draft.slots if isinstance(slot, GluedOutput)}
            for name, value in (stored | outcomes.trace.glued).items():
                found.setdefault(name, {})[page] = value
        return found

    def tex(self, page: Page, formula: Formula) -> str:
        """The formula's TeX, with its computed values and references written in."""

        def written(marker: re.Match[str]) -> str:
            index = int(marker[1])
            slot, target = page.draft.slots[index], self.targets[page].get(index)
            if not isinstance(slot, Reference):
                value = self.outcomes[page].values[index]
                return "?" if value is None else re.sub(r"(?<!\\)%", r"\\%", str(value))
            number = target.label.number if isinstance(target, Destination) and target.label else "?"
            return rf"\text{{({number})}}" if slot.style == "equation" else rf"\text{{{number}}}"

        return MARKER.sub(written, formula.tex) if "\0" in formula.tex else formula.tex

    def job(self, page: Page, formula: Formula) -> TexJob:
        return job_for(formula, self.tex(page, formula))
