"""What stands around the text that is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tiza.diagnostics import Place


@dataclass(slots=True)
class Gate:
    """A box that a directive such as `{solution-start}` has opened."""

    kind: str
    place: Place
    depth: int
    """Of `Enclosing.blocks`."""
    closing: str
    """The HTML that ends it."""
    concealed: bool
    private: bool
    mark: str
    """Stands at both ends of its body until the page is finished."""
    labels: range = range(0)
    """Its own, among the draft's."""


@dataclass(slots=True)
class Panels:
    """A figure or table whose parts have letters."""

    kind: str
    number: str
    count: int = 0


@dataclass(slots=True)
class Enclosing:
    files: list[str]
    """The lesson, then each file that the one before includes."""
    blocks: int = 0
    """Pieces of Markdown being written one inside another."""
    boxes: int = 0
    """Directives. A heading inside one is not in the page's outline."""
    links: int = 0
    panels: Panels | None = None
    end_tags: list[str] = field(default_factory=list)
    """Those that the author's raw HTML still owes, outermost first."""
    private: int = 0
    """Blocks that only the teacher's copy has."""
    gates: list[Gate] = field(default_factory=list)
    closed_gates: list[Gate] = field(default_factory=list)

    @property
    def concealed(self) -> str:
        """The name of the directive that ends what is being left out; "" when nothing is."""
        return f"{self.gates[-1].kind}-end" if self.gates and self.gates[-1].concealed else ""

    def open_gate(self, gate: Gate) -> None:
        self.gates.append(gate)
        self.boxes += 1
        self.private += gate.private

    def close_gate(self) -> Gate:
        self.closed_gates.append(gate := self.gates.pop())
        self.boxes -= 1
        self.private -= gate.private
        return gate

    @contextmanager
    def own_tags(self) -> Iterator[list[str]]:
        """Keep raw HTML inside its block. On leaving, the list holds the end tags that it lacks."""
        outer, self.end_tags = self.end_tags, []
        missing: list[str] = []
        yield missing
        missing += reversed(self.end_tags)
        self.end_tags = outer
