"""Raw HTML. Its files are published, its formulas typeset, and it cannot break out of the lesson's body."""

import functools
import re
from html import escape, unescape

from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.handlers.html_tags import Tag, start_tags, text_of
from tiza.markdown.addresses import address, is_local, is_remote, remote_link
from tiza.markdown.delimiters import formula_at
from tiza.markdown.equations import formula
from tiza.markdown.page import PageState
from tiza.markdown.styles import with_files
from tiza.model.draft import Fragment

_PIECE = re.compile(r"""<!--|<(/?)([A-Za-z][\w:-]*+)((?>(?:"[^"<]*+"|'[^'<]*+'|[^<>])*))>|\$\$?|\\[(\[b$]""")
_LOADED = ("src", "poster", "data", "srcset")
_CONTAINERS = {
    "div",
    "section",
    "article",
    "aside",
    "main",
    "details",
    "figure",
    "center",
    "table",
    "blockquote",
}
_CONTAINERS |= {"b", "i", "em", "strong", "u", "font", "span", "svg", "ul", "ol", "select", "template", "a"}
_VERBATIM = {"script", "style", "textarea", "title", "pre", "code", "iframe"}
_OF_THE_PAGE = {"html", "head", "body", "meta", "base"}
_ASKS_FOR_MARKDOWN = re.compile(r"\smarkdown(?:=[\"']?(?:1|block|span)[\"']?)?\s*>")
_OPAQUE = re.compile(r"<(?:[!?]|script|style|textarea|pre|code|iframe|svg|title)", re.I)
_TABLE_END = "</table></div>"
_MAX_UNCLOSED = 50


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    if (
        token.block
        and (page.dialect.pandoc or _ASKS_FOR_MARKDOWN.search(token.content))
        and not _OPAQUE.search(token.content)
    ):
        return page.inline(token.content, page.at(token))
    return rewrite(page, token.content, page.at(token), whole=token.type == "html_block")


def rewrite(
    page: PageState, html: str, place: Place, *, whole: bool = True, stored: bool = False
) -> Fragment:
    """`html` is a block if `whole`, or else one tag. A `stored` output loses its scripts and styles."""
    parts = []
    done = position = counted = 0
    while found := _PIECE.search(html, position):
        start, position = found.span()
        if not stored and (lines := html.count("\n", counted, start)):
            place = Place(place.path, place.line + lines)
        counted = start
        name = (found[2] or "").lower()
        span = None if found[0][0] == "<" else formula_at(html, start, len(html))
        if found[0][0] != "<" and (not span or "</" in span.tex or not whole):
            continue
        parts.append(html[done:start])
        page.search.words += (unescape(parts[-1]), " " * whole)
        if span:
            parts.append(formula(page, unescape(span.tex), place, display=span.display))
            position = span.end
        elif not name:
            stop, position = _skip(page, html, start + 2, "-->", place)
            if stop == len(html):
                parts.append(page.code(html[start:], ""))
        elif found[1]:
            parts.append(_end_tag(page, name, found[0]))
        elif name in _VERBATIM and whole:
            stop, after = _skip(page, html, position, f"</{name}", place)
            if not (stored and name in ("script", "style")):
                tag = _start_tag(page, name, found, place, stored=stored)
                inside = html[position:stop]
                if name == "style":
                    inside = with_files(page, inside, place)
                if name in ("pre", "code"):
                    page.search.words.append(text_of(inside))
                # A `<pre>` or `<code>` may go on in a later block.
                ends = stop < len(html) or name not in ("pre", "code")
                kept = tag.lower().startswith(f"<{name}")
                parts.append(tag + (inside + f"</{name}>" * ends) * kept)
            position = after
        elif name in ("script", "style", "textarea", "title"):
            page.warn(place, f"<{name}> within a paragraph is shown as text; start a line with it to use it")
            parts.append(escape(found[0]))
        else:
            parts.append(_start_tag(page, name, found, place, stored=stored))
        done = position
    if whole:
        page.search.words += (unescape(html[done:]), " ")
    return "".join(parts) + html[done:]


def _skip(page: PageState, html: str, start: int, closer: str, place: Place) -> tuple[int, int]:
    """Where `closer` starts and ends."""
    pattern = re.compile(closer if closer == "-->" else rf"{closer}\s*>", re.I)
    if found := pattern.search(html, start):
        return found.span()
    if closer not in ("</pre", "</code", "</iframe"):
        page.warn(place, f"this is never closed, and takes in all that follows; add {closer.rstrip('>')}>")
    return len(html), len(html)


def _end_tag(page: PageState, name: str, tag: str) -> str:
    if name in _OF_THE_PAGE or name == "iframe":
        return "" if name != "iframe" else tag
    if name not in _CONTAINERS:
        return tag
    closer = _TABLE_END if name == "table" else f"</{name}>"
    opened = page.enclosing.end_tags
    if closer not in opened[-_MAX_UNCLOSED:]:
        return ""
    index = len(opened) - 1
    while opened[index] != closer:
        index -= 1
    closers = "".join(reversed(opened[index:]))
    del opened[index:]
    return closers


@functools.lru_cache(maxsize=64)
def _attributes(tag: str) -> dict[str, str]:
    """A table repeats a few tags thousands of times."""
    return {
        key: (value or "").strip() for one in start_tags(tag)[:1] for key, value in one.attributes.items()
    }


def _start_tag(page: PageState, name: str, found: re.Match[str], place: Place, *, stored: bool) -> Fragment:
    if name in _OF_THE_PAGE or (stored and name == "link"):
        return ""
    values = _attributes(found[0]) if "=" in found[3] else {}
    loaded = (*_LOADED, "href") if name in ("link", "image", "use") else _LOADED
    urls = [values.get(key, "") for key in loaded] + re.findall(r",\s*(\S+)", values.get("srcset", ""))
    if url := next(filter(is_remote, urls), ""):
        if name in ("script", "link", "source"):
            page.warn(
                place, f"{url} is left out, as a book loads nothing from other sites; save a copy in it"
            )
            return ""
        page.enclosing.links += (linked := "</a>" in page.enclosing.end_tags[-_MAX_UNCLOSED:])
        link = remote_link(page, url, values.get("alt") or values.get("title", ""), place, warn=name == "img")
        page.enclosing.links -= linked
        return link
    text = found[3]
    if published := _published(page, values, place):
        changed = Tag("", start_tags(found[0])[0].attributes | published)
        text = changed.html(self_closing=text.endswith("/")).removeprefix("<").removesuffix(">")
    page.draft.anchors.update(values[key] for key in ("id", "name") if values.get(key))
    extra = ""
    if name == "img" and "alt" not in values and not values.get("title"):
        extra = ' alt=""'
    elif name == "pre" and "tabindex" not in values:
        extra = ' tabindex="0"'
    elif name == "iframe" and "title" not in values:
        extra = f' title="{escape(values.get("src", name))}"'
    if name == "th" and re.compile(r"\s*</th>").match(found.string, found.end()):
        return f"<td{text}>"
    tag = f"<{found[2]}{extra}{text}>"
    if name in _CONTAINERS and not (name == "svg" and text.endswith("/")):
        page.enclosing.end_tags.append(_TABLE_END if name == "table" else f"</{name}>")
    return f'<div class="table" tabindex="0">{tag}' if name == "table" else tag


def _published(page: PageState, attributes: dict[str, str], place: Place) -> dict[str, str]:
    """New values for the attributes that name files of the book."""
    values = {}
    for key, url in attributes.items():
        if key in (*_LOADED, "href") and url[:1] != "#" and (is_local(url) or url.startswith("attachment:")):
            choices = (
                [x.strip().partition(" ") for x in url.split(",")] if key == "srcset" else [(url, "", "")]
            )
            values[key] = ", ".join(address(page, file, place) + gap + size for file, gap, size in choices)
        elif key == "style" and "url(" in url.lower():
            values[key] = with_files(page, url, place)
    return values
