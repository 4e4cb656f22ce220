"""Everything that can be added to Tiza. Its own parts and a book's extensions register here alike."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from tiza.diagnostics import TizaError, did_you_mean
from tiza.markdown import DIRECTIVES, ROLES, Directive, Source, Syntax, make_syntax


@dataclass(frozen=True, slots=True)
class Export:
    write: Callable[[Any], Path]
    flat: bool


class Registry:
    """What a module's `setup(registry)` is given. A name that is registered again takes the later meaning."""

    def __init__(self) -> None:
        self.directives = dict(DIRECTIVES)
        self.roles = dict(ROLES)
        self.markdown_plugins: list[Callable[[MarkdownIt], object]] = []
        self.exports: dict[str, Export] = {}
        self.questions: dict[str, Any] = {}
        self.themes: list[Path] = []

    def add_directive(self, name: str, write: Callable[[Directive], str]) -> None:
        """`write` gives the HTML of a `:::{name}` block."""
        self.directives[name.lower()] = write

    def add_role(self, name: str, write: Callable[[Source], str]) -> None:
        """`write` gives the HTML of {name}`text`."""
        self.roles[name.lower()] = write

    def add_markdown_plugin(self, plugin: Callable[..., None], **options: object) -> None:
        """Any plugin for markdown-it-py, with the options that `MarkdownIt.use` would pass to it."""
        self.markdown_plugins.append(lambda parser: parser.use(plugin, **options))

    def add_activity(self, activity: Any) -> None:
        """A subclass of `tiza.activities.practice.Practice`. The directive is named by its `kind`."""

        def write(directive: Directive) -> str:
            read = activity.read(directive, self)
            return directive.draft.mark(read) if read else ""

        self.add_directive(activity.kind, write)

    def add_question(self, kind: Any) -> None:
        """A subclass of `tiza.activities.question.Question`. It is asked before the kinds added earlier."""
        self.questions.pop(kind.kind, None)
        self.questions[kind.kind] = kind

    def add_theme(self, folder: Path | str) -> None:
        """Templates, scripts, styles and strings, laid out as in `theme/`. The book's own go over them."""
        if not Path(folder).is_dir():
            raise NotADirectoryError(f"there is no folder {folder}")
        self.themes.append(Path(folder).resolve())

    def add_export(self, name: str, write: Callable[[Any], Path], *, flat: bool = True) -> None:
        """Adds `tiza export NAME`. `write` takes a `tiza.export.job.ExportJob`, and returns what it wrote.

        In a `flat` book no page's address has a folder.
        """
        self.exports[name] = Export(write, flat)

    @functools.cached_property
    def syntax(self) -> Syntax:
        """Lessons are parsed with this, once every `setup` has run."""
        return make_syntax(self.directives, self.roles, self.markdown_plugins)

    def export_named(self, name: str) -> Export:
        if name not in self.exports:
            fix = did_you_mean(name, self.exports) or f"; the formats are {', '.join(self.exports)}"
            raise TizaError(f"there is no export format '{name}'{fix}")
        return self.exports[name]
