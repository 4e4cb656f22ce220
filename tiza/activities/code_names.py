"""The names that a piece of Python uses and changes, as far as can be told without running it."""

import ast
from typing import TypeVar

Tree = TypeVar("Tree", bound=ast.AST)

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_SETTING_CALLS = ("seed", "set", "use", "filterwarnings", "simplefilter", "chdir", "rc", "init_")
"""How the names start of functions that change a library's state, such as `set_printoptions`."""
_ONLY_SHOW = ("print", "display", "glue")


def used_names(node: ast.AST) -> set[str]:
    """The names that a statement or function takes from outside itself."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(node) for name in used_names(child)}
    if isinstance(node, ast.AugAssign):
        names.add(root_name(node.target))
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        inner = list(ast.walk(node))
        local = {bound_name(each) for each in inner} | {
            each.arg for each in inner if isinstance(each, ast.arg)
        }
        shared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
        return names - (local - shared) | used_names(node.args)
    return names


def changed_names(node: ast.AST, modules: set[str]) -> set[str]:
    """The names that a statement binds, or whose values it may alter. `*` is any name at all."""
    if isinstance(node, DEFINITIONS):
        return {node.name}
    names = {bound_name(node)}
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        names.add("*" if root_name(node) in modules else root_name(node))
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        names |= _changed_by_call(node.value, modules)
    return names.union(*(changed_names(child, modules) for child in ast.iter_child_nodes(node))) - {""}


def _changed_by_call(call: ast.Call, modules: set[str]) -> set[str]:
    """A call whose result is not kept is made for its effect, on its object or on its arguments."""
    owner, path = root_name(call.func), ast.unparse(call.func).split(".")
    if path[-1] in _ONLY_SHOW:
        return set()
    if owner not in modules:
        return {owner, *map(root_name, call.args)} if len(path) == 1 else {owner}
    if path[-1].startswith(_SETTING_CALLS) or not {"rcParams", "path"}.isdisjoint(path):
        return {"*"}
    return set(map(root_name, call.args[:1])) if path[-1] in ("shuffle", "fill_diagonal") else set()


def root_name(node: ast.AST) -> str:
    """`a` of `a.b[0].c()`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def bound_name(node: ast.AST) -> str:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return node.id if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) else ""


def without_docstrings(tree: Tree) -> Tree:
    for node in ast.walk(tree):
        if isinstance(node, DEFINITIONS | ast.Module) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def split_imports(tree: ast.Module) -> ast.Module:
    """One name to each import at the top level, so that each can be kept or dropped alone."""
    tree.body = [ast.copy_location(one, whole) for whole in tree.body for one in _one_name_each(whole)]
    return tree


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.ImportFrom):
        return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in statement.names]
    if isinstance(statement, ast.Import):
        return [ast.Import([alias]) for alias in statement.names]
    return [statement]
