"""Drafts as text that a test can read: each slot is written out where its marker stands."""

import dataclasses
from pathlib import Path

from tiza.activities.widgets import widget
from tiza.markdown import parse
from tiza.model.draft import MARKER, Citation, Formula
from tiza.registry import Registry


def draft_of(text, path="lesson.md", root=Path(__file__).parent, directives=None, **options):
    registry = Registry()
    registry.add_directive("widget", widget)
    registry.directives |= directives or {}
    return parse(
        text, path=path, root=root, syntax=registry.syntax, **{"number": "3", "language": "en", **options}
    )


def shown(draft, html=None):
    """A formula is ⟦tex⟧ or, displayed, ⟦⟦tex⟧⟧. Any other slot is ⟨Kind field=value⟩."""

    def slot(marker):
        found = draft.slots[int(marker[1])]
        if isinstance(found, Formula):
            depth = 1 + found.display
            return "⟦" * depth + shown(draft, " ".join(found.tex.split())) + "⟧" * depth
        if isinstance(found, Citation):
            items = (f"{x.before} {'-' * x.without_authors}@{x.key} {x.after}".strip() for x in found.items)
            return f"⟨Citation {found.form} {'; '.join(items)}⟩"
        fields = [
            f" {field.name}={shown(draft, str(value))}"
            for field in dataclasses.fields(found)
            if field.name != "place" and (value := getattr(found, field.name)) != field.default
        ]
        return f"⟨{type(found).__name__}{''.join(fields)}⟩"

    return MARKER.sub(slot, draft.body if html is None else html)


def messages(draft):
    return [str(item) for item in draft.report.items]


def formulas(draft):
    return [slot.tex for slot in draft.slots if isinstance(slot, Formula)]
