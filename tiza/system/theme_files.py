"""Where the theme's files are: ours, each of which an extension or a book's own `theme/` may replace."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# The wheel carries the theme inside the package; a checkout has it alongside.
THEME = _PACKAGE / "theme" if (_PACKAGE / "theme").is_dir() else _PACKAGE.parent / "theme"

_added: dict[Path, list[Path]] = {}
"""The folders that each book's extensions bring."""


def extend_theme(book: Path, folders: list[Path]) -> None:
    _added[book] = folders


def theme_files(book: Path | None, *folders: str) -> dict[str, Path]:
    """The files under `folders`, by their path within the theme."""
    layers = [THEME, *_added.get(book, ()), book / "theme"] if book else [THEME]
    return {
        path.relative_to(layer).as_posix(): path
        for layer in layers
        for name in folders
        for path in sorted((layer / name).rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
