"""Finds the author's line behind an exception of the book's Python."""

from pathlib import PurePath

from tiza.diagnostics import Place
from tiza.handlers.dispatch import Json


def blame(error: Json, place: Place, *code: PurePath) -> tuple[Place, str]:
    """The innermost line in the lesson or in `py/` (one of `code`), and the tail of its message."""
    where = place
    for file, line in error["frames"]:
        if folder := next(filter(PurePath(file).is_relative_to, code), None):
            where = Place(f"py/{PurePath(file).relative_to(folder).as_posix()}", line)
        elif file == place.path:
            where = Place(file, line)
    return where, f" (used at {place.path}:{place.line})" if where.path != place.path else ""
