r"""LaTeX that works outside formulas: `\eqref`, `\ref`, `\cite`, units, chemistry and definitions."""

import re

from markdown_it.rules_inline import StateInline

from tiza.markdown.equations import SUBEQUATIONS
from tiza.markdown.rules.role import push_role
from tiza.tex import GROUP
from tiza.tex.macros import DEFINER, definition_end
from tiza.tex.units import command_end

_MAX_DEFINITION = 1000
_COMMAND = re.compile(r"\\(eqref|ref|autoref|[cC]ref|cite[pt]?)(?:\[([^\[\]\n]*)\])?\{([^{}\n]+)\}")
_MATHEMATICS = re.compile(rf"\\(?:ce|pu|usepackage){GROUP}")
_ROLES = {"eqref": "eq", "ref": "number", "cite": "cite:p", "citep": "cite:p", "citet": "cite:t"}


def latex_command(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if found := _COMMAND.match(text, start, state.posMax):
        content = f"{found[3]}{{{found[2]}}}" if found[2] else found[3]
        return push_role(state, silent, _ROLES.get(found[1], "ref"), content, found.end())
    limit = min(state.posMax, start + _MAX_DEFINITION)
    if (head := DEFINER.match(text, start, limit)) and (end := definition_end(text, head, limit)):
        return push_role(state, silent, "math", text[start:end], end)
    if found := SUBEQUATIONS.match(text, start, limit) or _MATHEMATICS.match(text, start, limit):
        return push_role(state, silent, "math", found[0], found.end())
    if end := command_end(text[start:limit]):
        return push_role(state, silent, "math", text[start : start + end], start + end)
    return False
