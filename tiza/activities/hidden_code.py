"""The least of a page's hidden cells that the reader's browser needs in order to run the visible ones."""

import ast
from collections.abc import Sequence

from tiza.activities.code_names import (
    DEFINITIONS,
    bound_name,
    changed_names,
    split_imports,
    used_names,
    without_docstrings,
)
from tiza.activities.syntax_tree import syntax_tree


def for_browser(codes: Sequence[str], hidden: Sequence[bool]) -> list[str]:
    """The code to send for each cell, in order. Of a hidden one, only the statements that a later
    visible cell depends on are kept, without comments or docstrings; it may be left empty.
    """
    if not any(hidden):
        return list(codes)
    trees = [split_imports(syntax_tree(code)) for code in codes]
    modules = {bound_name(node) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.alias)}
    # A function looks its names up when it is called, so they may be bound after its own cell.
    wanted: set[str] = set()
    while True:
        sent, in_functions = _sliced(trees, hidden, modules, set(wanted))
        if in_functions <= wanted:
            break
        wanted |= in_functions
    return [
        "\n".join(ast.unparse(without_docstrings(statement)) for statement in kept) if is_hidden else code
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
            changed = changed_names(statement, modules)
            if is_hidden and "*" not in changed and needed.isdisjoint(changed) and always.isdisjoint(changed):
                continue
            kept.append(statement)
            needed -= _replaced(statement)
            needed |= used_names(statement)
            for node in ast.walk(statement):
                if isinstance(node, DEFINITIONS | ast.Lambda):
                    in_functions |= used_names(node)
        sent.append(kept[::-1])
    return sent[::-1], in_functions


def _replaced(statement: ast.stmt) -> set[str]:
    """The names whose earlier values no longer matter after this statement."""
    if isinstance(statement, ast.Assign):
        return {bound_name(node) for target in statement.targets for node in ast.walk(target)}
    return {statement.name} if isinstance(statement, DEFINITIONS) else set()
