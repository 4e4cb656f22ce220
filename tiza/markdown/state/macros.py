"""The TeX macros that hold at a point of the page: the book's, and those that it has defined so far."""

import re
from collections import ChainMap
from collections.abc import Mapping

from tiza.tex.for_katex import for_katex
from tiza.tex.macros import defined_in, expanded, from_table
from tiza.tex.physics import LOADS_PHYSICS, without_ambiguity
from tiza.tex.readable import readable
from tiza.tex.units import without_siunitx

_PACKAGE_COMMAND = re.compile(r"\\(?:num|si(?![gmn])|unit|SI|qty|ang|DeclareSI|braket|div)")
"""A quick test that passes over most formulas."""


class PageMacros:
    def __init__(self, book_macros: Mapping[str, str]) -> None:
        self._macros = from_table(book_macros)
        self.definitions: tuple[str, ...] = ()
        """The TeX with which the page has defined its own."""
        self._physics = False
        """The page has asked for LaTeX's physics package."""

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def standard(self, tex: str) -> str:
        """`tex` without what only a package or another typesetter knows, rewritten to mean the same."""
        if "\\" in tex:
            if "physics" in tex and LOADS_PHYSICS.search(tex):
                self._physics = True
            if _PACKAGE_COMMAND.search(tex):
                own = ChainMap(defined_in(tex), self._macros)
                tex = without_ambiguity(without_siunitx(tex, own), own, loaded=self._physics)
        return for_katex(tex)

    def define(self, tex: str) -> None:
        self.definitions += (tex,)
        self._macros |= defined_in(tex)

    def readable(self, tex: str) -> str:
        """A formula as plain text, with the macros written out."""
        return readable(expanded(tex, self._macros))
