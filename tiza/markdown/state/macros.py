"""The TeX macros that hold at a point of the page: the book's, and those that it has defined so far."""

from collections.abc import Mapping

from tiza.tex.macros import defined_in, expanded
from tiza.tex.readable import readable


class PageMacros:
    def __init__(self, book_macros: Mapping[str, str]) -> None:
        self._bodies = dict(book_macros)
        self.definitions: tuple[str, ...] = ()
        """The TeX with which the page has defined its own."""

    def define(self, tex: str) -> None:
        self.definitions += (tex,)
        self._bodies |= defined_in(tex)

    def readable(self, tex: str) -> str:
        """A formula as plain text, with the macros written out."""
        return readable(expanded(tex, self._bodies))
