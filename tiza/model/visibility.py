"""What decides, besides a lesson's own text, which parts of it are published."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Visibility:
    teacher: bool = False
    """This is the teacher's copy, which has the `{teacher}` blocks and every solution."""
    solutions_hidden: bool = False
    """The author holds the solutions back from students."""
    live: bool = False
    """The author has asked for readers to run the cells, so hidden code that those need may be sent."""
    tool: str = ""
    """The tool whose project the lesson is in: jupyter-book, myst, quarto, mkdocs, obsidian... or none."""
    metadata: Mapping[str, object] = field(default_factory=dict)
    """That tool's options for the lesson, as read from YAML: the project's, then the lesson's own."""
    profiles: frozenset[str] = frozenset()
    """The Quarto profiles that are active by default."""

    @property
    def shows_solutions(self) -> bool:
        return self.teacher or not self.solutions_hidden
