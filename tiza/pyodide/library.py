"""The standard library and NumPy, divided by how soon a reader needs them.

| Part | Holds |
|---|---|
| `lean` | What `import numpy` runs, for widgets: bytecode without docstrings |
| `core` | The same for readers' own code, with docstrings |
| `extras`, `random` | The usual modules, as bytecode |
| `pyodide` | Pyodide's own Python layer, and `asyncio`, which needs it |
| `library` | All the rest, as source |
"""

import json
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, changes, codec_tables, fetch, interpreter, sqlite_code
from tiza.pyodide.archive import Files, Parts, archive, cached_parts
from tiza.pyodide.bytecode import importing
from tiza.pyodide.inside import CATALOGUES
from tiza.pyodide.versions import SITE, STDLIB
from tiza.system import cache, spinner

START = importing(["numpy", "json"])
REST = ["extras", "random", "library", "tables", "sqlite", "pyodide"]
"""The parts that complete Python. Pyodide's layer needs all of them, since it can load any compiled code."""
_EXTRAS = [
    *("numpy.ma", "numpy.polynomial", "numpy.fft", "numpy.typing", "numpy.rec"),
    *("bz2", "gzip", "lzma", "urllib.parse"),  # numpy.loadtxt
    *("csv", "dataclasses", "difflib", "fractions", "heapq", "html", "pprint", "statistics", "string"),
    "traceback",
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "utf_16", "utf_8_sig")),
]
_LAYER = ["pyodide", "pyodide.code", "pyodide.ffi", "pyodide._package_loader"]
_NEED_THE_LAYER = ("asyncio", "pyodide")
_MADE_BY_THE_LAYER = "js pyodide_js"
_ONLY_DOCSTRINGS = "_add_newdocs.py", "_add_newdocs_scalars.py"
"""These give NumPy's compiled functions theirs."""
_UNUSED_SUFFIXES = (".pyi", ".pxd", ".h", ".c", ".a", ".pyx", ".pc", ".ini", ".build", ".cfg")


def cache_key() -> str:
    return changes.cache_key(__file__, *bytecode.SOURCES)


def published() -> Files:
    """The standard library and NumPy, unchanged, without what only serves to test or to compile."""
    with zipfile.ZipFile(fetch.numpy_wheel()) as wheel:
        names = (item.filename for item in wheel.infolist() if not item.is_dir())
        return interpreter.stdlib() | {f"{SITE}/{name}": wheel.read(name) for name in names if _is_used(name)}


def sources() -> Files:
    return changes.applied(published(), "integers", "lean")


def _is_used(name: str) -> bool:
    if ".dist-info/" in name:
        return name.endswith("/METADATA")
    return "/tests/" not in name and not name.endswith(_UNUSED_SUFFIXES)


def is_start_binary(path: str) -> bool:
    return path.endswith(".so") and ("/_multiarray_umath." in path or "/_umath_linalg." in path)


def library_parts() -> Parts:
    def make() -> dict[str, bytes]:
        return {name: archive(part) for name, part in _divide(sources()).items()}

    with spinner.step("Compiling Python and NumPy for the browser (first run only)"):
        return cached_parts("library", cache_key(), make, tight=("lean", "core", "extras", "random"))


def imports_part(part: str, modules: Iterable[str], *, lean: bool) -> Parts:
    """What these modules need of the library, beyond `lean` or `core`."""
    names = sorted(modules)

    def make() -> dict[str, bytes]:
        files = sources()
        with spinner.step("Finding what the book's Python imports"):
            start, needed = bytecode.trace(files, START, importing(names)).needed
            paths = needed - start - needing_the_layer(needed)
            return {part: archive(bytecode.compiled(files, paths, docstrings=not lean))}

    return cached_parts("imports", cache.digest(cache_key(), part, *names), make, tight=[part])


def needing_the_layer(paths: Iterable[str]) -> set[str]:
    """These files come only with the part `pyodide`, whose arrival starts that layer."""
    return {path for path in paths if _module(path).partition(".")[0] in _NEED_THE_LAYER}


def with_parents(paths: set[str], files: Files) -> set[str]:
    """With their packages' `__init__.py`: Python would take a folder without one for an empty package."""
    parents = {f"{parent}/__init__.py" for path in paths for parent in PurePosixPath(path).parents}
    return paths | (parents & files.keys())


def _divide(files: Files) -> dict[str, Files]:
    usual = [changes.INTEGER_PROBE, *importing(_EXTRAS)]
    traced = bytecode.trace(files, START, usual, importing(["numpy.random"]), importing(_LAYER))
    if failure := traced.failures.get(changes.INTEGER_PROBE):
        raise TizaError(
            f"the runtime's change 'integers' did not make NumPy's integers 64-bit ({failure}); "
            "bring its row in tiza/pyodide/changes.py up to date with this version of NumPy"
        )
    core, extras, random, layer = traced.needed
    start = {path for path in core if not is_start_binary(path)}
    metadata = {path for path in files if path.endswith(".dist-info/METADATA")}
    layer_only = needing_the_layer(files)
    paths = {
        "core": start | metadata,
        "extras": extras - core,
        "random": with_parents(random - extras, files) - core,
        "pyodide": layer_only,
        "library": files.keys() - random - layer_only - metadata,
    }
    with ThreadPoolExecutor() as pool:
        emptied = {f"{SITE}/numpy/_core/{name}": b"" for name in _ONLY_DOCSTRINGS}
        bare = pool.submit(bytecode.compiled, files | emptied, start, docstrings=False)
        code = bytecode.code_of(files, layer, docstrings=True)
    parts = {
        part: {f"{path}c" if path in code else path: code.get(path, files[path]) for path in held}
        for part, held in paths.items()
    }
    catalogue = {
        "modules": [
            (["extras"], module_names(parts["extras"])),
            (["random"], module_names(parts["random"])),
            (["extras", "random", "library"], module_names(parts["library"])),
            (REST, f"{module_names(layer_only)} {_MADE_BY_THE_LAYER}"),
        ],
        "ahead": [(["tables"], codec_tables.MODULES), (["sqlite"], sqlite_code.MODULE)],
    }
    listed = {f"{CATALOGUES}/library.json": json.dumps(catalogue).encode()}
    return {**parts, "lean": bare.result() | listed, "core": parts["core"] | listed}


def _module(path: str) -> str:
    inner = path.removeprefix(f"{SITE}/").removeprefix(f"{STDLIB}/")
    return inner.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def module_names(paths: Iterable[str]) -> str:
    return " ".join(sorted(_module(path) for path in paths if path.endswith((".py", ".pyc", ".so"))))
