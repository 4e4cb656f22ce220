"""Other tools' YAML as plain strings, lists and tables, and ways to look into it."""

import copy
import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tiza.diagnostics import Place, TizaError
from tiza.system.files import read_text, stamp

MAX_VALUES = 200_000
MAX_DEPTH = 40


def read_yaml(file: Path, name: str) -> dict[str, Any]:
    """Empty if there is no such file. `name` is its path in messages."""
    return copy.deepcopy(_read_yaml(file, name, stamp(file))) if file.is_file() else {}


@functools.lru_cache(maxsize=64)
def _read_yaml(file: Path, name: str, _stamp: object) -> dict[str, Any]:
    return parse_yaml(read_text(file, Place(name)), Place(name))


def parse_yaml(text: str, place: Place) -> dict[str, Any]:
    """Every scalar stays a string, and tags such as `!!python/name:` construct nothing."""
    import yaml

    remaining = MAX_VALUES

    def plain(node: yaml.Node | None, depth: int) -> object:
        nonlocal remaining
        remaining -= 1
        # Aliases can multiply a short text, or make it hold itself.
        if remaining < 0 or depth > MAX_DEPTH:
            raise RecursionError
        if isinstance(node, yaml.SequenceNode):
            return [plain(item, depth + 1) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            own = {str(plain(key, depth + 1)): plain(value, depth + 1) for key, value in node.value}
            inherited = reversed(as_list(own.pop("<<", None)))
            return {key: value for base in (*inherited, own) for key, value in as_table(base).items()}
        return "" if node is None or node.tag.endswith(":null") else node.value

    try:
        return as_table(plain(next(yaml.compose_all(text, yaml.SafeLoader), None), 0))
    except RecursionError:
        limits = f"{MAX_VALUES} values or {MAX_DEPTH} levels"
        raise TizaError(f"this YAML is over the limit of {limits}", place) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", "it holds a character that YAML forbids")
        fix = "put text that has a colon in 'single quotes', and indent with spaces"
        at = Place(place.path, place.line + (mark.line if mark else 0))
        raise TizaError(f"this is not valid YAML: {problem}; {fix}", at) from error


def at(tree: object, path: str) -> object:
    """The value at a path such as `book.chapters`, or None."""
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, Mapping) else None
    return tree


def as_table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    """Most tools take a single value where they expect a list."""
    return value if isinstance(value, list) else [value] if value else []


def as_text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def as_texts(value: object) -> list[str]:
    return [text for item in as_list(value) if (text := as_text(item))]


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "on")


def is_false(value: object) -> bool:
    return str(value).lower() in ("false", "no", "off")


def merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """As Quarto and MyST combine files: tables key by key, and lists end to end."""
    result = dict(base)
    for key, value in over.items():
        old = result.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            result[key] = merged(old, value)
        elif isinstance(old, list) and isinstance(value, list):
            result[key] = old + value
        else:
            result[key] = value
    return result
