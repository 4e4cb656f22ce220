"""Finds a book's lesson files, and tells the drafts among them."""

import contextlib
import functools
from pathlib import Path, PurePosixPath
from typing import Any

from tiza.diagnostics import Place, Report, TizaError
from tiza.load.projects import Projects
from tiza.markdown import SUFFIXES
from tiza.markdown.hidden.metadata import is_draft, lesson_metadata
from tiza.model.names import natural
from tiza.system.files import MAX_NOTEBOOK_BYTES, public_files, read_text, stamp


class BookFiles:
    def __init__(self, root: Path, content: Path, report: Report) -> None:
        self._content = content
        self.present = public_files(content)
        found = (PurePosixPath(f.relative_to(content).as_posix()) for f in self.present if _is_lesson(f))
        reserved = ("py", "theme") if content == root else ()
        files = [f for f in found if f.parts[0] not in reserved and not any(p[0] == "_" for p in f.parts)]
        files.sort(key=lambda file: ([*map(natural, file.with_suffix("").parts)], str(file)))
        self.projects = Projects(root, content, files, report)
        order = self.projects.order()
        self.lessons = sorted(files, key=lambda file: order.get(file, len(order)))
        """From the content folder, in reading order, whether or not they are published."""

    def is_draft(self, file: PurePosixPath) -> bool:
        path = self._content / file
        return is_draft({**self.projects.visibility(file).metadata, **_draft_settings(path, stamp(path))})


@functools.lru_cache(maxsize=1 << 16)
def _draft_settings(file: Path, _stamp: object) -> dict[str, Any]:
    """The lesson's metadata, if it may say that it is a draft. Most lessons need not even be decoded."""
    # A file that cannot be read is reported when its turn comes.
    with contextlib.suppress(TizaError, OSError):
        if file.stat().st_size <= MAX_NOTEBOOK_BYTES:
            # UTF-16 puts a zero beside each of these letters.
            letters = file.read_bytes().replace(b"\0", b"").lower()
            if b"draft" in letters or b"publish" in letters:
                return lesson_metadata(read_text(file, Place(file.name)), file.name)
    return {}


def _is_lesson(file: Path) -> bool:
    # Word and LibreOffice leave `~$name` beside a file that is open.
    return file.suffix.lower() in SUFFIXES and not file.name.startswith("~$")
