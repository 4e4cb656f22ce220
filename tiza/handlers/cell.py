"""Runs a code cell in its page's namespace. Output is emitted as it comes; the reply says how it ended."""

import ast
import contextlib
import importlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from tiza.handlers import console, failure, jupyter, magics, settings
from tiza.handlers.dispatch import Json
from tiza.handlers.display import close_figures, display, show_result, showing_figures
from tiza.kit.text import set_language

_COROUTINE = 0x80
"""`inspect.CO_COROUTINE`. That module is slow to import."""

jupyter.install()


class _Notebook:
    """What the cells of a page share."""

    def __init__(self) -> None:
        self.module = ModuleType("__main__")
        vars(self.module).update(new_namespace())
        self.folder: Path | None = None
        self.prepared: set[object] = set()

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        """`pickle` looks for a cell's functions in `__main__`, and `os.chdir` lasts from cell to cell."""
        main, sys.modules["__main__"] = sys.modules["__main__"], self.module
        if not self.folder:
            settings.import_from(str(Path.cwd()))
        with contextlib.chdir(self.folder or "."):
            try:
                yield
            finally:
                sys.modules["__main__"] = main
                self.folder = Path.cwd()


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__", "display": display}


_notebook = _Notebook()


def namespace() -> dict[str, Any]:
    return vars(_notebook.module)


def entered() -> contextlib.AbstractContextManager[None]:
    """For calling what a cell has defined."""
    return _notebook.entered()


def execute(code: str, filename: str, names: dict[str, Any], *, hidden: bool = False) -> None:
    """Run code, then show its last value and its open figures. No traceback quotes `hidden` code."""
    failure.remember("" if hidden else code, filename)
    names.pop("__warningregistry__", None)  # A warning shows on each run, not only the first.
    tree = magics.parse(code, filename)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr) and not _ends_in_semicolon(code, last):
        tree.body.pop()
    else:
        last = None
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with showing_figures():
        _evaluate(compile(tree, filename, "exec", flags), names)
        value = last and _evaluate(compile(ast.Expression(last.value), filename, "eval", flags), names)
        show_result(value)


def _evaluate(code: CodeType, names: dict[str, Any]) -> object:
    value = eval(code, names)
    if code.co_flags & _COROUTINE:
        return importlib.import_module("tiza.handlers.awaiting").complete(value)
    return value


def _ends_in_semicolon(code: str, last: ast.Expr) -> bool:
    """A comment may follow it."""
    rest = code.split("\n")[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
    return rest.lstrip().startswith(b";") or code.rstrip().endswith(";")


def _prepare(code: str, filename: str) -> None:
    """Run code for what it defines, and show nothing."""
    failure.remember(code, filename)
    with console.capture(lambda part: None):
        try:
            _evaluate(compile(code, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), namespace())
        finally:
            close_figures()


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """`reset` empties the namespace. Then `before` runs, once, and then `code`; either may be absent.

    `before` is what the browser can do of the cells above that are not live; with another `turn`, it runs
    again. Parts of the `muted` kinds are not emitted.
    """
    global _notebook
    if request.get("reset"):
        settings.restore()
        _notebook = _Notebook()
    code, before = request.get("code", ""), request.get("before", "")
    if not code and not before:
        return {}
    set_language(request["language"], request.get("phrases"))
    number, muted = request["number"], request.get("muted", ())
    filename = f"<cell {number}>"
    captured = magics.captures(code)

    def send(part: Json) -> None:
        if not captured and part["kind"] not in muted:
            emit(part)

    with _notebook.entered(), settings.noting(before + code), console.capture(send, f"interact-{number}"):
        try:
            if before and (once := (number, request.get("turn"), before)) not in _notebook.prepared:
                _prepare(before, f"<before cell {number}>")
                _notebook.prepared.add(once)
            execute(code, filename, namespace(), hidden=request.get("hidden", False))
        except BaseException as error:
            return {"failure": failure.describe(error, filename)}
    return {}
