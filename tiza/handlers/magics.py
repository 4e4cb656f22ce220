"""Lets a cell written for Jupyter run as plain Python."""

import ast
import re

_TIMED = re.compile(r"^([ \t]*)%time +(?=\S)", re.MULTILINE)
_COMMAND = re.compile(r"^([ \t]*)(?:[%!].*|\?\??[\w.]+|[\w.]+\?\??)[ \t]*$", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time\b|capture\b)")


def parse(code: str, filename: str) -> ast.Module:
    """Magics, shell commands and `name?` become `pass`, so each line keeps its number."""
    try:
        return ast.parse(code, filename)
    except SyntaxError:
        plain = "" if _OTHER_LANGUAGE.match(code) else _COMMAND.sub(r"\1pass", _TIMED.sub(r"\1", code))
        if plain == code:
            raise
    return ast.parse(plain, filename)


def captures(code: str) -> bool:
    """Whether the cell asks for its output to be hidden."""
    return code.lstrip().startswith("%%capture")
