"""Reads the files that students hand in. One that cannot be used is named and skipped."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from tiza.diagnostics import Place, Report, TizaError
from tiza.model.book import Book
from tiza.model.catalogue import Catalogue
from tiza.system import node
from tiza.system.files import read_text

_REFUSALS = {
    "foreign": "it is not a file of a student's work",
    "damaged": "it is damaged or incomplete; ask for it again",
    "newer": "a newer Tiza wrote it; upgrade Tiza",
}


class Solved(msgspec.Struct, frozen=True):
    """The answer that passed an exercise."""

    seed: int = 0
    numbers: str | None = None
    typed: dict[str, str] = {}


class Work(msgspec.Struct, frozen=True):
    """The fields that a report uses, of those in docs/progress.md."""

    at: int
    result: Literal["right", "wrong"] | None = None
    chosen: list[str] = []
    typed: dict[str, str] = {}
    said: str = ""
    misses: list[str] = []
    attempts: int = 0
    seed: int = 0
    numbers: str | None = None
    checked: bool = False
    revealed: int = 0
    solved: Solved | None = None
    code: str | None = None
    passed: str | None = None


class Record(msgspec.Struct, frozen=True):
    """Work on one of the book's present items. theme/js/progress/fit.js explains `standing`."""

    lesson: str
    item: str
    work: Work
    standing: Literal["same", "reworded", "changed"]
    recognised: bool
    """It was done on an item with these very words."""


class Submission(msgspec.Struct):
    language: str
    records: list[Record]
    book: str = ""
    address: str | None = None
    """Only where the book had no id."""
    student: str = ""
    saved: int = 0
    lessons: list[str] | None = None
    """None for the whole book."""
    path: str = ""

    @property
    def time(self) -> int:
        return self.saved or max((record.work.at for record in self.records), default=0)

    def skip(self, reason: str, report: Report) -> None:
        report.warning(Place(self.path), f"this file is skipped: {reason}")


def read_submissions(given: Sequence[Path], book: Book, report: Report) -> list[Submission]:
    texts: list[tuple[str, str]] = []
    for file in _files(given):
        place = Place(str(file))
        try:
            texts.append((place.path, read_text(file, place)))
        except TizaError as error:
            report.warning(place, f"this file is skipped: {error.message.partition(';')[0]}")
    catalogue = Catalogue(book)
    editions = {e.language: {page.id: catalogue.describe(page) for page in e.pages} for e in book.editions}
    replies = node.ask("handed-in", {"editions": editions, "files": [text for _, text in texts]})
    submissions = []
    for (path, _), reply in zip(texts, replies, strict=True):
        if isinstance(reply, str):
            report.warning(Place(path), f"this file is skipped: {_REFUSALS[reply]}")
            continue
        submission = msgspec.convert(reply | {"path": path}, Submission)
        if _is_of(book, submission):
            submissions.append(submission)
        else:
            submission.skip(f"it is of another book, {submission.book[:80]!r}", report)
    return submissions


def _files(given: Sequence[Path]) -> Iterator[Path]:
    """A folder stands for every file in it, as an LMS or an unpacked archive leaves them."""
    for path in map(Path.absolute, given):
        if not path.exists():
            raise TizaError(f"there is no file {path}")
        if not path.is_dir():
            yield path
            continue
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        shown = [f for f in inside if not any(part.startswith(".") for part in f.relative_to(path).parts)]
        if not shown:
            raise TizaError(f"there are no files in {path}")
        yield from shown


def _is_of(book: Book, submission: Submission) -> bool:
    """A book with no id is named by its title, which may have changed or be another book's too."""
    if submission.address is None:
        return submission.book == book.id
    same_title = submission.book == book.id
    return any(each.recognised or (same_title and each.standing != "changed") for each in submission.records)
