"""What an export is asked for: which pages, and where to put the result."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Report, TizaError, did_you_mean
from tiza.model.book import Book, Edition, Page
from tiza.model.compiled import Compiled
from tiza.model.names import slug
from tiza.model.targets import File


@dataclass(frozen=True, slots=True)
class ExportJob:
    compiled: Compiled
    output: Path
    report: Report
    pages: list[Page]
    """Those that were chosen, in reading order; every page if none was."""
    variants: int

    @property
    def edition(self) -> Edition:
        """For a format that holds one language: the first among the pages."""
        return next(edition for edition in self.compiled.book.editions if self.pages[0] in edition.pages)

    @property
    def edition_pages(self) -> list[Page]:
        return [page for page in self.pages if page.language == self.pages[0].language]

    def file(self, suffix: str) -> Path:
        """The file to write. It may replace an earlier export, but never one of the book's own files."""
        book = self.compiled.book
        name = f"{book.id}-teacher" if book.teacher else book.id
        path = self.output / f"{name}{suffix}" if self.output.is_dir() else self.output
        if path.suffix.lower() != suffix:
            raise TizaError(f"this export is a {suffix} file; name one with -o, such as {name}{suffix}")
        targets = (target for found in self.compiled.targets.values() for target in found.values())
        used = {target.path for target in targets if isinstance(target, File)}
        used.update(
            Path(name) for outcomes in self.compiled.outcomes.values() for name in outcomes.trace.read
        )
        used.update(book.root / name for page in book.pages for name in page.draft.includes)
        if path.resolve() in used or path.resolve().is_relative_to(book.root / "theme"):
            raise TizaError(f"{path} is one of the book's own files; choose another name with -o")
        return path


def chosen_pages(book: Book, names: Sequence[str], language: str | None) -> list[Page]:
    """A name may be a lesson's file, its address or its id; `FIRST..LAST` is a run of lessons."""
    pages = [page for page in book.pages if language in (None, page.language)]
    if not pages:
        known = ", ".join(edition.language for edition in book.editions)
        raise TizaError(f"the book has no '{language}' edition; it has {known}")
    spellings: list[Callable[[Page], str]] = [
        lambda page: page.path,
        lambda page: page.url,
        lambda page: page.name,
        lambda page: page.id,
        lambda page: PurePosixPath(page.path).name,
    ]

    def position(name: str) -> int:
        forms = {
            slug(name),
            slug(f"{name}.html"),
            slug(f"{name}.md"),
            slug(f"{name.rpartition('.')[0]}.html"),
        } - {""}
        for spell in spellings:
            for index, page in enumerate(pages):
                if slug(spell(page)) in forms:
                    return index
        fix = did_you_mean(name, [page.name for page in pages]) or f"; name one like '{pages[-1].name}'"
        raise TizaError(f"the book has no page '{name}'{fix}")

    wanted: set[int] = set()
    for name in names:
        ends = [position(end) for end in re.split(r"(?<=\w)\.\.(?=\w)", name)]
        wanted.update(range(min(ends), max(ends) + 1))
    return [pages[index] for index in sorted(wanted)] if names else pages
