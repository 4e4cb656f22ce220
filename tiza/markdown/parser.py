"""A configured markdown-it parser, with what writes each of its tokens, directives and roles."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tiza.model.draft import Fragment


@dataclass(frozen=True, slots=True)
class Syntax:
    parser: MarkdownIt
    writers: Mapping[str, Callable[..., Fragment]]
    """By the type of token. Each takes the page, the tokens and an index. It may mark the tokens after
    that one as hidden, having written them itself."""
    directives: Mapping[str, Callable[..., Fragment]]
    roles: Mapping[str, Callable[..., Fragment]]
    markup: re.Pattern[str] | None
    """Text without this is plain. None if there are plugins: any text may mean something to one, and its
    rules may need every step of markdown-it's `parse`."""

    @property
    def has_plugins(self) -> bool:
        return self.markup is None

    def block_tokens(self, text: str, env: EnvType) -> list[Token]:
        if self.has_plugins:
            return self.parser.parse(text, env)
        tokens: list[Token] = []
        self.parser.block.parse(text, self.parser, env, tokens)
        return tokens

    def inline_tokens(self, text: str, env: EnvType) -> list[Token]:
        if not self.markup:
            return self.parser.parseInline(text, env)[0].children or []
        if not self.markup.search(text):
            return [Token("text", "", 0, content=text)]
        return self.parser.inline.parse(text, self.parser, env, [])
