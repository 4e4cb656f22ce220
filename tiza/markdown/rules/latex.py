r"""LaTeX that works outside formulas: `\eqref`, `\ref`, `\cite`, units, chemistry and definitions."""

import re

from markdown_it.rules_inline import StateInline

from tiza.markdown.equations import SUBEQUATIONS
from tiza.markdown.rules.role import push_role
from tiza.tex import GROUP
from tiza.tex.macros import DEFINER, definition_end
from tiza.tex.units import command_end

_MAX_DEFINITION = 1000
_ROLES = {
    "eqref": "eq",
    "ref": "number",
    **dict.fromkeys(("autoref", "cref", "Cref"), "ref"),
    **dict.fromkeys(("cite", "citep", "parencite", "autocite"), "cite:p"),
    **dict.fromkeys(("citet", "textcite"), "cite:t"),
    "citeauthor": "cite:author",
    "citeyearpar": "cite:year",
}
_OPTION = r"(?:\[([^\[\]{}\n]*)\])"
_COMMAND = re.compile(rf"\\({'|'.join(_ROLES)}){_OPTION}??{_OPTION}?\{{([^{{}}\n]+)\}}")
_INDEX = re.compile(rf"\\index{GROUP}")
_MATHEMATICS = re.compile(rf"\\(?:ce|pu|usepackage){GROUP}")


def latex_command(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if found := _COMMAND.match(text, start, state.posMax):
        name, before, after, keys = found.groups()
        content = (f"{{{before}}}" if before else "") + keys.strip() + (f"{{{after}}}" if after else "")
        return push_role(state, silent, _ROLES[name], content, found.end())
    limit = min(state.posMax, start + _MAX_DEFINITION)
    if (head := DEFINER.match(text, start, limit)) and (end := definition_end(text, head, limit)):
        return push_role(state, silent, "math", text[start:end], end)
    if found := SUBEQUATIONS.match(text, start, limit) or _MATHEMATICS.match(text, start, limit):
        return push_role(state, silent, "math", found[0], found.end())
    if found := _INDEX.match(text, start, limit):
        return push_role(state, silent, "latex:index", found[1], found.end())
    if end := command_end(text[start:limit]):
        return push_role(state, silent, "math", text[start : start + end], start + end)
    return False
