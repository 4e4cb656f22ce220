"""Images, and the figure that a lone image with a label becomes."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.addresses import address, is_remote, remote_link
from tiza.markdown.boxes import figure
from tiza.markdown.page import PageState
from tiza.model.draft import Fragment

_LENGTH = re.compile(r"(\d+(?:\.\d+)?) ?(px|%|r?em|cm|mm|in|pt)?")
_OBSIDIAN_SIZE = re.compile(r"(?:^|\|)(\d+)(?:x\d+)?$")
_PLAYERS = {
    **dict.fromkeys(("mp4", "webm", "ogv", "mov"), "video"),
    **dict.fromkeys(("mp3", "wav", "ogg", "m4a", "flac"), "audio"),
}


def is_media(url: str) -> bool:
    return url.rpartition(".")[2].lower() in _PLAYERS


def picture(
    page: PageState, url: str, alt: str, place: Place, options: Mapping[str, str], *, by_name: bool = False
) -> Fragment:
    """An `<img>`, or a player for a film or a sound. `options` may give its width, height and title."""
    if "|" in alt and (size := _OBSIDIAN_SIZE.search(alt)):
        alt, options = alt[: size.start()], {"width": size[1], **options}
    if is_remote(url):
        return remote_link(page, url, alt, place)
    page.search.words.append(alt)
    source = address(page, url, place, by_name=by_name)
    side = "width" if options.get("width") else "height"
    length = _LENGTH.fullmatch(options.get(side, ""))
    extra = f' style="{side}:{length[1]}{length[2] or "px"}"' if length else ""
    if title := options.get("title"):
        extra += f' title="{escape(title)}"'
    if is_media(url):
        tag = _PLAYERS[url.rpartition(".")[2].lower()]
        name = alt and f' aria-label="{escape(alt)}"'
        return f'<{tag} src="{source}" controls preload="metadata"{name}{extra}></{tag}>'
    return f'<img src="{source}" alt="{escape(alt)}"{extra}>'


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    alt = token.meta.get("fig-alt") or token.meta.get("alt") or page.spelled(token.children)
    options = {"title": str(token.attrs.get("title", "")), **token.meta}
    place = page.at(token)
    html = picture(page, str(token.attrs["src"]), alt, place, options)
    if label := token.meta.get("label"):
        identity = page.labels.add([(label, place)], "figure", title=escape(alt or label), preview=html)
        return f"<span{identity}>{html}</span>"
    return html


def implicit_figure(page: PageState, paragraph: Token) -> Fragment:
    """The paragraph as a figure whose caption is the image's text, or "" if it is not one."""
    tokens = page.spans(paragraph.content)
    if [token.type for token in tokens] not in (["image"], ["link_open", "image", "link_close"]):
        return ""
    image, place = tokens[len(tokens) // 2], page.at(paragraph)
    label = image.meta.pop("label", "")
    labels = page.labels.take_waiting() + ([(label, place)] if label else [])
    if not labels and not (
        image.content and len(tokens) == 1 and (page.dialect.pandoc or page.enclosing.panels)
    ):
        return ""
    for token in tokens:
        token.map = paragraph.map
    start = len(page.search.words)
    html = page.write(tokens)
    # The caption says it again.
    del page.search.words[start:]
    return figure(page, "figure", html, page.inline(image.content, place), labels, numbered=bool(labels))
