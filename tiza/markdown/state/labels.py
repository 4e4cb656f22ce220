"""The page's anchors, its numbers, and the labels that references point at."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from tiza.diagnostics import Place
from tiza.handlers.html_tags import without_ids
from tiza.markdown.state.enclosing import Enclosing
from tiza.markdown.state.search_text import SearchText
from tiza.model.draft import MARKER, Activity, Draft, Fragment, Label, Setup
from tiza.model.names import slug

LabelNames = Sequence[tuple[str, Place]]
"""Labels as the author typed them, each with where."""


class Labels:
    def __init__(self, draft: Draft, chapter: str, search: SearchText, enclosing: Enclosing) -> None:
        self._enclosing = enclosing
        self._draft, self._chapter, self._search = draft, chapter, search
        self._counts: Counter[str] = Counter()
        self.waiting: list[tuple[str, Place]] = []
        """Labels such as `(name)=`, which belong to the next block."""

    def anchor(self, name: str) -> str:
        """An `id` like `name` that the page does not have yet."""
        return self._draft.anchors.claim(slug(name) or "section")

    def next_number(self, kind: str) -> str:
        """What only teachers see is counted apart, so that both copies give the rest the same numbers."""
        if self._enclosing.private:
            self._counts[f"private {kind}"] += 1
            return f"T{self._counts[f'private {kind}']}"
        self._counts[kind] += 1
        return f"{self._chapter}.{self._counts[kind]}" if self._chapter else str(self._counts[kind])

    def take_waiting(self) -> list[tuple[str, Place]]:
        names, self.waiting = self.waiting, []
        return names

    def add(
        self,
        names: LabelNames,
        kind: str,
        number: str = "",
        title: Fragment = "",
        preview: Fragment = "",
        anchor: str | None = None,
    ) -> str:
        """Let references point at an element. Returns its ` id="..."`, or "" if it has no names."""
        if not names:
            return ""
        if anchor is None:
            anchor = self.anchor(names[0][0])
        preview = self.repeatable(preview)
        self._draft.labels += [Label(name, anchor, kind, number, title, preview, at) for name, at in names]
        return f' id="{anchor}"'

    def place_waiting(self) -> Fragment:
        """An empty element for the waiting labels, when the next block has no title or number to give."""
        if not self.waiting:
            return ""
        title = escape(self._search.heading)
        return f"<span{self.add(self.take_waiting(), 'section', title=title)}></span>"

    def repeatable(self, html: Fragment) -> Fragment:
        """`html` without what may stand only once in a page."""
        slots = self._draft.slots
        return MARKER.sub(
            lambda marker: "" if isinstance(slots[int(marker[1])], Activity | Setup) else marker[0],
            without_ids(html),
        )
