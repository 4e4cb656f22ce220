"""Reads `book.toml`, and explains a wrong key or value at its line."""

import re
from pathlib import Path
from typing import Any

import msgspec

from tiza.diagnostics import Place, Report, did_you_mean
from tiza.load.book_files import BookFiles
from tiza.load.foreign_settings import borrowed_settings
from tiza.model.config import Config, EditionConfig, Group, Scorm, Table
from tiza.system.files import read_text, read_toml

_EXAMPLES = {
    "language": 'a language code, such as "es" or "en-GB"',
    "url": 'an address, such as "https://example.org/book/"',
    "repository": 'the address of the folder, such as "https://github.com/OWNER/NAME/tree/main"',
    "extensions": 'a list of modules, with no ".py", such as ["my_directives"]',
    "pyodide_url": "an address that starts with https://",
    "authors": 'a list, such as ["Name"]',
    "packages": 'a list, such as ["scipy"]',
    "data": 'a list, such as ["data/*.csv"]',
    "chapters": 'a list of file names and of tables like {part = "Title", chapters = [...]}',
    "translations": "tables named by a language code, such as [translations.en]",
    "solutions": '"shown" or "hidden"',
    "completion": '"answered", "passed", "visited" or "started"',
}


class Settings:
    """A book's configuration, which can point at the lines that it came from."""

    def __init__(self, root: Path, content: Path, report: Report, url: str | None) -> None:
        file = next((path for path in (content / "book.toml", root / "book.toml") if path.is_file()), None)
        self._place = Place((file or content / "book.toml").relative_to(root).as_posix())
        self._lines = read_text(file, self._place).split("\n") if file else []
        self._report = report
        table = read_toml(file, self._place.path) if file else {}
        self._misplaced(table)
        self.files = BookFiles(root, content, report)
        main = self.files.projects.main
        borrowed = borrowed_settings(root, main.folder if main else content)
        if "macros" in borrowed and isinstance(table.get("macros"), dict):
            table["macros"] = borrowed["macros"] | table["macros"]
        table = borrowed | table
        self.config = self._convert(table | {"url": url} if url else table)

    def where(self, word: str) -> Place:
        """The first line that has `word` as a key or as a string."""
        pattern = re.compile(rf"""^[^#]*?(?<![\w-]){re.escape(word)}(\s*[=\].]|["'])""")
        line = next((n for n, text in enumerate(self._lines, 1) if pattern.match(text)), 1)
        return Place(self._place.path, line)

    def _misplaced(self, table: dict[str, Any]) -> None:
        """Any key that is typed at the end of the file falls into `[macros]`, if that is its last table."""
        macros = table.get("macros")
        for key in Config.__struct_fields__:
            if isinstance(macros, dict) and key in macros and "\\" not in str(macros[key]):
                del macros[key]
                fix = f"move it above the first [table], or write '\\{key}' if it is a macro"
                self._report.error(self.where(key), f"'{key}' is under [macros]; {fix}")

    def _convert(self, table: dict[str, Any]) -> Config:
        """Keys are tried one at a time, so that one run reports every wrong one."""
        good = {}
        for key, value in table.items():
            try:
                msgspec.convert({key: value}, Config)
                good[key] = value
            except msgspec.ValidationError as error:
                self._explain(str(error))
        config = msgspec.convert(good, Config)
        for name, tex in config.macros.items():
            if not re.fullmatch(r"\\?[^\W\d_]+", name):
                self._report.error(self.where(name), f"a macro's name holds only letters; rename '{name}'")
            elif re.search(r"[\b\t\f\r]", tex):
                fix = "put it in 'single quotes', which keep backslashes"
                self._report.error(self.where(name), f"the macro '{name}' has lost a backslash; {fix}")
        return config

    def _explain(self, problem: str) -> None:
        what, _, at = problem.partition(" - at ")
        path = re.findall(r"\.(\w+)", at)
        if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", what):
            key = unknown[1]
            tables: dict[str, type[Table]] = {"scorm": Scorm, "translations": EditionConfig}
            known = (tables.get(path[-1], Group) if path else Config).__struct_fields__
            if key in Config.__struct_fields__:
                fix = "; move it above the first [table]"
            else:
                fix = did_you_mean(key, known) or f"; the keys here are {', '.join(known)}"
            self._report.error(self.where(key), f"unknown key '{key}'{fix}")
        else:
            key = path[-1]
            fix = f"it takes {_EXAMPLES[key]}" if key in _EXAMPLES else what[0].lower() + what[1:]
            self._report.error(self.where(key), f"'{key}' has a wrong value; {fix.replace('`', '')}")
