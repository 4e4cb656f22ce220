"""Headings: the page's title, anchors, the outline, and where each passage for search starts."""

from markdown_it.token import Token

from tiza.handlers.html_tags import without_links
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import split_attributes
from tiza.model.draft import Heading


def write(page: PageState, tokens: list[Token], index: int) -> str:
    opening, inline, closing = tokens[index : index + 3]
    inline.hidden = closing.hidden = True
    text, attributes = split_attributes(inline.content)
    place = page.at(inline)
    labels = page.labels.take_waiting() + ([(attributes["label"], place)] if attributes.get("label") else [])
    start = len(page.search.words)
    html, plain = page.inline_with_text(text, place)
    if not html.strip():
        page.labels.waiting = labels
        return page.labels.place_waiting()
    html = page.with_spoken_name(html)
    draft, typed = page.draft, int(opening.tag[1])
    # Titles are shown inside links, which cannot hold others.
    title = without_links(html)
    outermost = page.enclosing.boxes == 0 and opening.level == 0
    if typed == 1 and outermost and _is_title(page, tokens, plain, start):
        del page.search.words[start:]
        if not draft.title:
            draft.title, draft.plain_title = title, plain
        page.headings.title_seen = True
        page.labels.add(labels, "section", page.number, title, anchor="")
        return ""
    name = page.spelled(page.spans(text)) if "$" in text or "\\" in text else plain
    anchor = page.labels.anchor(labels[0][0] if labels else name)
    page.labels.add(labels, "section", title=title, anchor=anchor)
    levels = page.headings.open_levels
    while levels and levels[-1] >= typed:
        levels.pop()
    levels.append(typed)
    level = len(levels) + 1
    if outermost:
        del page.search.words[start:]
        page.search.start_section(anchor, plain)
        if "unlisted" not in attributes.get("class", "").split():
            draft.headings.append(Heading(level, anchor, title))
    mended = "" if level == typed else f' aria-level="{level}"'
    return f'<{opening.tag} id="{anchor}"{mended}>{html}</{opening.tag}>\n'


def _is_title(page: PageState, tokens: list[Token], plain: str, start: int) -> bool:
    """The first `#` heading is the title if it opens the page, or is the only one, above all sections."""
    if page.headings.title_seen or any(level <= 3 for level in page.headings.open_levels):
        return False
    if page.draft.title:
        return plain.casefold() == page.draft.plain_title.casefold()
    if not page.draft.headings and not "".join(page.search.words[:start]).strip():
        return True
    return sum(token.tag == "h1" for token in tokens) == 2
