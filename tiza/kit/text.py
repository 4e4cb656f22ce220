"""Text that Python shows to the reader: in the page's language, with mathematics and a little Markdown."""

import functools
import re
from collections.abc import Mapping

from tiza.tex.readable import readable

_language = "en"
_phrases: dict[str, Mapping[str, str]] = {}


def set_language(code: str, phrases: Mapping[str, str] | None = None) -> None:
    """`phrases` are the kit's interface strings in that language. Once given, they are remembered."""
    global _language
    _language = code
    if phrases:
        _phrases[code] = phrases


def language() -> str:
    """The code of the page's language.

    >>> decimal_mark = "," if language().startswith("es") else "."
    """
    return _language


class T:
    """The same text in several languages. `str()` gives the page's, or else English, or else the first.

    >>> Note(T(es="pendiente $w$", en="slope $w$"))
    """

    __slots__ = ("versions",)

    def __init__(self, **versions: str) -> None:
        if not versions:
            raise TypeError('T needs a text for each language, as in T(es="pendiente", en="slope")')
        self.versions = {code.replace("_", "-"): text for code, text in versions.items()}

    def __str__(self) -> str:
        for code in (_language, _language.partition("-")[0], "en"):
            if code in self.versions:
                return self.versions[code]
        return next(iter(self.versions.values()))

    def __repr__(self) -> str:
        return f"T({', '.join(f'{code}={text!r}' for code, text in self.versions.items())})"


class Phrase(T):
    """One of Tiza's own interface strings, by its key in `theme/strings/`. It is looked up when shown."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        text = _phrases.get(_language, {}).get(self.key, self.key)
        for name, value in self.values.items():
            text = text.replace(f"{{{name}}}", str(value))
        return text

    def __repr__(self) -> str:
        return f"Phrase({self.key!r})"


Text = str | T
"""Whatever the kit shows as words: `"slope $w$"`, or `T(es="pendiente", en="slope")`."""

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\0": "\ufffd"})
_MARKUP = re.compile(
    r"""\\(?P<escaped>[\\$*`])
      | `(?P<code>[^`]+)`
      | \$\$(?P<display>(?:\\.|[^\\$])+)\$\$
      | \$(?!\s)(?P<math>(?:\\.|[^\\$])+)(?<!\s)\$(?!\d)
      | \*\*(?!\s)(?P<strong>(?:\$[^$]*\$|[^*$])+)(?<!\s)\*\*
      | (?<![\w*])\*(?!\s)(?P<em>(?:\$[^$]*\$|[^*$])+)(?<!\s)\*(?![\w*])
      | (?P<gap>\n[ \t]*\n\s*)""",
    re.VERBOSE | re.DOTALL,
)


def escape(text: str) -> str:
    """Text as HTML, for an element or a double-quoted attribute."""
    return text.translate(_ESCAPES)


def literal(text: str) -> str:
    """Protect text that is not yours, such as a column's name, from being read as mathematics or Markdown.

    >>> Note("The column " + literal("price in $") + " is empty.")
    """
    return re.sub(r"[\\$*`]", r"\\\g<0>", text)


def math_html(tex: str, *, display: bool = False) -> str:
    """The placeholder that the build, or the worker, typesets."""
    return f"<tiza-math{' display' if display else ''}>{escape(tex)}</tiza-math>"


def to_html(text: Text) -> str:
    """Inline HTML for `$math$`, `$$display$$`, `**bold**`, `*italics*`, `` `code` `` and blank lines."""
    return _to_html(str(text))


@functools.lru_cache(maxsize=512)
def _to_html(text: str) -> str:
    pieces = []
    end = 0
    for found in _MARKUP.finditer(text):
        pieces.append(escape(text[end : found.start()]))
        end = found.end()
        kind = str(found.lastgroup)
        inner = found[kind]
        if kind == "escaped":
            pieces.append(inner)
        elif kind == "gap":
            pieces.append("<br><br>")
        elif kind in ("math", "display"):
            pieces.append(math_html(inner, display=kind == "display"))
        else:
            pieces.append(f"<{kind}>{escape(inner) if kind == 'code' else _to_html(inner)}</{kind}>")
    return "".join(pieces) + escape(text[end:])


def to_plain(text: Text) -> str:
    """The text without markup, for where there can be none: `$\\hat y_1$` is `ŷ₁`."""
    return _to_plain(str(text))


@functools.lru_cache(maxsize=512)
def _to_plain(text: str) -> str:
    def bare(found: re.Match[str]) -> str:
        kind = str(found.lastgroup)
        if kind in ("math", "display"):
            return readable(found[kind])
        return _to_plain(found[kind]) if kind in ("strong", "em") else found[kind]

    return " ".join(_MARKUP.sub(bare, text).split())
