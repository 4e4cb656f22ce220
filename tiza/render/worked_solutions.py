"""Takes the worked solution out of a drill's Python, which the browser runs to draw fresh numbers.

The `solution` of each `Problem(...)` is emptied. Then every variable, function and import that served only
to write it goes too, in whichever module it is.
"""

import ast
import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tiza.activities.code_names import (
    DEFINITIONS,
    changed_names,
    split_imports,
    used_names,
    without_docstrings,
)

_GENERATORS = ("default_rng", "Random", "RandomState", "Generator")
_Located = tuple[list[ast.stmt], ast.stmt]
"""A statement, and the block that holds it."""


def without_solutions(
    modules: Mapping[str, ast.Module], drills: set[str], other_code: Sequence[ast.AST]
) -> dict[str, ast.Module]:
    """The modules that change. Only those in `drills` lose solutions; `other_code` may use any name."""
    trees = {name: copy.deepcopy(tree) for name, tree in modules.items()}
    for tree in trees.values():
        split_imports(tree)
    before = {name: ast.dump(tree) for name, tree in trees.items()}
    freed: set[str] = set()
    for node in [node for name in sorted(drills) for node in ast.walk(trees[name])]:
        if isinstance(node, ast.FunctionDef) and (own := _empty_solutions(node)):
            statements = list(_statements(node.body))
            freed |= _sweep(statements, own, _names_outside(node, statements), _generators(node))
    # A method that goes may free functions, and a function methods.
    size = 0
    while size != (size := _size(trees.values())):
        top = [(tree.body, statement) for tree in trees.values() for statement in tree.body]
        freed = _sweep(top, freed, {"draw"}.union(*map(_mentioned, other_code)), set())
        freed |= _sweep_methods([statement for _, statement in top], freed, other_code)
    return {name: without_docstrings(tree) for name, tree in trees.items() if ast.dump(tree) != before[name]}


def _size(trees: Iterable[ast.AST]) -> int:
    return sum(1 for tree in trees for _ in ast.walk(tree))


def _empty_solutions(function: ast.FunctionDef) -> set[str]:
    """Returns the names that they mentioned."""
    names: set[str] = set()
    for call in list(ast.walk(function)):
        if isinstance(call, ast.Call) and _called(call) == "Problem":
            keywords = [keyword for keyword in call.keywords if keyword.arg == "solution"]
            names.update(*map(_mentioned, (*call.args[2:], *keywords)))
            call.args[2:] = [ast.List([], ast.Load()) for _ in call.args[2:]]
            for keyword in keywords:
                keyword.value = ast.List([], ast.Load())
    return names


def _called(node: ast.AST) -> str:
    """`f`, of the call `a.b.f(x)`."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _statements(block: list[ast.stmt]) -> Iterator[_Located]:
    """A loop or an `if` counts as one statement, unless it can leave the function."""
    for statement in block:
        if _leaves(statement) and hasattr(statement, "body"):
            for inner in (statement.body, getattr(statement, "orelse", [])):
                yield from _statements(inner)
        else:
            yield block, statement


def _leaves(statement: ast.stmt) -> bool:
    exits = ast.Return | ast.Raise | ast.Break | ast.Continue
    return not isinstance(statement, DEFINITIONS) and any(isinstance(n, exits) for n in ast.walk(statement))


def _names_outside(node: ast.AST, statements: list[_Located]) -> set[str]:
    """Those in the rest of a function, such as in the conditions that hold these statements."""
    listed = {id(statement) for _, statement in statements}
    names, pending = set(), [node]
    while pending:
        each = pending.pop()
        if isinstance(each, ast.Name):
            names.add(each.id)
        pending += (child for child in ast.iter_child_nodes(each) if id(child) not in listed)
    return names


def _generators(function: ast.FunctionDef) -> set[str]:
    """The names of its sources of chance. Dropping one draw would change the numbers that follow it."""
    names = {"rng", "random"}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and _called(node.value) in _GENERATORS:
            names |= changed_names(node, set())
    return names


def _mentioned(node: ast.AST) -> set[str]:
    inner = list(ast.walk(node))
    attributes = {each.attr for each in inner if isinstance(each, ast.Attribute)}
    renamed = {each.name for each in inner if isinstance(each, ast.alias) and each.asname}
    return used_names(node) | attributes | renamed


def _sweep(statements: list[_Located], freed: set[str], needed: set[str], generators: set[str]) -> set[str]:
    """Removes the statements that serve `freed` and nothing else. Returns it, with what they mentioned."""
    changes = {id(statement): changed_names(statement, set()) for _, statement in statements}
    mentions = {id(statement): _mentioned(statement) for _, statement in statements}
    doubtful: dict[int, _Located] = {}
    freed = set(freed)
    while more := [
        (block, statement)
        for block, statement in statements
        if id(statement) not in doubtful
        and changes[id(statement)] & freed
        and not (_leaves(statement) or mentions[id(statement)] & generators)
    ]:
        for block, statement in more:
            doubtful[id(statement)] = block, statement
            freed |= mentions[id(statement)]
    needed = needed.union(*(names for key, names in mentions.items() if key not in doubtful))
    while kept := [key for key in doubtful if changes[key] & needed]:
        for key in kept:
            del doubtful[key]
            needed |= mentions[key]
    for block, statement in doubtful.values():
        block[block.index(statement)] = ast.Pass()
    return freed


def _sweep_methods(top: list[ast.stmt], freed: set[str], other_code: Sequence[ast.AST]) -> set[str]:
    """Removes the freed methods that no code names any more, and returns what they mentioned.

    A class with a base keeps its own, since the base may call them.
    """
    needed = set[str]().union(*map(_mentioned, (*top, *other_code)))
    mentioned: set[str] = set()
    for owner in top:
        if isinstance(owner, ast.ClassDef) and not owner.bases:
            for index, method in enumerate(owner.body):
                if isinstance(method, ast.FunctionDef) and method.name in freed - needed:
                    mentioned |= _mentioned(method)
                    owner.body[index] = ast.Pass()
    return mentioned
