"""The packages that a course names in its requirements files, and which of them an import stands for."""

import functools
import importlib.metadata
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import yaml
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from tiza.diagnostics import Place, TizaError
from tiza.system.files import read_text

_FOLDERS = ".", "binder", ".binder", "content", "docs", "book"


def named_in(book: Path, more: Iterable[str] = ()) -> tuple[dict[str, Requirement], list[str]]:
    """By normalised name, and what to say of each file that cannot be read, should a package be missing.

    Addresses, folders and pip's options name nothing that the browser could use.
    """
    lines, faults = [*more], []
    for folder in (book / name for name in _FOLDERS):
        for pattern, read in _READERS.items():
            for file in sorted(folder.glob(pattern)):
                try:
                    lines += _read(file, read, book)
                except TizaError as error:
                    faults.append(error.message)
    found: dict[str, Requirement] = {}
    for line in lines:
        try:
            requirement = Requirement(line)
        except InvalidRequirement:
            continue
        if not requirement.url:
            found.setdefault(canonicalize_name(requirement.name), requirement)
    return found, faults


def providing(module: str, named: dict[str, Requirement]) -> Requirement | None:
    """The author's environment knows which package has the module; failing that, their names must agree."""
    own = canonicalize_name(module)
    installed = map(canonicalize_name, _installed_modules().get(module, ()))
    return next((named[n] for n in (*installed, own, f"python-{own}", f"py{own}") if n in named), None)


_installed_modules = functools.cache(importlib.metadata.packages_distributions)


def _read(file: Path, read: Callable[[Path], Iterator[str]], book: Path) -> list[str]:
    try:
        return list(read(file))
    except (OSError, yaml.YAMLError, tomllib.TOMLDecodeError, AttributeError, TypeError) as error:
        said = " ".join(str(error).split())
        raise TizaError(f"{file.relative_to(book).as_posix()} cannot be read ({said}); correct it") from error


def _text(file: Path) -> str:
    return read_text(file, Place(file.name))


def _pip_lines(file: Path, within: tuple[Path, ...] = ()) -> Iterator[str]:
    for line in re.sub(r"\\\r?\n", " ", _text(file)).splitlines():
        if included := re.match(r"\s*(?:-r|--requirement)[\s=]*([^\s#]+)", line):
            other = (file.parent / included[1]).resolve()
            if other.is_file() and other not in within:
                yield from _pip_lines(other, (*within, other))
        else:
            yield re.split(r"(?:^|\s)(?:#|--)", line)[0].strip()


def _conda_lines(file: Path) -> Iterator[str]:
    for entry in (yaml.safe_load(_text(file)) or {}).get("dependencies") or ():
        if isinstance(entry, dict):
            yield from map(str, entry.get("pip") or ())
        # As in conda-forge::name=1.2=build. Its versions are conda's, so only the name counts.
        elif name := re.match(r"(?:.*::)?([\w.-]+)", str(entry)):
            yield name[1]


def _project_lines(file: Path) -> Iterator[str]:
    yield from tomllib.loads(_text(file)).get("project", {}).get("dependencies", ())


_READERS: dict[str, Callable[[Path], Iterator[str]]] = {
    "requirements*.txt": _pip_lines,
    "environment.y*ml": _conda_lines,
    "pyproject.toml": _project_lines,
}
