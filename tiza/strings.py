"""Interface text: Tiza's `theme/strings/LANGUAGE.toml`, and what a book's own `theme/strings/` changes."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tiza.diagnostics import Place, TizaError
from tiza.system.files import read_toml
from tiza.system.theme_files import THEME, theme_files

Audience = Literal["scripts", "launcher", "python"]
"""Code that shows text after the build. The table `[sent-to]` of `en.toml` says which keys each one gets."""

_RIGHT_TO_LEFT = {"ar", "arc", "ary", "arz", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, slots=True)
class Translator:
    """The interface in one language."""

    strings: Mapping[str, str]
    _sent: Mapping[str, dict[str, str]]

    def __call__(self, key: str, /, **values: object) -> str:
        text = self.strings.get(key, key)
        return _PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), text) if values else text

    def sent_to(self, audience: Audience) -> dict[str, str]:
        return self._sent[audience]


def translator(language: str, book: Path | None = None) -> Translator:
    """`es-MX` takes what it lacks from `es`, and every language from English. A book's files come last."""
    files = theme_files(book, "strings").items()
    added = ((name, path) for name, path in files if path.suffix == ".toml" and THEME not in path.parents)
    return _read(language, tuple((name, path, path.stat().st_mtime_ns) for name, path in added))


@functools.cache
def _built_in(language: str) -> dict[str, Any]:
    path = THEME / f"strings/{language}.toml"
    return read_toml(path, f"theme/strings/{path.name}") if path.is_file() else {}


@functools.lru_cache(maxsize=16)
def _read(language: str, files: tuple[tuple[str, Path, int], ...]) -> Translator:
    english = _built_in("en")
    tables = {f"theme/{name}": read_toml(path, f"theme/{name}") for name, path, _ in files}
    strings: dict[str, str] = {}
    for code in dict.fromkeys(("en", language.partition("-")[0], language)):
        strings |= _built_in(code).get(code, {})
        for name, table in tables.items():
            strings |= _checked(table.get(code, {}), code, Place(name))
    sent = {
        audience: {key: text for key, text in strings.items() if key.startswith(tuple(starts))}
        for audience, starts in english["sent-to"].items()
    }
    # Nothing declares who reads a key that the book made up, so its scripts get it in case they do.
    sent["scripts"] |= {key: text for key, text in strings.items() if key not in english["en"]}
    return Translator(strings, sent)


def _checked(table: object, code: str, place: Place) -> dict[str, str]:
    if not isinstance(table, dict) or not all(isinstance(text, str) for text in table.values()):
        raise TizaError(f'[{code}] must hold lines like "quiz.restart" = "..."', place)
    return table


def direction(language: str) -> Literal["ltr", "rtl"]:
    """A script that the code names, as in `ku-Arab`, decides; otherwise the language's usual one does."""
    first, *rest = language.lower().split("-")
    if script := next((part for part in rest if len(part) == 4 and part.isalpha()), None):
        return "rtl" if script in _RIGHT_TO_LEFT_SCRIPTS else "ltr"
    return "rtl" if first in _RIGHT_TO_LEFT else "ltr"
