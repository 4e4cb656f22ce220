"""A short cut: a block that starts with a letter is a paragraph, unless the next lines say otherwise."""

from markdown_it.rules_block import StateBlock

from tiza.markdown.rules.paragraph import paragraph


def prose(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = state.src[state.bMarks[start] + state.tShift[start]]
    if not (first.isalpha() or first == "$") or state.sCount[start] - state.blkIndent >= 4:
        return False
    if state.env["page"].dialect.pandoc:
        # A list may start with a letter there.
        return False
    for line in range(start + 1, min(start + 3, end)):
        # A table's rule, or a definition.
        if state.src.startswith(("|", "-", ":", "~"), state.bMarks[line] + state.tShift[line]):
            return False
    return paragraph(state, start, end, silent)
