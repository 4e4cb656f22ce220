"""The pictures and sounds in cells' outputs, which are published as files so that pages stay light."""

import base64
import functools
import mimetypes
import re
from collections.abc import Callable, Iterator

from tiza.activities.model import Cell
from tiza.diagnostics import Place
from tiza.handlers.html_tags import Tag, edit_tags, start_tags
from tiza.model.book import Page
from tiza.model.cells import CellResult
from tiza.model.compiled import Compiled
from tiza.model.draft import MARKER, Attachment

_TYPES = r"image/(?:png|jpeg|gif)|audio/[\w-]+|video/\w+"
"""Not SVG, whose scripts would run if its file were opened by itself."""
_EMBEDDED = re.compile(rf"data:({_TYPES});base64,([A-Za-z0-9+/]+=*)")
_SUFFIXES = {"audio/wav": ".wav"}


def with_addresses(html: str, address: Callable[[Attachment], str]) -> str:
    def edit(tag: Tag) -> None:
        if attachment := _attachment(tag):
            tag.attributes["src"] = address(attachment)
            if tag.name == "img":
                tag.attributes["loading"] = "lazy"

    return edit_tags(html, edit) if ";base64," in html else html


def attachments(compiled: Compiled, page: Page) -> Iterator[Attachment]:
    """The page's own and its cells', without the stored outputs that new ones have replaced."""
    replaced: set[int] = set()
    for index, outcome in compiled.outcomes[page].values.items():
        cell = page.draft.slots[index]
        if isinstance(cell, Cell) and isinstance(outcome, CellResult) and outcome.outputs is not None:
            replaced.update(map(int, MARKER.findall(cell.stored)))
            for output in outcome.outputs:
                yield from _embedded_in(output.html)
    for index, slot in enumerate(page.draft.slots):
        if isinstance(slot, Attachment) and index not in replaced:
            yield slot


@functools.lru_cache(maxsize=8192)
def _embedded_in(html: str) -> list[Attachment]:
    """A preview asks for every figure of the book after each save."""
    return list(filter(None, map(_attachment, start_tags(html)))) if ";base64," in html else []


def _attachment(tag: Tag) -> Attachment | None:
    if not (found := _EMBEDDED.fullmatch(tag.attributes.get("src") or "")):
        return None
    suffix = _SUFFIXES.get(found[1]) or mimetypes.guess_extension(found[1])
    if not suffix or len(found[2]) % 4:
        return None
    return Attachment(place=Place(""), data=base64.b64decode(found[2]), suffix=suffix)
