"""What Python code shows without being run: the modules that it imports, and the files that it may open."""

import ast

_MAX_PATH = 260


def imported(node: ast.AST) -> list[str]:
    """The modules that this statement imports by their full names; none for any other node."""
    match node:
        case ast.Import(names=aliases):
            return [alias.name for alias in aliases]
        case ast.ImportFrom(module=str(module), level=0):
            return [module]
    return []


def possible_path(node: ast.AST) -> str:
    """The node's text, if it is a string that could name a file; otherwise ""."""
    text = node.value if isinstance(node, ast.Constant) else None
    return text if isinstance(text, str) and len(text) < _MAX_PATH and text.strip("./\\ ") else ""
