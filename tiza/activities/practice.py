"""An activity that brings all that the build needs to know of it. docs/extensions.md tells how to add one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from tiza.activities.hosts import Session, Shelf
from tiza.markdown import Directive
from tiza.model.draft import Activity, Fragment
from tiza.registry import Registry
from tiza.strings import Translator


@dataclass(frozen=True, kw_only=True)
class Practice(Activity):
    """A subclass is given to `registry.add_activity`, and `:::{KIND}` then stands for it."""

    title: Fragment = ""
    summary: str = ""
    """`title` with no markup."""
    introduction: Fragment = ""
    reveals: bool = True
    """Whether its solutions may be shown."""

    @classmethod
    def read(cls, directive: Directive, registry: Registry) -> Self | None:
        """None once a fault has been reported."""
        raise NotImplementedError

    def run(self, session: Session) -> object:
        """Its outcome, which its templates are given. None after an error."""
        return True

    def items(self) -> list[str]:
        return [f"{self.kind}-{self.name}"]

    def code(self) -> Iterable[str]:
        """The author's Python in it, which may name files."""
        return ()

    def published_code(self) -> Iterable[str]:
        """The part of `code` that the browser may run. The modules that it imports are published."""
        return self.code()

    def notebook_cells(self, t: Translator) -> list[tuple[str, ...]]:
        """For an exported notebook: the source of each code cell, followed by its tags."""
        return []

    def to_moodle(self, shelf: Shelf, outcome: Any) -> None:
        shelf.skip(f"{self.kind} '{self.name}'")
