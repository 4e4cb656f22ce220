"""Headings: the page's title, anchors, the outline, and where each passage for search starts."""

from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import split_attributes
from tiza.model.draft import Heading
from tiza.system.html_tags import without_links


def write(page: PageState, tokens: list[Token], index: int) -> str:
    opening, inline, closing = tokens[index : index + 3]
    inline.hidden = closing.hidden = True
    text, attributes = split_attributes(inline.content)
    place = page.at(inline)
    labels = page.take_targets() + ([(attributes["label"], place)] if attributes.get("label") else [])
    start = len(page.words)
    html, plain = page.titled(text, place)
    if not html.strip():
        page.targets = labels
        return page.stray_targets()
    html = page.named(html)
    draft, typed = page.draft, int(opening.tag[1])
    # Titles are shown inside links, which cannot hold others.
    title = without_links(html)
    outermost = page.box_depth == 0 and opening.level == 0
    if typed == 1 and outermost and _is_title(page, tokens, plain, start):
        del page.words[start:]
        if not draft.title:
            draft.title, draft.plain_title = title, plain
        page.title_seen = True
        page.label(labels, "section", page.number, title, anchor="")
        return ""
    name = page.spelled(page.spans(text)) if "$" in text or "\\" in text else plain
    anchor = page.anchor(labels[0][0] if labels else name)
    page.label(labels, "section", title=title, anchor=anchor)
    levels = page.heading_levels
    while levels and levels[-1] >= typed:
        levels.pop()
    levels.append(typed)
    level = len(levels) + 1
    if outermost:
        del page.words[start:]
        page.start_section(anchor, plain)
        if "unlisted" not in attributes.get("class", "").split():
            draft.headings.append(Heading(level, anchor, title))
    mended = "" if level == typed else f' aria-level="{level}"'
    return f'<{opening.tag} id="{anchor}"{mended}>{html}</{opening.tag}>\n'


def _is_title(page: PageState, tokens: list[Token], plain: str, start: int) -> bool:
    """The first `#` heading is the title if it opens the page, or is the only one, above all sections."""
    if page.title_seen or any(level <= 3 for level in page.heading_levels):
        return False
    if page.draft.title:
        return plain.casefold() == page.draft.plain_title.casefold()
    if not page.draft.headings and not "".join(page.words[:start]).strip():
        return True
    return sum(token.tag == "h1" for token in tokens) == 2
