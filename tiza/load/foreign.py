"""The order in which another tool's table of contents lists the lessons, for notes with no `chapters`."""

import posixpath
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tiza.diagnostics import Place
from tiza.system.files import folded, read_text

_CONTENTS = ("_toc.yml", "myst.yml", "_quarto.yml", "mkdocs.yml", "SUMMARY.md")
_LAST_VALUE = re.compile(
    r"""^[ \t]*(?:[-*] )?(?:.*(?:: |\]\(<?))?["']?([^\n"'#:()<>]+?)[>"')\s]*$""", re.MULTILINE
)
_MAX_LINE = 500


def listed_order(folder: Path, files: list[PurePosixPath]) -> dict[PurePosixPath, int]:
    """All of these formats name a file at the end of a line, from a folder that may be a setting."""
    by_tail: dict[str, PurePosixPath] = {}
    for file in sorted(files, key=lambda file: -len(file.parts)):
        parts = folded(str(file.with_suffix(""))).split("/")
        by_tail |= {"/".join(parts[start:]): file for start in range(min(2, len(parts)))}
    order: dict[PurePosixPath, int] = {}
    for path in (base / name for name in _CONTENTS for base in (folder, folder / "docs", folder / "src")):
        if path.is_file():
            for line in read_text(path, Place(path.name)).split("\n"):
                match = len(line) < _MAX_LINE and _LAST_VALUE.match(line)
                name = folded(posixpath.normpath(unquote(match[1]))) if match else ""
                if listed := by_tail.get(name) or by_tail.get(posixpath.splitext(name)[0]):
                    order.setdefault(listed, len(order))
    return order
