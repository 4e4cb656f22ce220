"""Finds the two slips that would make every check of a coding exercise fail, whatever its hint says."""

import ast
import difflib
from collections.abc import Iterator
from typing import Any

from tiza.handlers.dispatch import Json


def missing_name(error: BaseException, names: dict[str, Any]) -> Json:
    """If the checks asked for a name that the reader's code lacks: that name, and what it has instead."""
    if not isinstance(error, NameError) or not error.name or error.name in names:
        return {}
    step = error.__traceback__
    while step:
        if step.tb_frame.f_globals is names:
            return {}
        step = step.tb_next
    own = [name for name, value in names.items() if getattr(value, "__globals__", None) is names]
    lowered = {name.lower(): name for name in names if not name.startswith("__")}
    near = [lowered[name] for name in difflib.get_close_matches(error.name.lower(), lowered, 1, 0.75)]
    found = near or (own if len(own) == 1 else [""])
    return {"problem": "undefined", "missing": error.name, "found": found[0]}


def lacks_return(code: str, *uses: str) -> bool:
    """Whether any of `uses` needs the value of a function of `code` that never returns one."""
    silent = {
        node.name
        for node in _parsed(code).body
        if isinstance(node, ast.FunctionDef) and not any(map(_gives_something, _own_nodes(node)))
    }
    nodes = [node for source in uses for node in ast.walk(_parsed(source))]
    discarded = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = (node for node in nodes if isinstance(node, ast.Call) and node not in discarded)
    return any(isinstance(call.func, ast.Name) and call.func.id in silent for call in calls)


def _gives_something(node: ast.AST) -> bool:
    return isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and bool(node.value))


def _own_nodes(function: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(function):
        if not isinstance(child, ast.FunctionDef):
            yield child
            yield from _own_nodes(child)


def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.Module([], [])
