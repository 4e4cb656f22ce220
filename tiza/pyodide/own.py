"""The parts that hold a book's own code and data, with the modules of Tiza that run in the browser."""

import ast
import json
import posixpath
import sys
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, changes, library
from tiza.pyodide.archive import Files, Parts, archive, cached_parts
from tiza.pyodide.inside import CATALOGUES, CODE, WORKING
from tiza.pyodide.versions import SITE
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
_FOR_WIDGETS = "__init__.py", "dispatch.py", "drill.py", "target.py", "task.py", "widget.py"
_NOT_SHIPPED = "compiler.py", "deferred_imports.py", "notebook.py"


def shipped_files() -> list[Path]:
    """The modules of Tiza that run in the browser."""
    return [path for pattern in _SHIPPED for path in _TIZA.glob(pattern) if path.name not in _NOT_SHIPPED]


def code_parts(code: Mapping[str, Path]) -> Parts:
    """`tiza`, `handlers` and `book` are bytecode, and `sources` is the text of `py/`.

    `imports` is what widgets need of the library to load their code, and `cell-imports` what cells need.
    """
    tiza = {
        f"{SITE}/tiza/{path.relative_to(_TIZA).as_posix()}": path.read_bytes() for path in shipped_files()
    }
    tiza[f"{SITE}/tiza/pyodide/__init__.py"] = b""
    folder = f"{SITE}/tiza/handlers/"
    for_cells = [
        path for path in tiza if path.startswith(folder) and path.removeprefix(folder) not in _FOR_WIDGETS
    ]
    handlers = {path: tiza.pop(path) for path in for_cells}
    catalogue = {"modules": [(["cell-imports", "handlers"], library.module_names(handlers))]}
    tiza[f"{CATALOGUES}/tiza.json"] = json.dumps(catalogue).encode()
    sources = {f"{CODE}/{name}": path.read_bytes() for name, path in code.items() if name.endswith(".py")}
    return {
        **library.imports_part("imports", _imports_of(tiza) | _imports_of(sources), lean=True),
        **library.imports_part("cell-imports", _imports_of(tiza) | _imports_of(handlers), lean=False),
        **_compiled_part("tiza", tiza),
        **_compiled_part("handlers", handlers),
        **_compiled_part("book", sources),
        **_plain_part("sources", archive(sources)),
    }


def _key(files: Files) -> str:
    return cache.digest(changes.cache_key(__file__, *bytecode.SOURCES), archive(files))


def _compiled_part(part: str, files: Files) -> Parts:
    def make() -> dict[str, bytes]:
        with spinner.step("Compiling the book's Python"):
            return {part: archive(bytecode.compiled(files, files, docstrings=True))}

    return cached_parts("book-code", cache.digest(part, _key(files)), make, tight=[part])


def _imports_of(files: Files) -> set[str]:
    def fill(folder: Path) -> None:
        names = {name for path in files if path.endswith(".py") for name in _library_imports(files[path])}
        (folder / "modules").write_text(" ".join(sorted(names)), encoding="utf-8")

    return set((cache.folder("book-imports", _key(files), fill) / "modules").read_text("utf-8").split())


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
    """`data` has the small files, and a stand-in for each large one, which is a part of its own."""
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
    later = {}
    for name, path in sorted(paths.items()):
        content = path.read_bytes()
        if len(content) > EAGER_BYTES:
            part = f"data-{cache.digest(name)[:8]}"
            later[part] = {name: content}
            parts |= _plain_part(part, archive(later[part]))
        else:
            eager[name] = content
    return _plain_part("data", archive(eager, later)) | parts


def _plain_part(name: str, content: bytes) -> Parts:
    return cached_parts("book-data", cache.digest(name, content), lambda: {name: content})
