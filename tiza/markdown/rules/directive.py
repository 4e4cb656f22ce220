"""Fenced blocks with a name: MyST's `:::{name}`, Pandoc's `::: {.class}`, `:::tip`, and Quarto's cells."""

import re

from markdown_it.rules_block import StateBlock, fence
from markdown_it.token import Token

from tiza.markdown.directives import run
from tiza.markdown.directives.pandoc import from_div
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import read_attributes
from tiza.markdown.rules.lines import line_text, opening, push_directive
from tiza.markdown.source import Directive

_FENCE = re.compile(r"(:{3,}+|`{3,}+|~{3,}+|/{3,}+)[ \t]*+(.*)")
_MYST = re.compile(r"""\{ *+([^\W\d][\w:.-]*+)(?:[ ,]((?:"[^"]*+"|'[^']*+'|[^{}])*+))?\}(.*)""")
_RAW = re.compile(r"\{=(\w+)\}")
_DIV = re.compile(r"\{(.*)\}[ :]*")
_NAMED = re.compile(r"([^\W\d][\w-]*+)(?:\[(.*)\]| +\|?(.*))?")
_ENGINES = {"python", "r", "julia", "ojs", "bash", "sql", "pyodide", "pyodide-python", "webr"}
_ENGINES |= {"sh", "stan", "rcpp", "octave", "ruby", "perl", "js", "css", "asis"}


def directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not (text := opening(state, start, (":::", "```", "~~~", "///"))):
        return False
    found = _FENCE.fullmatch(text)
    head = _head(found[1][0], found[2]) if found else None
    if not found or not head:
        return False
    marker = found[1]
    if silent:
        return marker[0] != "`" or "`" not in found[2]
    if marker[0] in "`~":
        if not fence(state, start, end, False):
            return False
        body, stop = state.tokens.pop().content, state.line
        closed = stop > start + 1 and line_text(state, stop - 1).startswith(marker)
    else:
        last, closed = _closing(state, start, end, marker)
        body, stop = state.getLines(start + 1, last, state.sCount[start], False), last + closed
    name, argument, options, myst = head
    page = state.env["page"]
    if page.dialect.pandoc and marker[0] == "`" and myst and name not in page.syntax.directives:
        # There, any name in braces is a cell's language.
        name, argument, myst = "engine", name, False
    token = push_directive(state, (start, stop), name, argument, body, options)
    token.markup = marker
    token.meta |= {"myst": myst, "unclosed": not closed}
    return True


def _head(sign: str, info: str) -> tuple[str, str, dict[str, str], bool] | None:
    """The name, argument and options in an opening line, and whether option lines may follow."""
    if found := _MYST.fullmatch(info):
        name, options = found[1].lower(), read_attributes(found[2] or "")
        if name in _ENGINES and sign in "`~":
            return "engine", name, options, False
        return name, found[3], options, True
    if found := _RAW.fullmatch(info):
        return "raw", found[1], {}, False
    if sign in "`~":
        if info.lower() in ("mermaid", "graphviz"):
            return info.lower(), "", {}, False
        # Obsidian's Admonition plugin.
        return (
            ("admonition", "", {"kind": info[3:], "plugin": ""}, False)
            if re.fullmatch(r"ad-\w+", info)
            else None
        )
    if sign == ":" and (found := _DIV.fullmatch(info)):
        return *from_div(read_attributes(found[1])), False
    if found := _NAMED.fullmatch(info.rstrip(" :")):
        name, argument = found[1].lower(), found[2] or found[3] or ""
        if sign == "/" and argument and "|" not in info:
            return None
        if name.startswith(("callout", "panel-", "column", "content-")) or (name == "notes" and sign == ":"):
            return *from_div({"class": name, "title": argument}), False
        return name, argument, {}, True
    return None


def _closing(state: StateBlock, start: int, end: int, marker: str) -> tuple[int, bool]:
    """The line that ends the block, and whether it is a closing fence. Inner blocks may use the same."""
    sizes = [len(marker)]
    code = ""
    for line in range(start + 1, end):
        if state.sCount[line] < state.blkIndent and not state.isEmpty(line):
            return line, False
        if not (found := _FENCE.fullmatch(line_text(state, line).rstrip())):
            continue
        signs, info = found.groups()
        if code:
            code = "" if signs.startswith(code) and not info else code
        elif signs[0] in "`~":
            code = "" if "`" in info else signs
        elif signs[0] != marker[0]:
            continue
        elif info:
            sizes.append(len(signs))
        elif len(sizes) == 1 or len(signs) == sizes[0] > sizes[-1]:
            return line, True
        else:
            sizes.pop()
    return end, False


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    html = run(Directive.read(token, page.origin, page))
    if token.meta["name"] not in ("tab", "tab-item", "tabbed"):
        return html

    def is_tab(other: int) -> bool:
        return 0 <= other < len(tokens) and tokens[other].meta.get("name") == token.meta["name"]

    # Tabs that follow one another are a set.
    start = "" if is_tab(index - 1) else '<div class="tabs" data-tabs>\n'
    return start + html + ("" if is_tab(index + 1) else "</div>\n")
