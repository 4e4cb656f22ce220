"""From a folder to a `Book` with every lesson parsed."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, Report, TizaError
from tiza.load.contents import Arranger, title_from
from tiza.load.foreign import listed_order
from tiza.load.foreign_settings import home_stems
from tiza.load.settings import Settings
from tiza.markdown import SUFFIXES
from tiza.model.book import Book, Edition, Page
from tiza.model.config import EditionConfig
from tiza.model.draft import Draft
from tiza.model.names import Names, natural
from tiza.system.files import folded, public_files, read_text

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


def load(root: Path, settings: Settings, draft: Callable[[Page], Draft], report: Report, flat: bool) -> Book:
    """With `flat`, every page's address is at the site's root."""
    content, config = content_folder(root), settings.config
    present = public_files(content)
    _warn_of_text_files(root, [*present, *root.glob("book.toml.txt")], report)
    files, front = _lesson_files(root, content, present)
    if not files:
        raise TizaError(f"there are no lessons ({', '.join(SUFFIXES)}) in {content}; start with 'tiza new'")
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
    urls = Names()
    unlisted: list[str] = []
    for code, prefix, table, own in plans:
        arranger = Arranger(own, content.relative_to(root) / prefix, code, prefix, urls, flat, front)
        home = arranger.home(table.title or config.title or title_from(root.name))
        edition = Edition(code, prefix, "", "", home, arranger.contents(table, settings, report))
        for page in edition.pages:
            if page.path:
                page.draft = draft(page)
                report.items += page.draft.report.items
        edition.title = table.title or home.plain_title
        edition.description = table.description or home.draft.description
        book.editions.append(edition)
        unlisted += arranger.unlisted()
    for path in set(unlisted).difference(*(page.draft.includes for page in book.pages)):
        fix = "add it to 'chapters', or start its name with _ to keep it as a draft"
        report.warning(Place(path), f"this lesson is not in book.toml, so it is not published; {fix}")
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


def _lesson_files(
    root: Path, content: Path, present: list[Path]
) -> tuple[list[PurePosixPath], PurePosixPath | None]:
    """In reading order, and the home page if another tool's configuration names one."""
    found = (PurePosixPath(f.relative_to(content).as_posix()) for f in present if _is_lesson(f))
    reserved = ("py", "theme") if content == root else ()
    files = [f for f in found if f.parts[0] not in reserved and not any(p.startswith("_") for p in f.parts)]
    order = listed_order(content, files)
    stems = [folded(stem) for stem in home_stems(content)]
    home = next((f for stem in stems for f in files if folded(str(f.with_suffix(""))) == stem), None)
    if home:
        # Such a project's README is about its repository.
        files = [f for f in files if f == home or f in order or str(f).lower() != "readme.md"]
    files.sort(key=lambda f: (order.get(f, len(order)), [*map(natural, f.with_suffix("").parts)], str(f)))
    return files, home


def _is_lesson(file: Path) -> bool:
    # Word and LibreOffice leave `~$name` beside a file that is open.
    return file.suffix.lower() in SUFFIXES and not file.name.startswith("~$")


def _language_of(files: list[Path]) -> str:
    text = ""
    for file in files:
        # A file that cannot be read is reported when its turn comes.
        with contextlib.suppress(TizaError):
            text += read_text(file, Place(file.name))[:20_000]
    return "es" if len(_SPANISH.findall(text)) > len(_ENGLISH.findall(text)) else "en"
