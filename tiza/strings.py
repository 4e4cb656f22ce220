"""Interface strings: `theme/strings/*.toml`, a table for each language."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tiza.diagnostics import Place, TizaError
from tiza.system.files import read_toml
from tiza.system.theme_files import theme_files


@dataclass(frozen=True, slots=True)
class Translator:
    strings: Mapping[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        text = self.strings.get(key, key)
        return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), text) if values else text


def translator(language: str, book: Path | None = None) -> Translator:
    """`es-MX` takes what it lacks from `es`, and every language from English. A book's files come last."""
    files = theme_files(book, "strings")
    return _read(language, tuple((name, path, path.stat().st_mtime_ns) for name, path in files.items()))


@functools.lru_cache(maxsize=16)
def _read(language: str, files: tuple[tuple[str, Path, int], ...]) -> Translator:
    tables = {name: read_toml(path, f"theme/{name}") for name, path, _ in files if path.suffix == ".toml"}
    strings: dict[str, str] = {}
    for code in ("en", language.partition("-")[0], language):
        for name, table in tables.items():
            found = table.get(code, {})
            if not isinstance(found, dict) or not all(isinstance(text, str) for text in found.values()):
                raise TizaError(
                    f'[{code}] must hold lines like "quiz.restart" = "..."', Place(f"theme/{name}")
                )
            strings |= found
    return Translator(strings)
