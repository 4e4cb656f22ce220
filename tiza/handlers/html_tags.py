"""Reads and edits the tags of finished HTML. Text, and every tag that is not changed, stays as it was.

The build uses it too; it is here because a cell's output needs it in the browser.
"""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from html.parser import HTMLParser
from itertools import accumulate


@dataclass(slots=True)
class Tag:
    """A start tag. The values of its attributes are plain text; one that has no value is None."""

    name: str
    attributes: dict[str, str | None]
    text: str | None = None
    """What the element holds, if it holds no other tag."""
    keep_tags: bool = True
    """False leaves out its start and end tags, but not what they hold."""
    keep_content: bool = True

    def has_class(self, *names: str) -> bool:
        return not set(names).isdisjoint((self.attributes.get("class") or "").split())

    def remove(self) -> None:
        """Leave out the whole element, which must be of a kind that has an end tag."""
        self.keep_tags = self.keep_content = False

    def html(self, *, self_closing: bool = False) -> str:
        written = (
            name if value is None else f'{name}="{escape(value)}"' for name, value in self.attributes.items()
        )
        return f"<{' '.join((self.name, *written))}{'/' if self_closing else ''}>"


class _Reader(HTMLParser):
    """Notes where each tag starts and ends, and the text between them."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._html = html
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self.tags: list[tuple[int, int, Tag | str]] = []
        """An end tag is its name alone."""
        self.text: list[str] = []
        self._text_before_tag = 0
        self.feed(html)
        self.close()

    def _position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start, self._text_before_tag = self._position(), len(self.text)
        attributes: dict[str, str | None] = {}
        for name, value in attrs:
            # Of a repeated attribute, browsers take the first.
            attributes.setdefault(name, value)
        self.tags.append((start, start + len(self.get_starttag_text() or ""), Tag(tag, attributes)))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        start = self._position()
        if self.tags and isinstance(last := self.tags[-1][2], Tag) and last.name == tag:
            last.text = "".join(self.text[self._text_before_tag :])
        self.tags.append((start, self._html.find(">", start) + 1 or len(self._html), tag))

    def handle_data(self, data: str) -> None:
        self.text.append(data)


def start_tags(html: str) -> list[Tag]:
    return [tag for _, _, tag in _Reader(html).tags if isinstance(tag, Tag)]


def text_of(html: str) -> str:
    return "".join(_Reader(html).text) if "<" in html or "&" in html else html


def edit_tags(html: str, edit: Callable[[Tag], object]) -> str:
    """`html` once `edit` has seen each start tag. It may change its name or attributes, or leave it out."""
    parts, done = [], 0
    opened: dict[str, list[Tag]] = {}
    removed: Tag | None = None
    for start, end, tag in _Reader(html).tags:
        if not removed:
            parts.append(html[done:start])
        source, done = html[start:end], end
        if isinstance(tag, str):
            opener = opened[tag].pop() if opened.get(tag) else None
            if not removed and (not opener or opener.keep_tags):
                parts.append(f"</{opener.name}>" if opener and opener.name != tag else source)
            if opener is removed:
                removed = None
            continue
        opened.setdefault(tag.name, []).append(tag)
        if removed:
            continue
        before = tag.name, dict(tag.attributes)
        edit(tag)
        if tag.keep_tags:
            changed = (tag.name, tag.attributes) != before
            parts.append(tag.html(self_closing=source.endswith("/>")) if changed else source)
        if not tag.keep_content:
            removed = tag
    # Not `+`, which would escape all the rest if `html` is a template's Markup.
    return "".join([*parts, "" if removed else html[done:]])


def without_ids(html: str) -> str:
    """For a copy of part of a page. What the copy refers to by `id` is then found in the original."""
    return edit_tags(html, lambda tag: tag.attributes.pop("id", None)) if "id=" in html else html


def without_links(html: str) -> str:
    """For text that will stand inside a link, which cannot hold another. Footnote marks go too."""

    def unlink(tag: Tag) -> None:
        if tag.name == "sup" and tag.has_class("footnote-ref"):
            tag.remove()
        elif tag.name == "a":
            tag.keep_tags = False

    return edit_tags(html, unlink) if "<a" in html or "<A" in html else html
