"""A private block that was mistyped, or put where blocks are not read, would be shown. That is an error."""

import re

from tiza.diagnostics import Place
from tiza.markdown.page import PageState

_CODE = re.compile(r"<code\b.*?</code>", re.DOTALL)


def check_private_blocks(page: PageState, text: str) -> None:
    """`text` is the lesson's source, and its draft is complete."""
    names = "teacher|instructor|solution" if page.visibility.solutions_hidden else "teacher|instructor"
    opening = re.compile(rf"(?:(?<!:)::++|(?<!`)```++) ?\{{ *(?:{names})", re.IGNORECASE)
    # The first search is the quick one, since it begins with a plain character.
    if not re.search(rf"\{{ *(?i:{names})", text) or not (first := opening.search(text)):
        return
    draft, lines = page.draft, text.split("\n")
    slipped = [
        item.place
        for item in draft.report.items
        if item.place.path == page.path
        and item.severity == "warning"
        and opening.match("".join(lines[item.place.line - 1 : item.place.line]).lstrip(" \t>"))
        and ("shown as" in item.message or "no directive" in item.message)
    ]
    prose = _CODE.sub("", draft.body) + "".join(each.meaning for each in draft.definitions)
    if not slipped and opening.search(prose):
        slipped.append(Place(page.path, text.count("\n", 0, first.start()) + 1))
    for place in slipped:
        fix = "write it on lines of its own, as :::{teacher}, outside any table or glossary"
        draft.report.error(place, f"a private block here would be shown to students as text; {fix}")
