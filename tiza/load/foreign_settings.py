"""What the configuration of Jupyter Book, MyST, Quarto or MkDocs says that `book.toml` could say too."""

from pathlib import Path
from typing import Any

import msgspec

from tiza.model.config import MAX_TIME_LIMIT, Config
from tiza.system.yaml_data import at, read_yaml
from tiza.tex.macros import definition

_KEYS = {
    "_config.yml": {
        "title": "title",
        "authors": "author",
        "time_limit": "execute.timeout",
        "language": "sphinx.config.language",
        "other_books": "sphinx.config.intersphinx_mapping",
        "macros": "sphinx.config.mathjax3_config.tex.macros",
    },
    "myst.yml": {
        "title": "project.title",
        "description": "project.description",
        "authors": "project.authors",
        "macros": "project.math",
    },
    "_quarto.yml": {
        "title": "book.title",
        "description": "book.description",
        "authors": "book.author",
        "language": "lang",
        "csl": "csl",
    },
    "mkdocs.yml": {
        "title": "site_name",
        "description": "site_description",
        "authors": "site_author",
        "language": "theme.language",
    },
}


def borrowed_settings(root: Path, folder: Path) -> dict[str, Any]:
    """As keys of `book.toml`. The files are another tool's, so a value that does not fit is passed over."""
    found = {}
    for name, keys in _KEYS.items():
        tree = read_yaml(folder / name, (folder / name).relative_to(root).as_posix())
        for key, path in keys.items():
            value = _fitted(key, at(tree, path))
            try:
                msgspec.convert({key: value}, Config)
            except msgspec.ValidationError:
                continue
            if value:
                found[key] = value
    return found


def _fitted(key: str, value: object) -> object:
    if key == "time_limit" and isinstance(value, str) and value.lstrip("-").isdecimal():
        # Jupyter Book writes -1 for no limit.
        return MAX_TIME_LIMIT if value.startswith("-") else min(float(value), MAX_TIME_LIMIT)
    if key == "other_books" and isinstance(value, dict):
        return {name: given[0] for name, given in value.items() if isinstance(given, list) and given}
    if key == "authors":
        return [at(one, "name") or one for one in (value if isinstance(value, list) else [value])]
    if key == "macros" and isinstance(value, dict):
        texts = {name: _mathjax_macro(name, tex) for name, tex in value.items()}
        return {name: at(tex, "macro") or tex for name, tex in texts.items() if name.lstrip("\\").isalpha()}
    return value


def _mathjax_macro(name: str, given: object) -> object:
    """MathJax gives one that has arguments as [TeX, how many], and then perhaps the first one's default."""
    if not isinstance(given, list) or not given:
        return given
    return definition(name, str(given[0]), str(given[2])) if len(given) > 2 else given[0]
