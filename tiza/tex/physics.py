r"""The commands that KaTeX has, but that mean something else in LaTeX's physics package.

That package's other commands are unknown to KaTeX, so their formulas go to MathJax, which has it.
"""

import re
from collections.abc import Container

from tiza.tex import GROUP

LOADS_PHYSICS = re.compile(r"\\(?:require|usepackage)\s*\{[^{}]*\bphysics\b[^{}]*\}")

_BRAKET = re.compile(rf"\\braket(\*?)\s*{GROUP}(?:\s*{GROUP})?")
_BAR = re.compile(r"\||\\(?:vert|mid)")
_DIV = re.compile(r"\\div(?![A-Za-z])")
_NO_LEFT_OPERAND = re.compile(r"(?:[=(\[{+,;-]|\\\\|\\q?quad|\\i+nt)[\s&]*$")


def without_ambiguity(tex: str, own: Container[str] = (), *, loaded: bool = False) -> str:
    """`loaded` says that the page has asked for the package. `own` holds the author's macros."""

    def braket(found: re.Match[str]) -> str:
        star, bra, ket = found.groups()
        if _BAR.search(bra):
            # As in the braket package, whose one argument holds the bar.
            return rf"\mathinner{{\langle{{{bra}}}\rangle}}" + found.string[found.end(2) + 1 : found.end()]
        if ket is None and not loaded:
            return found[0]
        ket = bra if ket is None else ket
        return rf"\langle {bra}|{ket}\rangle " if star else rf"\left\langle {bra}\middle|{ket}\right\rangle "

    def div(found: re.Match[str]) -> str:
        before, after = tex[max(0, found.start() - 20) : found.start()], tex[found.end() : found.end() + 9]
        alone = not before.strip(" \n&") or _NO_LEFT_OPERAND.search(before)
        # A lone sign, or a step such as "÷ 2" beside an equation, is still a division.
        return r"\divergence" if loaded or (alone and re.match(r"\s*\{?\\?[A-Za-z]", after)) else found[0]

    if r"\braket" in tex and r"\braket" not in own:
        tex = _BRAKET.sub(braket, tex)
    if r"\div" in tex and r"\div" not in own:
        tex = _DIV.sub(div, tex)
    return tex
