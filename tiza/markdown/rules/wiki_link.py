"""`[[Page]]`, `[[Page#Heading|text]]` and `![[figure.png|300]]`."""

import re
from html import escape
from urllib.parse import quote

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.addresses import IMAGE_SUFFIXES
from tiza.markdown.page import PageState
from tiza.markdown.rules.image import is_media, picture
from tiza.model.draft import Link

_WIKI_LINK = re.compile(r"(?<!\[)(!?)\[\[([^\[\]|\n\\]++)(?:\\?\|([^\[\]\n]*+))?\]\](?![(\[])")
_MATRIX = re.compile(r"[-\d\s.]*,[-\d\s.,]*|\d{1,2}|\s*|\s.*\s")


def wiki_link(state: StateInline, silent: bool) -> bool:
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or _MATRIX.fullmatch(found[2]) or normalizeReference(found[2]) in state.env["references"]:
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.markup, token.info, token.content = found[1], found[2].strip(), (found[3] or found[2]).strip()
    state.pos = found.end()
    return True


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    place, name = page.at(token), token.info
    alias = "" if token.content == name else token.content
    target = quote(name, safe="/#")
    if token.markup and (name.lower().endswith(IMAGE_SUFFIXES) or is_media(name)):
        stem = name.rpartition("/")[2].rpartition(".")[0]
        alt = f"{stem}|{alias}" if re.fullmatch(r"\d+(x\d+)?", alias) else alias or stem
        return picture(page, target, alt, place, {}, by_name=True)
    if alias:
        text = page.write(page.spans(alias))
    else:
        # As in Obsidian, the name reads as part of the sentence.
        shown = " › ".join(part for part in name.rpartition("/")[2].split("#") if part)
        page.search.words.append(shown)
        text = escape(shown)
    return page.draft.mark(Link(place=place, target=target, text=text, by_name=True))
