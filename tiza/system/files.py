"""Reading an author's files: as text however they were saved, and never from outside the book."""

import contextlib
import functools
import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import charset_normalizer

from tiza.diagnostics import Place, TizaError

MAX_TEXT_BYTES = 5_000_000
MAX_NOTEBOOK_BYTES = 100_000_000
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
SITE_MARKER = ".tiza-site"
"""In a built site, the list of the files that the build wrote."""


def read_text(path: Path, place: Place) -> str:
    """The file's text, composed (NFC) and with `\\n` line ends."""
    limit = MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_TEXT_BYTES
    try:
        if path.stat().st_size > limit:
            raise TizaError(f"{path.name} is over the limit of {limit // 10**6} MB; split it", place)
        data = path.read_bytes()
    except OSError as error:
        raise TizaError(f"cannot read {path.name}: {error.strerror}", place) from error
    # The first encoding that can decode it is taken, so how much it looks like text is hardly sampled.
    readings = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=16, cp_isolation=_ENCODINGS, threshold=math.inf
    )
    match = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if match is None:
        raise TizaError(f"{path.name} is not text; save it as UTF-8", place)
    return unicodedata.normalize("NFC", str(match)).replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, name: str) -> dict[str, Any]:
    text = read_text(path, Place(name))
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TizaError("this TOML is nested too deeply", Place(name)) from None
    except tomllib.TOMLDecodeError as error:
        where = re.search(r" \(at line (\d+), column \d+\)", str(error))
        line = int(where[1]) if where else text.rstrip().count("\n") + 1
        fix = (
            "put text with a backslash in 'single quotes'"
            if "\\" in str(error)
            else 'text goes in straight quotes, as in title = "Optics", and brackets must close'
        )
        raise TizaError(f"this is not valid TOML: {error}; {fix}", Place(name, line)) from error


def locate(root: Path, folder: Path, target: str) -> Path:
    """The file that `target` names from `folder`, or from `root` if it starts with a slash.

    Names match whatever their case and Unicode form, as they do on the author's Windows or macOS. Raises
    `LookupError`, with the reason, for a file that is absent, hidden or outside `root`, by path or by link.
    """
    target = target.replace("\\", "/")
    wanted = Path(os.path.normpath((root if target.startswith("/") else folder) / target.lstrip("/")))
    _require_public(root, wanted)
    found = wanted
    if not stamp(wanted):
        found = functools.reduce(_child, wanted.relative_to(root).parts, root)
    _require_public(os.path.realpath(root), os.path.realpath(found))
    if not found.is_file():
        raise LookupError("is not a file")
    return found


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _require_public(root: Path | str, path: Path | str) -> None:
    """Both are normalised. They are compared as strings, which is ten times as quick."""
    start, whole = (os.path.normcase(name).rstrip(os.sep) + os.sep for name in (root, path))
    if not whole.startswith(start):
        raise LookupError("is outside the book's folder")
    if f"{os.sep}." in whole[len(start) - 1 :]:
        raise LookupError("is a hidden file, and those are never published")


def _child(folder: Path, name: str) -> Path:
    try:
        if (folder / name).exists():
            return folder / name
        wanted = folded(name)
        return folder / min(entry.name for entry in os.scandir(folder) if folded(entry.name) == wanted)
    except (OSError, ValueError):
        raise LookupError("does not exist") from None


def stamp(path: Path | str) -> tuple[int, int, int] | None:
    """Changes when the file does; None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (thousands run in each build, and Path doubles their cost)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


def public_files(folder: Path) -> list[Path]:
    """Every file under `folder` but hidden ones, those of built sites, and what tools install there."""
    found = []
    for parent, folders, files in os.walk(folder):
        if parent != str(folder) and not {SITE_MARKER, "pyvenv.cfg"}.isdisjoint(files):
            folders.clear()
            continue
        folders[:] = [
            n for n in folders if not n.startswith(".") and n not in ("node_modules", "__pycache__")
        ]
        found += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(found, key=Path.as_posix)


def publishable(root: Path, files: Iterable[Path]) -> list[Path]:
    """Those of `files`, which are named from within `root`, that `locate` accepts."""
    found = []
    for file in files:
        with contextlib.suppress(LookupError):
            found.append(locate(root, root, file.relative_to(root).as_posix()))
    return found
