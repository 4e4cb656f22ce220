"""Reads the book's BibTeX files."""

import functools
import re
import unicodedata
from pathlib import Path
from typing import Any

from tiza.diagnostics import Place, Report, TizaError
from tiza.model.book import Book
from tiza.model.targets import Work
from tiza.system.files import folded, locate, public_files, read_text, stamp


def named_files(book: Book, report: Report) -> list[Path]:
    """The files that `bibliography` names. One that is not there is reported, even if nothing is cited."""
    named, files = book.config.bibliography, []
    for name in [named] if isinstance(named, str) and named else named:
        try:
            files.append(locate(book.root, book.content, name))
        except LookupError as reason:
            fix = report.suggest(name, (file.relative_to(book.content).as_posix() for file in _present(book)))
            report.error(book.config_places["bibliography"], f"the bibliography '{name}' {reason}{fix}")
    return files


def read_works(book: Book, named: list[Path], report: Report) -> dict[str, Work]:
    """By folded key."""
    works: dict[str, Work] = {}
    for file in named if book.config.bibliography else _present(book):
        found, problems = _read(file, file.relative_to(book.root).as_posix(), stamp(file))
        works |= found
        report.items += problems.items
    return works


def _present(book: Book) -> list[Path]:
    return [file for file in public_files(book.content) if file.suffix.lower() == ".bib"]


@functools.lru_cache(maxsize=16)
def _read(file: Path, name: str, _stamp: object) -> tuple[dict[str, Work], Report]:
    import pybtex.errors
    from pybtex.database import parse_string

    report = Report()
    try:
        text = read_text(file, Place(name))
    except TizaError as error:
        report.error(Place(name), error.message)
        return {}, report
    with pybtex.errors.capture() as problems:
        entries = parse_string(text, "bibtex").entries
    for problem in problems:
        place = Place(name, getattr(problem, "lineno", None) or 1)
        report.warning(
            place, f"this BibTeX has a fault ({problem.args[0]}); check its commas, braces and keys"
        )
    return {folded(key): _work(key, entry) for key, entry in entries.items()}, report


def _plain(tex: str) -> str:
    """Accents and dashes as characters. Mathematics keeps its dollars, for the page to typeset."""
    import latexcodec  # noqa: F401 (registers the codec)

    pieces = re.split(r"((?<!\\)\$[^$]+\$)", tex)
    for index in range(0, len(pieces), 2):
        text = re.sub(r"(?<!\\)%", r"\\%", pieces[index]).encode().decode("latex+utf8")
        pieces[index] = re.sub(r"\\(?:text\w\w|emph|url|it|em|bf)\b\s*|[{}]", "", text).replace("\\$", "$")
    return " ".join(unicodedata.normalize("NFC", "".join(pieces)).split())


def _work(key: str, entry: Any) -> Work:
    def field(*names: str) -> str:
        return next((_plain(entry.fields[name]) for name in names if name in entry.fields), "")

    everyone = entry.persons.get("author") or entry.persons.get("editor") or []
    people = [person for person in everyone if person.last_names != ["others"]]
    surnames = tuple(_plain(" ".join(person.prelast_names + person.last_names)) for person in people)
    given = [_plain(" ".join(person.first_names + person.middle_names)) for person in people]
    initials = [re.sub(r"(\w)\w*\.?", r"\1.", names) for names in given]
    volume = field("volume") + (f"({field('number')})" if field("number") else "")
    source = field("publisher", "school", "institution", "organization", "howpublished")
    doi = re.sub(r"^https?://(dx\.)?doi\.org/", "", entry.fields.get("doi", ""))
    url = (f"https://doi.org/{doi}" if doi else entry.fields.get("url", "")).replace("\\", "")
    return Work(
        key=key,
        surnames=surnames,
        authors=tuple(", ".join(filter(None, name)) for name in zip(surnames, initials, strict=True)),
        more_authors=len(people) < len(everyone),
        year=field("year") or field("date")[:4],
        title=field("title"),
        edition=field("edition"),
        venue=field("journal", "journaltitle", "booktitle"),
        details=", ".join(filter(None, (volume, field("pages"), source, field("note")))),
        url=url if url.startswith(("https://", "http://")) else "",
    )
