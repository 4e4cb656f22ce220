"""The build's way to `inside/compiler.py`."""

import marshal
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiza.diagnostics import TizaError
from tiza.pyodide import changes, interpreter
from tiza.pyodide.archive import Files, archive
from tiza.pyodide.versions import STDLIB
from tiza.system import node

COMPILER = Path(__file__).parent / "inside" / "compiler.py"
SOURCES = __file__, str(COMPILER), interpreter.__file__
"""What decides the results, for the keys of caches."""


@dataclass(frozen=True, slots=True)
class Traced:
    needed: list[set[str]]
    """The files imported or opened up to the end of each group."""
    failures: dict[str, str]
    """The exception of each statement that raised one."""
    left: Files
    """What the statements wrote in the home folder."""


def trace(files: Files, *groups: Sequence[str]) -> Traced:
    """Run groups of statements, one after another, in an interpreter that has these files."""
    needed, failures, left = run(files, "trace", [list(group) for group in groups])
    return Traced([files.keys() & paths for paths in needed], failures, left)


def importing(modules: Iterable[str]) -> list[str]:
    return [f"import {name}" for name in modules]


def code_of(files: Files, paths: Iterable[str], *, docstrings: bool) -> Files:
    """The bytecode of the Python files among `paths`, by the path of the source."""
    sources = {path: files[path] for path in sorted(paths) if path.endswith(".py")}
    if not sources or not changes.uses("bytecode"):
        return {}
    to_start = {path: text for path, text in interpreter.stdlib().items() if "/encodings/" in path}
    code: Files = run(to_start | sources, "compile_files", list(sources), 0 if docstrings else 2)
    return code


def compiled(files: Files, paths: Iterable[str], *, docstrings: bool) -> Files:
    """The files at `paths`, with `NAME.pyc` in the place of each `NAME.py`."""
    chosen = {path: files[path] for path in sorted(paths)}
    for path, code in code_of(files, chosen, docstrings=docstrings).items():
        del chosen[path]
        chosen[f"{path}c"] = code
    return chosen


def run(files: Files, function: str, *arguments: Any) -> Any:
    """Plain data crosses in an old version of `marshal`'s format, which every Python reads."""
    own = {f"{STDLIB}/compiler.py": COMPILER.read_bytes(), "/job": marshal.dumps((function, arguments), 2)}
    with tempfile.TemporaryDirectory() as folder:
        script, library, output = (Path(folder, name) for name in ("script", "library", "output"))
        script.write_bytes(interpreter.script())
        library.write_bytes(archive(files | own))
        paths = script, interpreter.file("pyodide.asm.wasm"), library, output
        result = subprocess.run(
            [*node.command("compile"), *map(str, paths)], capture_output=True, check=False
        )
        if result.returncode or not output.exists():
            said = " ".join(result.stderr.decode(errors="replace").split()[-40:])
            raise TizaError(f"Pyodide could not run under Node to compile the browser's Python: {said}")
        return marshal.loads(output.read_bytes())
