"""Reads and parses lessons, and remembers each for as long as its files stay as they are."""

from pathlib import Path

from tiza.diagnostics import Place, TizaError
from tiza.markdown import parse
from tiza.model.book import Page
from tiza.model.draft import Draft
from tiza.registry import Registry
from tiza.system.files import locate, read_text, stamp
from tiza.system.theme_files import theme_files


class Lessons:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._kept: dict[str, tuple[object, Draft]] = {}
        self._strings: object = None
        self._registry = Registry()
        self._macros: dict[str, str] = {}

    def begin(self, macros: dict[str, str], registry: Registry) -> None:
        """Before each build: a draft depends on the macros, and on strings that the book may replace."""
        if registry is not self._registry:
            self._kept.clear()
        self._macros, self._registry = macros, registry
        self._strings = [(file, stamp(file)) for file in theme_files(self._root, "strings").values()]

    def draft(self, page: Page) -> Draft:
        settings = stamp(self._root / page.path), page.number, page.language, self._strings, self._macros
        own = settings, page.inherited
        if page.path in self._kept:
            state, draft = self._kept[page.path]
            if state == (own, self._included(draft)):
                return draft
        draft = self._parse(page)
        self._kept[page.path] = (own, self._included(draft)), draft
        return draft

    def _included(self, draft: Draft) -> list[object]:
        return [stamp(self._root / name) for name in draft.includes]

    def _parse(self, page: Page) -> Draft:
        place, file, failed = Place(page.path), self._root / page.path, Draft()
        try:
            text = read_text(locate(self._root, self._root, page.path) if file.is_symlink() else file, place)
        except LookupError as reason:
            failed.report.error(place, f"this is a link to a file that {reason}; put a copy here instead")
            return failed
        except TizaError as error:
            failed.report.error(place, error.message)
            return failed
        return parse(
            text,
            path=page.path,
            root=self._root,
            number=page.number,
            language=page.language,
            syntax=self._registry.syntax,
            macros=self._macros,
            visibility=page.inherited,
        )
