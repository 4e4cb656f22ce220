"""The cells of a notebook that this copy of the book has."""

import re
from collections.abc import Iterator
from typing import Any

from tiza.markdown.hidden import assignments
from tiza.markdown.hidden.comments import without_comments
from tiza.markdown.hidden.conditions import TEACHER_NAMES
from tiza.markdown.source import Source
from tiza.model.visibility import Visibility
from tiza.system.yaml_data import as_texts, at

_SOLUTION_COMMENT = re.compile(r"\s*# *(?:Solution|Solución)[ .:\d]*$", re.MULTILINE | re.IGNORECASE)


def published_cells(
    cells: list[dict[str, Any]], sources: list[Source], language: str
) -> Iterator[tuple[dict[str, Any], Source]]:
    """Write each before asking for the next: it may open or close a solution that is held back."""
    if not cells:
        return
    page = sources[0].page
    for cell, source in zip(cells, sources, strict=True):
        cell["source"] = source.text
    if not page.visibility.teacher:
        assignments.release(cells, [source.place for source in sources], language, page.draft.report)
    for cell, source in zip(cells, sources, strict=True):
        is_text = cell.get("cell_type") == "markdown"
        if not _is_withheld(cell, page.visibility) and (is_text or not page.enclosing.concealed):
            released = source.replace(cell["source"])
            yield cell, without_comments(released) if is_text else released


def _is_withheld(cell: dict[str, Any], visibility: Visibility) -> bool:
    if visibility.teacher:
        return False
    tags = set(as_texts(at(cell, "metadata.tags")))
    if tags & TEACHER_NAMES or at(cell, "metadata.slideshow.slide_type") == "notes":
        return True
    says_so = cell.get("cell_type") == "code" and _SOLUTION_COMMENT.match(cell["source"])
    return visibility.solutions_hidden and bool(says_so or tags & {"solution", "answer"})
