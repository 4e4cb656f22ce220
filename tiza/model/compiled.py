"""A book with everything worked out: what the site and each export are drawn from."""

import re
from dataclasses import dataclass

from tiza.model.book import Book, Page
from tiza.model.draft import MARKER, Formula, Reference
from tiza.model.outcomes import Outcomes
from tiza.model.targets import Spot, Target
from tiza.system.typesetter import TexJob, Typesetter


def job_for(formula: Formula, tex: str) -> TexJob:
    return "display" if formula.display else "inline", tex, formula.definitions


@dataclass(frozen=True, slots=True)
class Compiled:
    book: Book
    targets: dict[Page, dict[int, Target | None]]
    outcomes: dict[Page, Outcomes]
    typesetter: Typesetter

    def tex(self, page: Page, formula: Formula) -> str:
        """The formula's TeX, with its computed values and references written in."""

        def written(marker: re.Match[str]) -> str:
            index = int(marker[1])
            slot, target = page.draft.slots[index], self.targets[page].get(index)
            if not isinstance(slot, Reference):
                value = self.outcomes[page].values[index]
                return "?" if value is None else re.sub(r"(?<!\\)%", r"\\%", str(value))
            number = target.label.number if isinstance(target, Spot) and target.label else "?"
            return rf"\text{{({number})}}" if slot.style == "equation" else rf"\text{{{number}}}"

        return MARKER.sub(written, formula.tex) if "\0" in formula.tex else formula.tex

    def job(self, page: Page, formula: Formula) -> TexJob:
        return job_for(formula, self.tex(page, formula))
