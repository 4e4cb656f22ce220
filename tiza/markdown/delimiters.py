"""Where formulas start and end in prose, and which dollar signs are only money.

Paragraphs, tables, inline text and raw HTML all ask here, so they agree. Every search stops at the next
delimiter of its kind, which keeps the whole linear.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    tex: str
    display: bool


_TEXT = r"\\(?:text[a-z]{0,2}|[mh]box|tag\*?) ?\{(?>(?:[^{}]|\{[^{}]*+\})*)\}"
_INLINE = re.compile(rf"\$((?>(?:[^$\\`]++|{_TEXT}|\\.)+))\$", re.S)
_GITHUB = re.compile(r"\$`([^`]++)`\$")
_DISPLAY = re.compile(r"\$\$((?>(?:[^$\\]++|\\(?!\$\$(?!\$)).|\\|\$(?!\$))+))\$\$", re.S)
_BRACKETS = {
    "(": re.compile(r"\\\(((?>(?:[^\\]++|\\[^()])+))\\\)"),
    "[": re.compile(r"\\\[((?>(?:[^\\]++|\\[^\[\]])+))\\\]"),
}
ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|aligned|gathered"
    r"|split|d?r?cases|(?:sub)?numcases|d?array|[pbBvV]?(?:small)?matrix|CD|alignedat|multlined|xalignat|empheq"
    r"|prooftree)\*?)\}"
)
_MAX_SAME_ENVIRONMENT = 4

_BLANK_LINE = re.compile(r"\n[ \t>]*+\n")
_OTHER_BLOCK = re.compile(r"\n[ \t>]*+(?:#{1,6} |```|~~~|:::)")
_TEX = re.compile(r"\\[A-Za-z|{,]|[_^=]")
_OPERATOR = re.compile(r"[\\_^=+<>/*|-]")
_WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{3,}")
_SENTENCE = re.compile(r"(?<![\\\w])(?:[^\W\d_]{2,}+,? ){3}[^\W\d_]{2}")
_GROUP = re.compile(r"\{[^{}]*+\}|%.*")
_PRICE = re.compile(r" ?\d[\d.,]*+[kKM]?(?:\*+|_+)?[,;.:)]?\s")
_LETTER = re.compile(r"[^\W\d_]")
_START = re.compile(r"[$\\`]")
_TICKS = re.compile(r"`+")


def formula_at(text: str, start: int, limit: int) -> Span | None:
    """The formula that opens at `start` and closes before `limit`, if there is one."""
    if text[start] == "$":
        if text.startswith("$$", start):
            found = _DISPLAY.match(text, start, limit)
            if not found or found[1][0] == "$" or not _is_whole(found[1]):
                return None
            return Span(start, found.end(), found[1], True)
        found = _GITHUB.match(text, start, limit)
        if not found and (found := _INLINE.match(text, start, limit)) and _is_money(text, found):
            return None
        display = False
    elif pattern := _BRACKETS.get(text[start + 1 : start + 2]):
        found = pattern.match(text, start, limit)
        display = text[start + 1] == "["
        if found and _is_escaped_prose(found[1], display):
            return None
    else:
        return _environment(text, start, limit)
    if not found or not (_is_whole(found[1]) if display else _is_one_paragraph(found[1])):
        return None
    return Span(start, found.end(), found[1], display)


def protected(text: str, start: int, stop: int, limit: int) -> Iterator[tuple[int, int, Span | None]]:
    """The start and end of each formula, code span and escape that opens before `stop`.

    Formulas, which come with their span, may run on to `limit`.
    """
    absent: set[int] = set()
    while found := _START.search(text, start, stop):
        at = found.start()
        span = None
        if found[0] == "`":
            runs = _TICKS.finditer(text, at, stop)
            opener = next(runs)
            size = len(opener[0])
            closer = None if size in absent else next((run for run in runs if len(run[0]) == size), None)
            if not closer:
                absent.add(size)
            start = (closer or opener).end()
        elif span := formula_at(text, at, limit):
            start = span.end
        else:
            start = at + (2 if found[0] == "\\" or text.startswith("$$", at) else 1)
        yield at, start, span


def _is_money(text: str, found: re.Match[str]) -> bool:
    tex = found[1]
    start, end = found.span()
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    opens_loosely, closes_loosely = tex[0].isspace(), tex[-1].isspace()
    follows_number = before.rstrip()[-1:].isdigit() if opens_loosely else before[-1:].isdigit()
    if not (opens_loosely or closes_loosely or follows_number or after[:1].isdigit()):
        # As in $HOME/$USER, and "**$5** o **6$**".
        return (after[:1].isalpha() and tex[-1] in "/:") or ("**" in tex and not _TEX.search(tex))
    has_words = bool(_WORD.search(_GROUP.sub("", tex)))
    if has_words and (follows_number or _PRICE.match(tex) or (closes_loosely and after[:1].isalnum())):
        return not (opens_loosely == closes_loosely and "\\" in tex and not _PRICE.match(tex))
    if _TEX.search(tex):
        return False
    if opens_loosely != closes_loosely and not (has_words or before[-1:].isalnum() or after[:1].isalnum()):
        # A stray space, as in `$x > 0 $`. Prices would start or end with their number.
        return tex.lstrip()[:1].isdigit() or (opens_loosely and tex[-1].isdigit()) or not _LETTER.search(tex)
    symmetric = opens_loosely and closes_loosely and not tex.isspace()
    return not symmetric or has_words or follows_number or after.lstrip()[:1].isdigit()


def _is_escaped_prose(tex: str, display: bool) -> bool:
    r"""Markdown writes literal brackets as `\[1\]`, `\[sic\]` and `\(see above\)`."""
    if _TEX.search(tex):
        return False
    if display and tex == tex.strip() and not re.search("[+<>/*]", tex):
        return True
    return not _OPERATOR.search(tex) and bool(re.search(r"[^\W\d_]{4}", tex))


def _is_one_paragraph(tex: str) -> bool:
    return "\n" not in tex or not (_BLANK_LINE.search(tex) or _OTHER_BLOCK.search(tex))


def _is_whole(tex: str) -> bool:
    """False when a display formula was left open, and what closes it belongs to a later one."""
    if not tex.strip() or _OTHER_BLOCK.search(tex):
        return False
    chunks = _BLANK_LINE.split(tex)
    if len(chunks) == 1:
        return True
    for chunk in chunks:
        bare = _GROUP.sub("", _GROUP.sub("", chunk)).replace(r"\$", "")
        if "$" in bare or _SENTENCE.search(bare) or (_WORD.search(bare) and not _OPERATOR.search(bare)):
            return False
    return True


def _environment(text: str, start: int, limit: int) -> Span | None:
    if not (opening := ENVIRONMENT.match(text, start, limit)):
        return None
    depth = 0
    for edge in re.compile(rf"\\(begin|end)\{{{re.escape(opening[1])}\}}").finditer(text, start, limit):
        depth += 1 if edge[1] == "begin" else -1
        if depth == 0:
            tex = text[start : edge.end()]
            return Span(start, edge.end(), tex, True) if _is_whole(tex) else None
        if depth > _MAX_SAME_ENVIRONMENT:
            break
    return None
