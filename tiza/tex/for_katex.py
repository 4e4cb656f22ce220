"""TeX that MathJax or LaTeX accepts and KaTeX does not, rewritten to mean the same."""

import re
from html import unescape

_SUSPECT = re.compile(r"&|\\text|\\[mh]box|@\{|\\intertext")
_ENTITY = re.compile(r"&(?:lt|gt|amp);")
_TEXT = re.compile(r"\\(?:text(?:rm|bf|it|tt|sf)?|[mh]box)\s*\{[^{}$]*+\}")
_RESERVED = re.compile(r"(?<!\\)(?:[_&%]|#(?!\d))")
_COLUMNS = re.compile(r"\\begin\{array\}\s*\{(?:[^{}]|\{[^{}]*+\}){0,200}\}")
_INTERTEXT = re.compile(r"\\(?:short)?intertext\s*(\{[^{}]*+\})")
_ALIGNMENT = re.compile(r"(?<!\\)&")


def for_katex(tex: str) -> str:
    if not _SUSPECT.search(tex):
        return tex
    tex = _ENTITY.sub(lambda found: unescape(found[0]), tex)
    tex = _TEXT.sub(lambda found: _RESERVED.sub(r"\\\g<0>", found[0]), tex)
    tex = _COLUMNS.sub(lambda found: re.sub(r"@\{[^{}]*\}", "", found[0]), tex)
    tex = _INTERTEXT.sub(r"&\\text\1 \\notag \\\\", tex)
    if not re.search(r"\\(?:begin|def|[a-z]+command)", tex) and "\\\\" in tex and _ALIGNMENT.search(tex):
        # Sphinx aligns such lines by itself.
        return rf"\begin{{aligned}}{tex}\end{{aligned}}"
    return tex
