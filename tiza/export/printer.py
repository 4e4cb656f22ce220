"""Prints HTML with Chromium a batch at a time, and binds the batches into one PDF.

Chromium's time and memory grow faster than a document's length: 200 lessons at once take over 8 GB.
"""

import io
import subprocess
from collections.abc import Callable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, FloatObject, NameObject

from tiza.diagnostics import TizaError
from tiza.handlers.html_tags import Tag, edit_tags, start_tags
from tiza.system.chromium import find_chromium, headless

_BATCH = 800_000
"""Characters of HTML."""
_TIME_LIMIT = 1800
_ELSEWHERE = "https://book.invalid/"
"""Chromium drops a link to another batch, so links are printed with this address and mended in binding."""

Bookmark = tuple[str, str, Sequence["Bookmark"]]
"""A title, its anchor, and the bookmarks under it."""


class Printer:
    """`frame(html, first_page)` makes a whole document, which is printed from `folder`."""

    def __init__(self, folder: Path, frame: Callable[[str, int], str]) -> None:
        self._folder, self._frame = folder, frame
        self._chromium = find_chromium() or ""
        if not self._chromium:
            fix = "install one, or set TIZA_CHROMIUM to it"
            raise TizaError(f"a PDF is printed by Chrome, Edge or Chromium; {fix}")

    def book(
        self, front: Callable[[dict[str, int]], str], parts: list[str], title: str, marks: Sequence[Bookmark]
    ) -> bytes:
        """`front` draws the opening pages from the page number of each anchor. Each part starts a page."""
        draft = front({})
        linked = {unquote(_anchor(tag)) for html in (draft, *parts) for tag in start_tags(html)} - {""}
        count = len(self._print(draft, 1, linked).pages)
        readers, places = [], {}
        for html in _batches(parts):
            reader = self._print(html, count + 1, linked)
            numbers: dict[object, int] = {page.indirect_reference: n for n, page in enumerate(reader.pages)}
            for name, place in reader.named_destinations.items():
                places[unquote(name[1:])] = count + numbers[place.page], float(place.top or 0)
            readers.append(reader)
            count += len(reader.pages)
        opening = self._print(front({name: page + 1 for name, (page, _) in places.items()}), 1, linked)
        return _bind([opening, *readers], places, title, marks)

    def _print(self, html: str, first_page: int, linked: set[str]) -> PdfReader:
        ids = set()

        def redirect(tag: Tag) -> None:
            ids.add(tag.attributes.get("id"))
            if anchor := _anchor(tag):
                tag.attributes["href"] = _ELSEWHERE + anchor

        body = edit_tags(html, redirect)
        # Chromium records where an anchor falls only if something in the document links to it.
        body += "".join(f'<a hidden href="#{escape(name)}"></a>' for name in sorted(linked & ids))
        source, printed = self._folder / "batch.html", self._folder / "batch.pdf"
        source.write_bytes(self._frame(body, first_page).encode())
        printed.unlink(missing_ok=True)
        command = [
            *headless(self._chromium, self._folder / "profile"),
            *("--no-pdf-header-footer", "--disable-pdf-tagging"),
            # As wide as the printed text, and with no lower limit on type that is made to fit.
            *("--window-size=650,1000", "--hide-scrollbars", "--blink-settings=minimumLogicalFontSize=0"),
            f"--print-to-pdf={printed}",
            source.as_uri(),
        ]
        try:
            said = subprocess.run(command, capture_output=True, timeout=_TIME_LIMIT, check=False).stderr
        except subprocess.TimeoutExpired:
            raise TizaError("Chromium took too long to print a lesson; split the longest one") from None
        if not printed.exists():
            reason = said.decode(errors="replace").strip()[-300:]
            raise TizaError(f"{self._chromium} printed nothing; it said: {reason}")
        return PdfReader(io.BytesIO(printed.read_bytes()))


def _anchor(tag: Tag) -> str:
    """The place in the book that a link leads to; "" for any other tag."""
    address = tag.attributes.get("href") or ""
    return address[1:] if tag.name == "a" and address.startswith("#") else ""


def _batches(parts: list[str]) -> Iterator[str]:
    batch = ""
    for part in parts:
        if batch and len(batch) + len(part) > _BATCH:
            yield batch
            batch = ""
        batch += part
    yield batch


def _bind(
    readers: list[PdfReader], places: dict[str, tuple[int, float]], title: str, marks: Sequence[Bookmark]
) -> bytes:
    writer = PdfWriter()
    pages = [writer.add_page(page) for reader in readers for page in reader.pages]
    for link in (annotation.get_object() for page in pages for annotation in page.annotations or ()):
        address = str(link.get("/A", {}).get("/URI", ""))
        if address.startswith(_ELSEWHERE):
            del link["/A"]
            if place := places.get(unquote(address.removeprefix(_ELSEWHERE))):
                view = NameObject("/XYZ"), FloatObject(0), FloatObject(place[1]), FloatObject(0)
                link[NameObject("/Dest")] = ArrayObject([pages[place[0]].indirect_reference, *view])

    def outline(bookmarks: Sequence[Bookmark], parent: Any) -> None:
        for text, anchor, inner in bookmarks:
            if anchor in places:
                page = places[anchor][0]
                item = writer.add_outline_item(title=text, page_number=page, parent=parent, is_open=False)
                outline(inner, item)

    outline(marks, None)
    writer.add_metadata({"/Title": title})
    bound = io.BytesIO()
    writer.write(bound)
    return bound.getvalue()
