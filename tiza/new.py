"""`tiza new`: a small book that works, and that GitHub can publish."""

import secrets
from pathlib import Path

import tiza
from tiza.diagnostics import TizaError
from tiza.model.names import slug
from tiza.system.files import public_files
from tiza.system.own_wheel import own_wheel

_STARTER = Path(__file__).parent / "starter"


def new_book(folder: Path, language: str) -> None:
    source = _STARTER / language
    files = {file.relative_to(source).as_posix(): file.read_bytes() for file in public_files(source)}
    # All of one owner's Pages sites share their storage, so no two books may have one id.
    identifier = f"{slug(folder.resolve().name) or 'book'}-{secrets.token_hex(3)}"
    files["content/book.toml"] = files["content/book.toml"].replace(b"BOOK-ID", identifier.encode())
    files[".gitignore"] = b"/site/\n/.site.*\n"
    files[".github/workflows/pages.yml"] = (_STARTER / "pages.yml").read_bytes()
    files[f".github/tiza-{tiza.__version__}-py3-none-any.whl"] = own_wheel()
    if (folder / ".gitignore").exists():
        del files[".gitignore"]
    if folder.is_file():
        raise TizaError(f"'{folder}' is a file; name a new or empty folder")
    if present := [name for name in ("content", *files) if (folder / name).exists()]:
        raise TizaError(f"'{folder}' already holds '{present[0]}'; name a new or empty folder")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
