"""The least of a page's hidden cells that the reader's browser needs in order to run the visible ones."""

import ast
from collections.abc import Sequence

from tiza.activities.syntax_tree import syntax_tree

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_SETTING_CALLS = ("seed", "set", "use", "filterwarnings", "simplefilter", "chdir", "rc", "init_")
"""How the names start of functions that change a library's state, such as `set_printoptions`."""
_ONLY_SHOW = ("print", "display", "glue")


def for_browser(codes: Sequence[str], hidden: Sequence[bool]) -> list[str]:
    """The code to send for each cell, in order. Of a hidden one, only the statements that a later
    visible cell depends on are kept, without comments or docstrings; it may be left empty.
    """
    trees = [syntax_tree(code) for code in codes]
    modules = {_bound(node) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.alias)}
    # A function looks its names up when it is called, so they may be bound after its own cell.
    wanted: set[str] = set()
    while True:
        sent, in_functions = _sliced(trees, hidden, modules, set(wanted))
        if in_functions <= wanted:
            break
        wanted |= in_functions
    return [
        "\n".join(ast.unparse(_without_docstrings(statement)) for statement in kept) if is_hidden else code
        for code, is_hidden, kept in zip(codes, hidden, sent, strict=True)
    ]


def _sliced(
    trees: Sequence[ast.Module], hidden: Sequence[bool], modules: set[str], always: set[str]
) -> tuple[list[list[ast.stmt]], set[str]]:
    """Walks from the last statement to the first. Returns those kept, and the names their functions use."""
    needed: set[str] = set()
    in_functions: set[str] = set()
    sent: list[list[ast.stmt]] = []
    visible_later = False
    for tree, is_hidden in zip(reversed(trees), reversed(hidden), strict=True):
        visible_later = visible_later or not is_hidden
        kept = []
        for statement in reversed(tree.body) if visible_later else []:
            changed = _changed(statement, modules)
            if is_hidden and "*" not in changed and needed.isdisjoint(changed) and always.isdisjoint(changed):
                continue
            kept.append(statement)
            needed -= _replaced(statement)
            needed |= _used(statement)
            for node in ast.walk(statement):
                if isinstance(node, _DEFINITIONS | ast.Lambda):
                    in_functions |= _used(node)
        sent.append(kept[::-1])
    return sent[::-1], in_functions


def _used(node: ast.AST) -> set[str]:
    """The names that a statement or function takes from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in _used(child)}
    if isinstance(node, ast.AugAssign):
        names.add(_root(node.target))
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        inner = list(ast.walk(node))
        local = {_bound(each) for each in inner} | {each.arg for each in inner if isinstance(each, ast.arg)}
        shared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
        return names - (local - shared) | _used(node.args)
    return names


def _replaced(statement: ast.stmt) -> set[str]:
    """The names whose earlier values no longer matter after this statement."""
    if isinstance(statement, ast.Assign):
        return {_bound(node) for target in statement.targets for node in ast.walk(target)}
    return {statement.name} if isinstance(statement, _DEFINITIONS) else set()


def _changed(node: ast.AST, modules: set[str]) -> set[str]:
    """The names that a statement binds, or whose values it may alter. `*` is any name at all."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    names = {_bound(node)}
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        names.add("*" if _root(node) in modules else _root(node))
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        names |= _changed_by_call(node.value, modules)
    return names.union(*(_changed(child, modules) for child in ast.iter_child_nodes(node))) - {""}


def _changed_by_call(call: ast.Call, modules: set[str]) -> set[str]:
    """A call whose result is not kept is made for its effect, on its object or on its arguments."""
    owner, path = _root(call.func), ast.unparse(call.func).split(".")
    if path[-1] in _ONLY_SHOW:
        return set()
    if owner not in modules:
        return {owner, *map(_root, call.args)} if len(path) == 1 else {owner}
    if path[-1].startswith(_SETTING_CALLS) or not {"rcParams", "path"}.isdisjoint(path):
        return {"*"}
    return set(map(_root, call.args[:1])) if path[-1] in ("shuffle", "fill_diagonal") else set()


def _root(node: ast.AST) -> str:
    """`a` of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _bound(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.id if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) else ""


def _without_docstrings(statement: ast.stmt) -> ast.stmt:
    for node in ast.walk(statement):
        if isinstance(node, _DEFINITIONS) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return statement
