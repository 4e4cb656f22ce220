"""What another tool's configuration says of a folder, in terms that are the same for every tool."""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, Literal
from urllib.parse import unquote

from tiza.diagnostics import Place, Report
from tiza.markdown import SUFFIXES
from tiza.system.files import folded, locate, read_text
from tiza.system.yaml_data import read_yaml

Numbering = Literal["none", "numbers", "letters"]


@dataclass(slots=True)
class Listed:
    """A line of a table of contents: a lesson, a link to another site, or only a title."""

    file: PurePosixPath | None = None
    """From the book's content folder."""
    title: str = ""
    url: str = ""
    numbering: Numbering = "none"
    hidden: bool = False
    """The lesson is published, but not shown in the contents."""
    children: list["Listed"] = field(default_factory=list)


@dataclass(slots=True)
class Project:
    tool: str
    place: Place
    """Its configuration file."""
    folder: Path
    contents: list[Listed] = field(default_factory=list)
    home: PurePosixPath | None = None
    unlisted: Literal["listed", "hidden", "if-linked", "dropped"] = "listed"
    """What becomes of a lesson that `contents` does not name."""
    excludes: Callable[[str], bool] = lambda path: False
    """Whether the tool skips the lesson at this path from `folder`."""
    withholds: Callable[[str], bool] = lambda path: False
    """Whether it refuses to publish any other file, even when a page links to it."""
    metadata: Callable[[str], dict[str, Any]] = lambda path: {}
    """The options that the lesson at this path inherits."""
    profiles: frozenset[str] = frozenset()
    hides_solutions: bool = False


class Folder:
    """The folder of a configuration file, and the book's lessons within it."""

    def __init__(
        self, root: Path, content: Path, config: Path, lessons: Iterable[PurePosixPath], report: Report
    ) -> None:
        self.root, self.path, self.config, self.report = root, config.parent, config, report
        self.place = Place(config.relative_to(root).as_posix())
        self.lessons = {
            (content / file).relative_to(self.path).as_posix(): file
            for file in lessons
            if (content / file).is_relative_to(self.path)
        }
        """By their paths from this folder, in natural order."""
        self._by_name = {
            folded(spelling): file
            for name, file in reversed(self.lessons.items())
            for spelling in (posixpath.splitext(name)[0], name)
        }

    def project(self, tool: str) -> Project:
        return Project(tool, self.place, self.path)

    def yaml(self, name: str) -> dict[str, Any]:
        """Empty if the book has no such file."""
        try:
            file = locate(self.root, self.path, name)
        except LookupError:
            return {}
        return read_yaml(file, file.relative_to(self.root).as_posix())

    def find(self, name: str) -> PurePosixPath | None:
        """The lesson that `name` means, with or without its suffix."""
        path = posixpath.normpath(name.replace("\\", "/")).lstrip("/")
        return self._by_name.get(folded(path)) or self._by_name.get(folded(unquote(path)))

    def require(self, name: str) -> PurePosixPath | None:
        """As `find`, and warns at the line of the configuration that names a missing lesson."""
        if file := self.find(name):
            return file
        before = read_text(self.config, self.place).partition(posixpath.basename(name))
        line = before[0].count("\n") + 1 if before[1] else 1
        fix = (
            self.report.suggest(name, self.lessons) or f"; lessons are files ending in {', '.join(SUFFIXES)}"
        )
        self.report.warning(Place(self.place.path, line), f"there is no lesson '{name}'{fix}")
        return None

    def matching(self, pattern: str) -> list[PurePosixPath]:
        """With or without their suffixes."""
        matches = matcher([pattern])
        return [
            file
            for name, file in self.lessons.items()
            if matches(name) or matches(posixpath.splitext(name)[0])
        ]


_GLOB = re.compile(r"\*\*/|\*\*|[*?]|\[!?[\w.-]+\]|\{[^{}]*\}|.")
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Whether a path, or a folder that holds it, fits one of the patterns of Sphinx, MyST or Quarto.

    Unlike Git's, they start at the project's folder, and `**` crosses folders even inside a name.
    """
    choices = "|".join(_expression(posixpath.normpath(folded(pattern)).lstrip("/")) for pattern in patterns)
    expression = re.compile(f"(?:{choices})(?:/|$)")
    return lambda path: bool(expression.match(folded(path)))


def _expression(pattern: str) -> str:
    parts = []
    for piece in _GLOB.findall(pattern):
        if len(piece) > 1 and piece[0] == "{":
            parts.append(f"(?:{'|'.join(map(_expression, piece[1:-1].split(',')))})")
        elif len(piece) > 1 and piece[0] == "[":
            parts.append(piece.replace("[!", "[^"))
        else:
            parts.append(_WILDCARDS.get(piece) or re.escape(piece))
    return "".join(parts)


def files_in(entries: Iterable[Listed]) -> list[PurePosixPath]:
    return [file for entry in entries for file in (entry.file, *files_in(entry.children)) if file]
