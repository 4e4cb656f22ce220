"""What stands around the text that is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(slots=True)
class Enclosing:
    files: list[str]
    """The lesson, then each file that the one before includes."""
    blocks: int = 0
    """Pieces of Markdown being written one inside another."""
    boxes: int = 0
    """Directives. A heading inside one is not in the page's outline."""
    links: int = 0
    end_tags: list[str] = field(default_factory=list)
    """Those that the author's raw HTML still owes, outermost first."""

    @contextmanager
    def own_tags(self) -> Iterator[list[str]]:
        """Keep raw HTML inside its block. On leaving, the list holds the end tags that it lacks."""
        outer, self.end_tags = self.end_tags, []
        missing: list[str] = []
        yield missing
        missing += reversed(self.end_tags)
        self.end_tags = outer
