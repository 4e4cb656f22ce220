"""What block rules share."""

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token


def line_text(state: StateBlock, line: int) -> str:
    """Without its indentation, or the marks of the quotes and lists that hold it."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def opening(state: StateBlock, line: int, starts: str | tuple[str, ...]) -> str:
    """The line's text if it starts with one of `starts` and is not indented as code; otherwise ""."""
    if state.src.startswith(starts, state.bMarks[line] + state.tShift[line]) and not state.is_code_block(
        line
    ):
        return line_text(state, line).rstrip()
    return ""


def interrupts(state: StateBlock, line: int, end: int, block: str = "paragraph") -> bool:
    """Whether a new block starts on this line, ending the `block` before it."""
    text = line_text(state, line)
    page = state.env["page"]
    # Only a table, Pandoc's lists or a plugin's block can start with a letter.
    if text[:1].isalpha() and "|" not in text and not (page.dialect.pandoc or page.syntax.has_plugins):
        return False
    return any(rule(state, line, end, True) for rule in state.md.block.ruler.getRules(block))


def indented_end(state: StateBlock, line: int, end: int, indent: int) -> int:
    """The line after the last, from `line` on, of those indented by at least `indent`."""
    stop = line
    while line < end and (state.isEmpty(line) or state.sCount[line] >= indent):
        line += 1
        if not state.isEmpty(line - 1):
            stop = line
    return stop


def push_directive(
    state: StateBlock,
    span: tuple[int, int],
    name: str,
    argument: str = "",
    body: str = "",
    options: dict[str, str] | None = None,
) -> Token:
    """Every dialect's boxes become the same token, which takes up the lines in `span`."""
    token = state.push("directive", "", 0)
    token.map, token.content = list(span), body
    token.meta = {"name": name, "argument": argument.strip(), "options": options or {}, "myst": False}
    state.line = span[1]
    return token
