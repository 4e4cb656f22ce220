"""Warns of Markdown that is valid, but that is almost surely a directive or a fence gone wrong."""

import re

from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.page import PageState

_AS_TEXT = re.compile(
    r"""^[ \t]*+(?:
        (?P<closing>:{3,}+[ \t]*+$)
      | (?P<opening>:{3,}+|::[ ]?\{\w)
      | (?P<option>:(?:answer|tolerance|multiple|label|name|title|caption|alt|width|class|tags):(?!`))
      | (?P<latex>\\(?:begin\{(?:itemize|enumerate|description|tab[a-z]+|figure|center|tikzpicture|proof)
          \*?\}|(?:sub)*section\*?\{|includegraphics))
    )""",
    re.MULTILINE | re.VERBOSE,
)
_ADVICE = {
    "closing": "this ::: closes no block; remove it, or mend the line that should open one",
    "opening": "this line is shown as text; a block opens with three colons and a name, as in :::{note}",
    "latex": "LaTeX is read only in formulas, so this is shown as text; write it in Markdown",
    "option": "this option is shown as text; put it right under the line that opens its block, "
    "with a space before its value",
}
_DIRECTIVE = re.compile(r" *+[:`]{3,}+\{\w")


def check_paragraph(page: PageState, text: Token) -> None:
    if (":" in text.content or "\\" in text.content) and (found := _AS_TEXT.search(text.content)):
        page.warn(_line(page, text, found.start()), _ADVICE[str(found.lastgroup)])


def check_fence(page: PageState, fence: Token) -> None:
    first, last = fence.map or (0, 0)
    lines = fence.content.removesuffix("\n").count("\n") + bool(fence.content)
    # Left open, it runs to the end of the page, or takes in the opening line of the next one.
    if last - first < lines + 2 or re.search(rf"^{fence.markup}[{{\w]", fence.content, re.MULTILINE):
        page.warn(page.at(fence), f"this block is never closed; end it with a line of {fence.markup}")


def check_indented(page: PageState, code: Token) -> None:
    if _DIRECTIVE.match(code.content):
        page.warn(page.at(code), "this block is indented, so it is shown as code; remove the indentation")


def _line(page: PageState, token: Token, offset: int) -> Place:
    place = page.at(token)
    return Place(place.path, place.line + token.content.count("\n", 0, offset))
