"""Finds the page, label or file that a link or a reference names."""

import functools
import posixpath
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from tiza.diagnostics import Place, Report
from tiza.markdown import SUFFIXES
from tiza.model.book import Book, Edition, Page
from tiza.model.draft import Address, Label, Link, Reference
from tiza.model.names import slug
from tiza.model.targets import Destination, Elsewhere, File
from tiza.system.files import folded, locate, public_files

MAX_FILE_BYTES = 100_000_000
"""GitHub refuses a larger file."""
_PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")


class Library:
    """The whole book's pages and files, by the names that links use."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.by_path = {folded(page.path): page for page in book.pages if page.path}

    @functools.cached_property
    def files(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for file in public_files(self.book.root):
            found.setdefault(folded(file.name), []).append(file)
        return found


class Links:
    def __init__(self, library: Library, edition: Edition, report: Report) -> None:
        self._library, self._edition, self._report = library, edition, report
        self._root = library.book.root
        self._top = (library.book.content / edition.prefix).relative_to(self._root).as_posix()
        self._labels: dict[str, list[Destination]] = {}
        self._by_address = {page.name: page for page in edition.pages}
        self._by_stem: dict[str, list[Page]] = {}
        for page in edition.pages:
            self._by_stem.setdefault(folded(PurePosixPath(page.path).stem), []).append(page)
            for label in page.draft.labels:
                destinations = self._labels.setdefault(folded(label.name), [])
                same = [
                    s
                    for s in destinations
                    if s.page is page and _is_equation(s) == (label.kind == "equation")
                ]
                if not same:
                    destinations.append(Destination(page, label.anchor, label))
                elif same[0].anchor != label.anchor:
                    report.warning(
                        label.place, f"the label '{label.name}' is used twice on this page; rename one"
                    )

    def reference(self, page: Page, slot: Reference) -> Destination | None:
        destination = self._labelled(page, slot, slot.label) or self._on_page(page, slot.label)
        if not destination:
            fix = self._report.suggest(slot.label, self._labels) or "; check its spelling"
            self._report.warning(slot.place, f"nothing has the label '{slot.label}'{fix}")
        return destination

    def link(self, page: Page, slot: Link | Address) -> Destination | File | Elsewhere | None:
        address, _, fragment = slot.target.partition("#")
        name, fragment = unquote(address.partition("?")[0]).replace("\\", "/"), unquote(fragment)
        if not name:
            return self._destination(page, slot, fragment, anywhere=True)
        book, colon, lesson = name.partition(":")
        if colon and (site := self._library.book.config.other_books.get(book)):
            return Elsewhere(f"{site.rstrip('/')}/{quote(lesson)}.html", lesson)
        # A link in an included file may be meant from there, or from the page that includes it.
        folders = [posixpath.dirname(path) for path in (slot.place.path, page.path)]
        if name.startswith("/"):
            content = self._library.book.content.relative_to(self._root).as_posix()
            folders, name = [self._top, content, "", posixpath.dirname(self._edition.home.path)], name[1:]
        if other := self._page(folders, name, slot.by_name):
            return self._destination(other, slot, fragment, anywhere=False)
        try:
            return File(self._file(folders, name, slot.by_name), fragment)
        except LookupError as reason:
            if destination := self._labelled(page, slot, name):
                return destination
            fix = self._report.suggest(name, self._near(folders[0], name)) or "; mend or remove the link"
            self._report.warning(slot.place, f"'{name}' {reason}{fix}")
            return None

    def _near(self, folder: str, name: str) -> Iterator[str]:
        """What a broken link may have meant: a page, or a file of that name in another folder."""
        files = self._library.files.get(folded(posixpath.basename(name)), [])
        paths = [page.path for page in self._edition.pages if page.path]
        for path in (*paths, *(file.relative_to(self._root).as_posix() for file in files)):
            if (relative := posixpath.relpath(path, folder or ".")) != name:
                yield relative

    def _page(self, folders: list[str], name: str, by_name: bool) -> Page | None:
        stem, suffix = posixpath.splitext(name)
        bare = stem if suffix.lower() in (*SUFFIXES, ".html") else name
        spellings = [name, *(f"{bare}{end}{s}" for end in ("", "/index", "/readme") for s in SUFFIXES)]
        for folder in folders:
            for spelling in spellings:
                if page := self._library.by_path.get(
                    folded(posixpath.normpath(posixpath.join(folder, spelling)))
                ):
                    return page
        if by_name:
            wanted = f"/{folded(bare)}"
            same = self._by_stem.get(wanted.rpartition("/")[2], [])
            named = [p for p in same if f"/{folded(posixpath.splitext(p.path)[0])}".endswith(wanted)]
            return min(named, key=lambda page: page.path.count("/"), default=None)
        # Last, the address that the page is published at, or the name without its accents.
        if suffix.lower() in (*SUFFIXES, ".html", "") and not (self._root / folders[0] / name).is_file():
            inside = posixpath.relpath(posixpath.join(folders[0], bare) or ".", self._top)
            wanted = "/".join(map(slug, inside.split("/"))) or "index"
            return self._by_address.get(wanted)
        return None

    def _file(self, folders: list[str], name: str, by_name: bool) -> Path:
        attempts = [(self._root / folder, name) for folder in folders]
        # Sphinx and Quarto choose a picture's format themselves.
        if name.endswith(".*") or not posixpath.splitext(name)[1]:
            stem = name.removesuffix(".*")
            attempts += [(folder, stem + suffix) for folder, _ in attempts for suffix in _PICTURES]
        if by_name:
            named = self._library.files.get(folded(posixpath.basename(name)), [])
            attempts += [
                (f.parent, f.name) for f in named if folded(f.as_posix()).endswith(f"/{folded(name)}")
            ]
        reasons = []
        for folder, target in attempts:
            try:
                file = locate(self._root, folder, target)
            except LookupError as reason:
                reasons.append(reason)
                continue
            if file.suffix.lower() in SUFFIXES and file.is_relative_to(self._library.book.content):
                raise LookupError("is a lesson that is not published")
            if self._library.book.withholds(file):
                raise LookupError("is excluded by the project's configuration, so it is not published")
            if file.stat().st_size > MAX_FILE_BYTES:
                raise LookupError(f"is over the limit of {MAX_FILE_BYTES // 10**6} MB")
            return file
        raise reasons[0]

    def _destination(
        self, page: Page, slot: Link | Address, fragment: str, anywhere: bool
    ) -> Destination | None:
        if not fragment:
            return Destination(page)
        if destination := self._on_page(page, fragment) or (
            anywhere and self._labelled(page, slot, fragment)
        ):
            return destination
        known = [heading.anchor for heading in page.draft.headings] + [
            label.name for label in page.draft.labels
        ]
        known += [slug(passage.heading) for passage in page.draft.passages]
        fix = self._report.suggest(fragment, known) or "; mend or remove the link"
        self._report.warning(slot.place, f"{page.path} has no heading or label '#{fragment}'{fix}")
        return None if anywhere else Destination(page)

    def _labelled(self, page: Page, slot: Link | Address | Reference, name: str) -> Destination | None:
        """The page's own label comes first."""
        destinations = self._labels.get(folded(name), [])
        # As in Sphinx, an equation may have the same label as something else.
        wants_equation = isinstance(slot, Reference) and slot.style == "equation"
        destinations = [
            destination for destination in destinations if _is_equation(destination) == wants_equation
        ] or destinations
        own = next((destination for destination in destinations if destination.page is page), None)
        if not own and len(destinations) > 1:
            places = " and ".join(destination.page.path for destination in destinations[:2])
            self._report.warning(slot.place, f"the label '{name}' is in both {places}; rename one")
        return own or next(iter(destinations), None)

    def _on_page(self, page: Page, name: str) -> Destination | None:
        draft = page.draft
        for destination in self._labels.get(folded(name), []):
            if destination.page is page:
                return destination
        # A heading that has a label is still known, on GitHub and in Obsidian, by its words.
        by_words = (passage.anchor for passage in draft.passages if slug(passage.heading) == slug(name))
        wanted = name if name in draft.anchors else slug(name)
        wanted = wanted if wanted in draft.anchors else next(by_words, "")
        for heading in draft.headings:
            if heading.anchor == wanted:
                label = Label(name, heading.anchor, "section", "", heading.title, "", Place(page.path))
                return Destination(page, heading.anchor, label)
        anchors = [anchor for _, anchor in page.activities().values()]
        if name in anchors or name in draft.anchors:
            return Destination(page, name)
        return Destination(page) if slug(name) in (slug(page.plain_title), "top") else None


def _is_equation(destination: Destination) -> bool:
    return bool(destination.label and destination.label.kind == "equation")
