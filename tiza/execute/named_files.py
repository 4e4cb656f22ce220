"""The files that code names in its strings and imports, which compiled libraries may open unseen."""

import ast
import functools
import glob
import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from tiza.activities.syntax_tree import syntax_tree
from tiza.system.files import public_files
from tiza.system.python_source import imported, possible_path


@functools.lru_cache(maxsize=4096)
def names_in(code: str) -> set[str]:
    """Its strings that may be paths, and the files that its imports would be if they were the author's."""
    nodes = list(ast.walk(syntax_tree(code)))
    modules = {f"{name.partition('.')[0]}.py" for node in nodes for name in imported(node)}
    return {name for name in map(possible_path, nodes) if name and "\0" not in name} | modules


def named_paths(code: str, folder: Path) -> set[Path]:
    """Whether they exist or not. An address counts for its last part, under which code saves a download."""
    names = {posixpath.basename(name) if "://" in name else name for name in names_in(code)}
    return {Path(os.path.normpath(folder / name)) for name in names if name and not Path(name).anchor}


def reachable_files(code: str, folder: Path, root: Path) -> Iterator[Path]:
    """Those of the book that a library could open, given the code's strings."""
    for path in named_paths(code, folder):
        if not path.is_relative_to(root) or path in (folder, root):
            continue
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a string that is too long to be a name)
            yield path
            yield from public_files(path)
        elif os.path.isfile(path):  # noqa: PTH113
            # A shapefile's tables are in files of the same name beside it.
            yield from path.parent.glob(f"{glob.escape(path.stem)}.*")
        elif path.parent != folder and path.parent.is_relative_to(root) and os.path.isdir(path.parent):  # noqa: PTH112
            # The string may be the start of a name, as in f"data/year-{n}.tif".
            yield from path.parent.glob(f"{glob.escape(path.name)}*")
