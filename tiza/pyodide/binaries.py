"""The compiled code: Pyodide itself and NumPy's extension modules."""

from pathlib import Path

from tiza.pyodide import fetch, library, pyodide
from tiza.pyodide.archive import Parts, archive, cached_parts
from tiza.system import cache, spinner


def binary_parts() -> Parts:
    def make() -> dict[str, bytes]:
        files = library.sources()
        return {
            "script": pyodide.script(),
            "wasm": pyodide.file("pyodide.asm.wasm").read_bytes(),
            "numpy": archive({path: files[path] for path in filter(library.is_start_binary, files)}),
            "random": archive({path: files[path] for path in filter(library.is_random_binary, files)}),
        }

    recipe = (Path(__file__).with_name(name).read_bytes() for name in ("binaries.py", "pyodide.py"))
    with spinner.step("Packing Pyodide (first run only)"):
        return cached_parts("binaries", cache.digest(pyodide.VERSION, fetch.NUMPY, *recipe), make)
