"""A line of plain text that names a question or an exercise on the progress page."""

import textwrap

from tiza.markdown import Source

WIDTH = 140


def summarise(source: Source) -> str:
    """Computed values, blanks, and formulas that plain text would garble, become an ellipsis."""
    page = source.page
    words = []
    for block in page.outline(source.text, source.place):
        for token in page.spans(block.content) if block.type == "inline" else []:
            garbled = token.type == "math" and "{" in token.content
            computed = token.type == "role" and token.info in ("eval", "blank", "choose")
            words.append("…" if garbled or computed else page.spelled([token], symbols=True))
        words.append(" ")
    return textwrap.shorten("".join(words), WIDTH, placeholder=" …")
