"""Finds a book's lesson files, and tells the drafts among them."""

import contextlib
import re
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, Report, TizaError
from tiza.load.projects import Projects
from tiza.markdown import SUFFIXES
from tiza.markdown.hidden.metadata import is_draft, lesson_metadata
from tiza.model.names import natural
from tiza.system.files import public_files, read_text
from tiza.system.yaml_data import merged

_MAY_BE_DRAFT = re.compile(r"""(?:draft|publish|published)\\?["']?\s*[:=]""", re.IGNORECASE)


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
        metadata = dict(self.projects.visibility(file).metadata)
        # A file that cannot be read is reported when its turn comes.
        with contextlib.suppress(TizaError):
            text = read_text(self._content / file, Place(file.name))
            if _MAY_BE_DRAFT.search(text):
                metadata = merged(metadata, lesson_metadata(text, file.name))
        return is_draft(metadata)


def _is_lesson(file: Path) -> bool:
    # Word and LibreOffice leave `~$name` beside a file that is open.
    return file.suffix.lower() in SUFFIXES and not file.name.startswith("~$")
