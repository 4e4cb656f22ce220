"""What the configuration of Jupyter Book, MyST, Quarto or MkDocs says that `book.toml` could say too."""

import re
from pathlib import Path
from typing import Any

import msgspec

from tiza.diagnostics import Place
from tiza.model.config import Config
from tiza.system.files import read_text

_KEYS = {
    "_config.yml": {
        "title": "title",
        "authors": "author",
        "language": "sphinx.config.language",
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
    },
    "mkdocs.yml": {
        "title": "site_name",
        "description": "site_description",
        "authors": "site_author",
        "language": "theme.language",
    },
}


def borrowed_settings(folder: Path) -> dict[str, Any]:
    """As keys of `book.toml`. The files are another tool's, so a value that does not fit is passed over."""
    found = {}
    for name, keys in _KEYS.items():
        tree = _read(folder / name)
        for key, path in keys.items():
            value = _fitted(key, _at(tree, path))
            try:
                msgspec.convert({key: value}, Config)
            except msgspec.ValidationError:
                continue
            if value:
                found[key] = value
    return found


def home_stems(folder: Path) -> list[str]:
    """Where the other tool looks for its home page, as paths with no suffix."""
    if isinstance(root := _at(_read(folder / "_toc.yml"), "root"), str):
        return [re.sub(r"^\./|\.(md|ipynb)$", "", root)]
    if mkdocs := _read(folder / "mkdocs.yml"):
        docs = _at(mkdocs, "docs_dir")
        return [
            Path(docs if isinstance(docs, str) else "docs", stem).as_posix() for stem in ("index", "readme")
        ]
    return []


def _read(file: Path) -> object:
    if not file.is_file():
        return None
    import yaml

    try:
        # This loader gives only strings, lists and tables, whatever the tags ask for.
        return yaml.load(read_text(file, Place(file.name)), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None


def _at(tree: object, path: str) -> object:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _fitted(key: str, value: object) -> object:
    if key == "authors":
        return [_at(one, "name") or one for one in (value if isinstance(value, list) else [value])]
    if key == "macros" and isinstance(value, dict):
        # MathJax gives a macro that has arguments as [TeX, how many].
        texts = {name: tex[0] if isinstance(tex, list) and tex else tex for name, tex in value.items()}
        return {name: _at(tex, "macro") or tex for name, tex in texts.items() if name.lstrip("\\").isalpha()}
    return value
