"""`tiza new`: a small book that works, and that GitHub can publish."""

import secrets
from pathlib import Path

import tiza
from tiza.diagnostics import Report, TizaError
from tiza.load.book_files import BookFiles
from tiza.load.projects import is_about_the_repository
from tiza.model.names import slug
from tiza.system.files import public_files
from tiza.system.own_wheel import own_wheel

_STARTER = Path(__file__).parent / "starter"


def new_book(folder: Path, language: str | None) -> int:
    """Returns how many lessons the folder had already. If any, they are the book, and no example is added."""
    if folder.is_file():
        raise TizaError(f"'{folder}' is a file; name a new or empty folder")
    if (folder / "content").exists():
        raise TizaError(f"'{folder}' already holds 'content'; name a new or empty folder")
    lessons = BookFiles(folder.resolve(), folder.resolve(), Report()).lessons
    notes = [file for file in lessons if not is_about_the_repository(file)]
    # All of one owner's Pages sites share their storage, so no two books may have one id.
    identifier = f"{slug(folder.resolve().name) or 'book'}-{secrets.token_hex(3)}"
    files = _settings(identifier, language) if notes else _example(identifier, language or "en")
    files[".gitignore"] = b"/site/\n/site-teacher/\n/.site*.tiza-*\n"
    files[".github/workflows/pages.yml"] = (_STARTER / "pages.yml").read_bytes()
    files[f".github/tiza-{tiza.__version__}-py3-none-any.whl"] = own_wheel()
    for name in (".gitignore", "book.toml"):
        if (folder / name).exists():
            files.pop(name, None)
    if present := [name for name in files if (folder / name).exists()]:
        raise TizaError(f"'{folder}' already holds '{present[0]}'; move it away, or name another folder")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return len(notes)


def _example(identifier: str, language: str) -> dict[str, bytes]:
    source = _STARTER / language
    files = {file.relative_to(source).as_posix(): file.read_bytes() for file in public_files(source)}
    files["content/book.toml"] = files["content/book.toml"].replace(b"BOOK-ID", identifier.encode())
    return files


def _settings(identifier: str, language: str | None) -> dict[str, bytes]:
    """With no `chapters`, so that every lesson is published, those added later too."""
    lines = [f'id = "{identifier}"', *([f'language = "{language}"'] if language else [])]
    return {"book.toml": "".join(f"{line}\n" for line in lines).encode()}
