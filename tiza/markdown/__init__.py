"""Markdown and notebooks to drafts."""

from tiza.markdown.directives import HANDLERS as DIRECTIVES
from tiza.markdown.highlighting import highlight
from tiza.markdown.lesson import SUFFIXES, parse
from tiza.markdown.parser import Syntax
from tiza.markdown.roles import ROLES
from tiza.markdown.source import Directive, Handler, Source
from tiza.markdown.syntax import make_syntax

__all__ = [
    "DIRECTIVES",
    "ROLES",
    "SUFFIXES",
    "Directive",
    "Handler",
    "Source",
    "Syntax",
    "highlight",
    "make_syntax",
    "parse",
]
