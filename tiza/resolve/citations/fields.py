"""The LaTeX of a BibTeX field, as the text with a few tags that CSL takes."""

import functools
import re
import unicodedata
from collections.abc import Callable
from typing import Any

_PLAIN = re.compile(r"[^\\{}$~`]*")
_PROTECTED = re.compile(r"\\[A-Za-z]+(?:\{[^{}]*\})+|(?<![\\\w])\{([^\\{}$]*[A-Z][^\\{}$]*)\}")
"""Braces keep a word's capitals from a style that would change them. Those of a command do not."""
_FORMULA = re.compile(r"(?<!\\)\$((?:[^$\\]|\\.)+)\$")
_TAGS = {
    **dict.fromkeys(("emph", "textit", "textsl", "mkbibemph"), "<i>%s</i>"),
    "textbf": "<b>%s</b>",
    "textsubscript": "<sub>%s</sub>",
    "textsuperscript": "<sup>%s</sup>",
    "NoCaseChange": '<span class="nocase">%s</span>',
    **dict.fromkeys(("enquote", "mkbibquote"), "“%s”"),
    **dict.fromkeys(("url", "texttt", "textsf", "textsc", "textup", "mbox", "doi"), "%s"),
}
_WORDS = ("TeX", "LaTeX", "BibTeX")


@functools.cache
def _converter() -> Callable[[str], str]:
    from pylatexenc import latex2text, latexwalker, macrospec

    grammar = latexwalker.get_default_latex_context_db()
    specs = [*(macrospec.MacroSpec(name, "{") for name in _TAGS), macrospec.MacroSpec("href", "{{")]
    grammar.add_context_category("bibtex", macros=specs, prepend=True)
    texts = _TAGS | {word: word for word in _WORDS} | {"href": "%(2)s"}
    meanings = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in texts.items()]
    meanings.add_context_category("bibtex", macros=macros, prepend=True)
    writer: Any = latex2text.LatexNodes2Text(meanings)
    return lambda tex: str(writer.latex_to_text(tex, latex_context=grammar))


def as_text(tex: str, keep_formula: Callable[[str], str], *, title: bool = False) -> str:
    """`keep_formula` is given each formula's TeX, and returns what stands for it."""
    if _PLAIN.fullmatch(tex):
        return " ".join(tex.replace("---", "—").replace("--", "–").split())
    tex = _FORMULA.sub(lambda found: keep_formula(found[1]), tex)
    if title:
        tex = _PROTECTED.sub(lambda found: rf"\NoCaseChange{{{found[1]}}}" if found[1] else found[0], tex)
    # Reference managers leave these signs unescaped.
    text = _converter()(re.sub(r"(?<!\\)[%&#_]", r"\\\g<0>", tex))
    # An accent on TeX's dotless i is an ordinary accented i.
    text = re.sub("ı(?=[\u0300-\u036f])", "i", text)
    return " ".join(unicodedata.normalize("NFC", text).split())
