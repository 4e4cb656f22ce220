"""The build's way to `inside/compiler.py`."""

import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import pyodide
from tiza.pyodide.archive import Files, archive
from tiza.pyodide.inside import STDLIB
from tiza.system import node

COMPILER = Path(__file__).parent / "inside" / "compiler.py"


def trace(files: Files, groups: Sequence[Iterable[str]]) -> list[set[str]]:
    """Import each group of modules in turn, and give the files that have been needed up to each."""
    records = _run(files, ["trace", *(" ".join(group) for group in groups)])
    return [files.keys() & record.decode().split("\n") for record in records]


def compiled(files: Files, paths: Iterable[str], *, docstrings: bool) -> Files:
    """The files at `paths`, with `NAME.pyc` in the place of each `NAME.py`."""
    chosen = {path: files[path] for path in sorted(paths)}
    sources = [path for path in chosen if path.endswith(".py")]
    for path, code in zip(sources, _run(files, ["0" if docstrings else "2", *sources]), strict=True):
        if code:
            del chosen[path]
            chosen[f"{path}c"] = code
    return chosen


def _run(files: Files, job: list[str]) -> list[bytes]:
    own = {f"{STDLIB}/compiler.py": COMPILER.read_bytes(), "/job": "\n".join(job).encode()}
    with tempfile.TemporaryDirectory() as folder:
        script, library, output = (Path(folder, name) for name in ("script", "library", "output"))
        script.write_bytes(pyodide.script())
        library.write_bytes(archive(files | own))
        paths = script, pyodide.file("pyodide.asm.wasm"), library, output
        result = subprocess.run(
            [*node.command("compile"), *map(str, paths)], capture_output=True, check=False
        )
        if result.returncode:
            said = " ".join(result.stderr.decode(errors="replace").split()[-40:])
            raise TizaError(f"Pyodide could not run under Node to compile the browser's Python: {said}")
        records = []
        with output.open("rb") as stream:
            while size := stream.read(4):
                records.append(stream.read(int.from_bytes(size)))
        return records
