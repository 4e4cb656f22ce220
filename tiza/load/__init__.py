"""From a folder to a `Book` with every lesson parsed."""

import contextlib
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, Report, TizaError
from tiza.load.contents import Arranger, title_from
from tiza.load.selection import Selection
from tiza.load.settings import Settings
from tiza.markdown import SUFFIXES
from tiza.model.book import Book, Edition, Page, pages_in
from tiza.model.config import EditionConfig
from tiza.model.draft import Draft
from tiza.model.names import Names
from tiza.system.files import read_text

_SPANISH = re.compile(r"\b(?:el|la|los|las|de|del|que|en|un|una|es|por|con|para)\b", re.IGNORECASE)
_ENGLISH = re.compile(r"\b(?:the|of|and|to|is|that|with|for|this|we|are)\b", re.IGNORECASE)


def book_root(folder: Path) -> Path:
    """The book that the command line's `folder` means."""
    root = folder.resolve()
    if not root.is_dir():
        fix = "name the folder that holds it" if root.exists() else "start a book with 'tiza new'"
        raise TizaError(f"'{folder}' is not a folder; {fix}")
    inside = root.name == "content" and ((root / "book.toml").is_file() or (root.parent / "py").is_dir())
    return root.parent if inside else root


def load(
    root: Path,
    settings: Settings,
    draft: Callable[[Page], Draft],
    report: Report,
    flat: bool,
    teacher: bool = False,
) -> Book:
    """With `flat`, every page's address is at the site's root. With `teacher`, it is the teacher's copy."""
    content, config = content_folder(root), settings.config
    found, projects = settings.files, settings.files.projects
    _warn_of_text_files(root, [*found.present, *root.glob("book.toml.txt")], report)
    if not found.lessons:
        raise TizaError(f"there are no lessons ({', '.join(SUFFIXES)}) in {content}; start with 'tiza new'")
    selection = Selection(found, config)
    files = selection.files
    if not files:
        raise TizaError(
            f"every lesson in {content} is a draft, or is excluded by its project's configuration"
        )
    main = [file for file in files if file.parts[0] not in config.translations]
    language = config.language or _language_of([content / file for file in main[:5]])
    plans: list[tuple[str, str, EditionConfig, list[PurePosixPath]]] = [(language, "", config, main)]
    for code, translation in config.translations.items():
        own = [file.relative_to(code) for file in files if file.parts[0] == code]
        if code == language:
            report.error(
                settings.where(code), f"'{code}' is the book's own language; set 'language' or remove it"
            )
        elif not own:
            report.error(
                settings.where(code), f"this edition has no lessons; put them in {content.name}/{code}/"
            )
        else:
            plans.append((code, f"{code}/", translation, own))

    book = Book(root, content, config, {key: settings.where(key) for key in config.__struct_fields__}, [])
    book.teacher, book.withholds = teacher, projects.withholds
    base = PurePosixPath(content.relative_to(root).as_posix())

    def read(page: Page) -> None:
        inherited = projects.visibility(PurePosixPath(page.path).relative_to(base))
        hidden = inherited.solutions_hidden or config.solutions == "hidden"
        page.inherited = replace(inherited, teacher=teacher, solutions_hidden=hidden, live=config.live)
        page.draft = draft(page)
        report.items += page.draft.report.items

    urls = Names()
    unlisted: list[str] = []
    for code, prefix, table, own in plans:
        arranger = Arranger(own, base / prefix, code, prefix, urls, flat, selection)
        home = arranger.home(table.title or config.title or title_from(root.name))
        edition = Edition(code, prefix, "", "", home, arranger.contents(table, settings, report))
        if home.path:
            home.number = arranger.home_number
        pending = deque(page for page in edition.pages if page.path)
        while pending:
            read(page := pending.popleft())
            for entry in arranger.linked_from(page):
                edition.contents.append(entry)
                pending += pages_in([entry])
        edition.title = table.title or home.plain_title
        edition.description = table.description or home.draft.description
        book.editions.append(edition)
        unlisted += arranger.unlisted()
    for path in set(unlisted).difference(*(page.draft.includes for page in book.pages)):
        if message := selection.why_left_out(PurePosixPath(path).relative_to(base)):
            report.warning(Place(path), message)
    return book


def content_folder(root: Path) -> Path:
    return root / "content" if (root / "content").is_dir() else root


def _warn_of_text_files(root: Path, files: list[Path], report: Report) -> None:
    """Notepad adds `.txt` to a name, and Windows then hides it."""
    for file in files:
        if file.name.lower().endswith((".md.txt", ".bib.txt", "book.toml.txt")):
            place = Place(file.relative_to(root).as_posix())
            report.warning(
                place, f"this file is not read, since its name ends in .txt; rename it {file.stem}"
            )


def _language_of(files: list[Path]) -> str:
    text = ""
    for file in files:
        # A file that cannot be read is reported when its turn comes.
        with contextlib.suppress(TizaError):
            text += read_text(file, Place(file.name))[:20_000]
    return "es" if len(_SPANISH.findall(text)) > len(_ENGLISH.findall(text)) else "en"
