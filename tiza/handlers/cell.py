"""Runs a code cell in its page's namespace. Output is emitted as it comes; the reply says how it ended."""

import ast
import importlib
import os
import sys
from collections.abc import Callable
from typing import Any

from tiza.handlers import console, failure, magics
from tiza.handlers.dispatch import Json
from tiza.kit.layout import output_html
from tiza.kit.text import set_language

os.environ["MPLBACKEND"] = "module://tiza.handlers.pyplot"


def display(*values: object) -> None:
    """Show values as a cell shows its last one."""
    for value in values:
        if html := output_html(value):
            console.current().figure(html)
        elif (figures := sys.modules.get("matplotlib.figure")) and isinstance(value, figures.Figure):
            importlib.import_module("tiza.handlers.pyplot").draw(value)
        else:
            console.current().write("value", f"{value!r}\n")


def new_namespace() -> dict[str, Any]:
    return {"__name__": "__main__", "display": display}


_namespace = new_namespace()


def namespace() -> dict[str, Any]:
    return _namespace


def execute(code: str, filename: str, names: dict[str, Any]) -> None:
    """Run code, then show its last value and the figures that it left open."""
    failure.remember(code, filename)
    names.pop("__warningregistry__", None)  # A warning shows on each run, not only the first.
    tree = magics.parse(code, filename)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr) and not code.rstrip().endswith(";"):
        tree.body.pop()
    else:
        last = None
    exec(compile(tree, filename, "exec"), names)
    value = eval(compile(ast.Expression(last.value), filename, "eval"), names) if last else None
    # `plt.plot(...)` returns its lines, and nobody wants to read those.
    sample = value[0] if isinstance(value, list) and value else value
    kind = type(sample)
    if value is not None and (not kind.__module__.startswith("matplotlib.") or kind.__name__ == "Figure"):
        display(value)
    if "matplotlib.pyplot" in sys.modules:
        importlib.import_module("tiza.handlers.pyplot").show()


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    """`reset` empties the namespace, before `code` if there is any."""
    global _namespace
    if request.get("reset"):
        _namespace = new_namespace()
    if "code" not in request:
        return {}
    set_language(request["language"], request.get("phrases"))
    filename = f"<cell {request['number']}>"
    with console.capture(emit):
        try:
            execute(request["code"], filename, _namespace)
        except BaseException as error:
            return {"failure": failure.describe(error, filename)}
    return {}
