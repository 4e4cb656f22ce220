"""The parts that hold a book's own code and data, with the modules of Tiza that run in the browser."""

import ast
import json
import posixpath
import sys
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, library, pyodide
from tiza.pyodide.archive import Files, Parts, archive, cached_parts
from tiza.pyodide.inside import CATALOGUES, CODE, SITE, STDLIB, WORKING
from tiza.system import cache, spinner
from tiza.system.python_source import imported

EAGER_BYTES = 30_000
"""A data file up to this size loads with the code; a larger one when a widget opens it."""
MAX_DATA_BYTES = 200_000_000

_TIZA = Path(__file__).parent.parent
_SHIPPED = (
    "__init__.py",
    "tex/__init__.py",
    "tex/readable.py",
    "kit/**/*.py",
    "handlers/**/*.py",
    "pyodide/inside/*.py",
)
_NOT_SHIPPED = "compiler.py", "deferred_imports.py", "notebook.py"


def shipped_files() -> list[Path]:
    """The modules of Tiza that run in the browser."""
    return [path for pattern in _SHIPPED for path in _TIZA.glob(pattern) if path.name not in _NOT_SHIPPED]


def code_parts(code: Mapping[str, Path]) -> Parts:
    """`book` is all the bytecode, `imports` what it needs of the library, and `sources` the text of `py/`."""
    tiza = {
        f"{SITE}/tiza/{path.relative_to(_TIZA).as_posix()}": path.read_bytes() for path in shipped_files()
    }
    sources = {f"{CODE}/{name}": path.read_bytes() for name, path in code.items() if name.endswith(".py")}
    files = dict(sorted({**tiza, f"{SITE}/tiza/pyodide/__init__.py": b"", **sources}.items()))
    recipe = Path(__file__).read_bytes(), bytecode.COMPILER.read_bytes(), pyodide.VERSION
    key = cache.digest(*recipe, *files, *files.values())

    def make() -> dict[str, bytes]:
        to_start = {
            path: text for path, text in pyodide.stdlib().items() if path.startswith(f"{STDLIB}/encodings/")
        }
        with spinner.step("Compiling the book's Python"):
            book = bytecode.compiled(to_start | files, files, docstrings=True)
        return {"book": archive(book), "sources": archive(sources)}

    def list_imports(folder: Path) -> None:
        names = {name for text in files.values() for name in _library_imports(text)}
        (folder / "modules").write_text(" ".join(sorted(names)), encoding="utf-8")

    modules = (cache.folder("book-imports", key, list_imports) / "modules").read_text(encoding="utf-8")
    return library.imports_part(modules.split()) | cached_parts("book-code", key, make)


def _library_imports(source: bytes) -> Iterator[str]:
    """What a module imports as it loads, but for NumPy's large parts, which few pages would use."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        return
    for name in (name for statement in statements for name in imported(statement)):
        if name.partition(".")[0] in sys.stdlib_module_names or name in ("numpy.typing", "numpy.polynomial"):
            yield name


def data_parts(code: Mapping[str, Path], data: Mapping[str, Path]) -> Parts:
    """`data` has the small files, and an empty stand-in for each large one, which is a part of its own."""
    paths = {f"{CODE}/{name}": path for name, path in code.items() if not name.endswith(".py")}
    paths |= {posixpath.normpath(f"{WORKING}/{name}"): path for name, path in data.items()}
    if sum(path.stat().st_size for path in paths.values()) > MAX_DATA_BYTES:
        largest = max(paths.values(), key=lambda path: path.stat().st_size)
        raise TizaError(
            f"the data files for the browser are over the limit of {MAX_DATA_BYTES // 10**6} MB; "
            f"the largest is {largest.name}, so publish a sample of it"
        )
    parts: Parts = {}
    eager: Files = {}
    deferred = {}
    for name, path in sorted(paths.items()):
        eager[name] = content = path.read_bytes()
        if len(content) > EAGER_BYTES:
            part = f"data-{cache.digest(name)[:8]}"
            parts |= _plain_part(part, {name: content})
            eager[name], deferred[name] = b"", [part]
    eager[f"{CATALOGUES}/data.json"] = json.dumps({"files": deferred}).encode()
    return _plain_part("data", eager) | parts


def _plain_part(name: str, files: Files) -> Parts:
    content = archive(files)
    return cached_parts("book-data", cache.digest(name, content), lambda: {name: content})
