"""Reads an author's Python without running it."""

import ast
import warnings

from tiza.handlers import magics


def syntax_tree(code: str) -> ast.Module:
    """Empty if the code does not parse: running it reports the fault."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return magics.parse(code, "<cell>")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
