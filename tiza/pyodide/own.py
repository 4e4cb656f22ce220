"""The parts that hold a book's own code and data, with the modules of Tiza that run in the browser."""

import ast
import functools
import json
import posixpath
import sys
import warnings
from collections.abc import Callable, Container, Mapping
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import bytecode, changes, interpreter, library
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
_FOR_WIDGETS = "tiza.handlers", "tiza.handlers.widget", "tiza.handlers.drill"
_NOT_SHIPPED = "compiler.py", "notebook.py"


def shipped_files() -> list[Path]:
    """The modules of Tiza that run in the browser."""
    return [path for pattern in _SHIPPED for path in _TIZA.glob(pattern) if path.name not in _NOT_SHIPPED]


def code_parts(code: Mapping[str, Path], *, compiles: bool) -> Parts:
    """`tiza`, `handlers` and `book` are bytecode, and `sources` is the text of `py/`.

    `imports` is what widgets need of the library to load their code, and `cell-imports` what cells need.
    """
    tiza = {
        f"{SITE}/tiza/{path.relative_to(_TIZA).as_posix()}": path.read_bytes() for path in shipped_files()
    }
    tiza[f"{SITE}/tiza/pyodide/__init__.py"] = b""
    for_widgets = _remembered(_widget_handlers, tiza)
    in_handlers = [path for path in tiza if path.startswith(f"{SITE}/tiza/handlers/")]
    handlers = {path: tiza.pop(path) for path in in_handlers if path not in for_widgets}
    catalogue = {"modules": [(["cell-imports", "handlers"], library.module_names(handlers))]}
    tiza[f"{CATALOGUES}/tiza.json"] = json.dumps(catalogue).encode()
    sources = {f"{CODE}/{name}": path.read_bytes() for name, path in code.items() if name.endswith(".py")}
    of_tiza, of_handlers, of_book = (_remembered(_library_imports, one) for one in (tiza, handlers, sources))
    plain = _plain_part("sources", archive(sources))
    return {
        **library.imports_part("imports", of_tiza | of_book, lean=True),
        **library.imports_part("cell-imports", of_tiza | of_handlers, lean=False),
        **_compiled_part("tiza", tiza),
        **_compiled_part("handlers", handlers),
        **(_compiled_part("book", sources) if compiles else {"book": plain["sources"]}),
        **plain,
    }


def _key(files: Files) -> str:
    return cache.digest(changes.cache_key(__file__, *bytecode.SOURCES), archive(files))


def _compiled_part(part: str, files: Files) -> Parts:
    def make() -> dict[str, bytes]:
        with spinner.step("Compiling the book's Python"):
            return {part: archive(bytecode.compiled(files, files, docstrings=True))}

    return cached_parts("book-code", cache.digest(part, _key(files)), make, tight=[part])


def _remembered(find: Callable[[Files], set[str]], files: Files) -> set[str]:
    """Parsing all the code again would slow each build."""

    def fill(folder: Path) -> None:
        (folder / "found").write_text(" ".join(sorted(find(files))), encoding="utf-8")

    key = cache.digest(find.__name__, _key(files))
    return set((cache.folder("book-imports", key, fill) / "found").read_text("utf-8").split())


def _widget_handlers(files: Files) -> set[str]:
    """The paths of the handlers of widgets and drills, and of those that they import as they load."""
    paths = {library.module_names([path]): path for path in files}
    names = list(_FOR_WIDGETS)
    for name in names:
        for statement in _statements(files[paths[name]]):
            names += [other for other in _modules(statement, paths) if other in paths and other not in names]
    return {paths[name] for name in names}


def _library_imports(files: Files) -> set[str]:
    """What the modules import as they load, but for NumPy's large parts, which few pages would use."""
    sources = (text for path, text in files.items() if path.endswith(".py"))
    statements = (statement for text in sources for statement in _statements(text))
    names = {name for statement in statements for name in _modules(statement, _standard_modules())}
    small = "numpy.typing", "numpy.polynomial"
    return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names or name in small}


def _modules(statement: ast.stmt, known: Container[str]) -> list[str]:
    """Those that it imports. In `from a import b`, `a.b` is one too if it is `known`."""
    inner = (
        f"{top}.{alias.name}" for top in imported(statement) for alias in getattr(statement, "names", ())
    )
    return [*imported(statement), *(name for name in inner if name in known)]


@functools.cache
def _standard_modules() -> set[str]:
    return set(library.module_names(interpreter.stdlib()).split())


@functools.lru_cache(maxsize=4096)
def _statements(source: bytes) -> list[ast.stmt]:
    """Its imports that run as it loads."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return [each for each in ast.parse(source).body if isinstance(each, ast.Import | ast.ImportFrom)]
    except (SyntaxError, ValueError):
        return []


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
