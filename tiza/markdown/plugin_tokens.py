"""Writes tokens with the render rules that markdown-it plugins add."""

from collections.abc import Callable, Mapping
from typing import cast

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from tiza.markdown.addresses import address, is_local
from tiza.markdown.page import PageState
from tiza.model.draft import Fragment


def render_rules(parser: MarkdownIt) -> Mapping[str, Callable[..., str]]:
    return cast(RendererHTML, parser.renderer).rules


def write(page: PageState, tokens: list[Token], index: int) -> Fragment:
    token, parser = tokens[index], page.syntax.parser
    # A plugin that draws links or images must not cost them their files.
    for name in ("href", "src"):
        if is_local(url := str(token.attrs.get(name, ""))):
            token.attrs[name] = address(page, url, page.at(token))
    page.search.words.append(token.content)
    return render_rules(parser)[token.type](tokens, index, parser.options, page.env)
