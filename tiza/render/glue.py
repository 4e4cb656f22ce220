"""Finds the value that a `{glue}` shows."""

import posixpath
from html import escape

from tiza.diagnostics import Report
from tiza.model.book import Page
from tiza.model.compiled import Compiled
from tiza.model.draft import Fragment
from tiza.model.glue import Glued


def glued(compiled: Compiled, page: Page, slot: Glued) -> tuple[Fragment, Page]:
    """The value, and the page that it is a fragment of. Raises `LookupError` with what to tell the author."""
    wanted = page
    if slot.document:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), slot.document))
        named = (
            other for other in compiled.book.pages if path in (other.path, other.path.rpartition(".")[0])
        )
        wanted = next(named, page)
    found = compiled.glued(slot.name, wanted)
    if not found or (slot.document and found[0] is not wanted):
        raise LookupError(
            f"no cell has glued '{slot.name}'; call glue('{slot.name}', value) in one that runs"
        )
    source, value = found
    if value.html and not slot.as_text:
        return value.html, source
    text = value.text
    if slot.as_text and len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if slot.format:
        try:
            text = format(_number_or_text(text), slot.format)
        except ValueError:
            raise LookupError(
                f"'{slot.name}' is {text}, which has no format '{slot.format}'; change it"
            ) from None
    return escape(text), source


def _number_or_text(text: str) -> object:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def check_glue(compiled: Compiled, report: Report) -> None:
    for page in compiled.book.pages:
        for slot in page.draft.slots:
            if isinstance(slot, Glued):
                try:
                    glued(compiled, page, slot)
                except LookupError as problem:
                    report.warning(slot.place, str(problem))
