"""Lets a cell written for Jupyter run as plain Python."""

import ast
import re

_TIMED = re.compile(r"^([ \t]*(?:\w+ *= *)?)%time +(?=\S)", re.MULTILINE)
_RUN = re.compile(r"^([ \t]*)%run +(?:-i +)?([^\s'\"]+\.py)[ \t]*$", re.MULTILINE)
_WRITE = re.compile(r"\s*%%(?:write)?file +(-a +)?(\S+)[ \t]*\n(.*)", re.DOTALL)
_COMMAND = re.compile(r"^([ \t]*)([%!].*|\?\??[\w.]+|[\w.]+\?\??)[ \t]*$", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*(%%(?!time\b|capture\b)\w*)")
_SHOWS_NOTHING = re.compile(
    r"%%?(?:time|capture|matplotlib|pylab|config|(?:re)?load_ext|autoreload|precision|xmode|reset)\b"
    r"|[%!] *(?:\S+ -m )?(?:uv |py)?(?:pip3?|conda|mamba|apt|apt-get)\b"
)
"""Commands that set Jupyter up or install packages, which a page has no need of."""


def parse(code: str, filename: str) -> ast.Module:
    """Magics, shell commands and `name?` become `pass`, so each line keeps its number."""
    try:
        return ast.parse(code, filename)
    except SyntaxError:
        plain = _translated(code)
        plain = "" if _OTHER_LANGUAGE.match(plain) else _COMMAND.sub(r"\1pass", plain)
        if plain == code:
            raise
    return ast.parse(plain, filename)


def _translated(code: str) -> str:
    """With the magics that have a plain meaning in Python."""
    if found := _WRITE.match(code):
        text, mode = found[3].removesuffix("\n") + "\n", "a" if found[1] else "w"
        return f"with open({found[2]!r}, {mode!r}, encoding='utf-8') as _file: _file.write({text!r})"
    code = _RUN.sub(lambda run: f"{run[1]}exec(open({run[2]!r}, 'rb').read())", code)
    return _TIMED.sub(r"\1", code)


def skipped(code: str) -> str:
    """The first command that `parse` leaves out although it would show or do something, or ""."""
    if not _COMMAND.search(code):
        return ""
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        plain = _translated(code)
        commands = (
            [found[1]] if (found := _OTHER_LANGUAGE.match(plain)) else [c for _, c in _COMMAND.findall(plain)]
        )
        return next((command.split()[0] for command in commands if not _SHOWS_NOTHING.match(command)), "")
    return ""


def captures(code: str) -> bool:
    """Whether the cell asks for its output to be hidden."""
    return code.lstrip().startswith("%%capture")
