r"""Entries of the alphabetical index, as Sphinx's `{index}` and LaTeX's `\index` write them."""

import re
from collections.abc import Callable, Iterator

from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment
from tiza.model.subject_index import IndexEntry, IndexList

_KIND = re.compile(r"(!?)\s*(single|pair|triple|see|seealso)\s*:\s*(.*)")
_TITLED = re.compile(r"(.*\S)\s*<([^<>]+)>")
_LATEX = re.compile(r"([^|]*)(?:\|(?:see(?:also)?\{(.*)\}|(.*)))?", re.S)


def _paths(kind: str, parts: list[str]) -> Iterator[list[str]]:
    """The terms, each perhaps with one under it, that an entry stands for."""
    if kind == "pair" and len(parts) == 2:
        yield from (parts, parts[::-1])
    elif kind == "triple" and len(parts) == 3:
        a, b, c = parts
        yield from ([a, f"{b} {c}"], [b, f"{c}, {a}"], [c, f"{a} {b}"])
    else:
        yield [parts[0], ", ".join(parts[1:])]


def _add(source: Source, path: list[str], anchor: str, *, main: bool = False, see: str = "") -> None:
    page = source.page
    start = len(page.search.words)
    terms = []
    for term in filter(None, map(str.strip, path)):
        terms.append((page.spelled(page.spans(term)), page.inline(term, source.place)))
    # The terms are not on the page.
    del page.search.words[start:]
    if terms:
        page.draft.mark(IndexEntry(place=source.place, terms=tuple(terms), anchor=anchor, main=main, see=see))


def _entries(source: Source, lines: list[str], *, commas: bool) -> Fragment:
    """With `commas`, a line that names no kind is a list of terms."""
    anchor = source.page.labels.anchor("index-entry")
    for line in map(str.strip, lines):
        if not (found := _KIND.fullmatch(line)):
            for term in map(str.strip, line.split(",") if commas else [line]):
                _add(source, term.removeprefix("!").split(";", 1), anchor, main=term.startswith("!"))
            continue
        parts = [part.strip() for part in found[3].removeprefix("!").split(";")]
        if found[2].startswith("see"):
            _add(source, parts[:1], anchor, see=", ".join(parts[1:]))
            continue
        for path in _paths(found[2], parts):
            _add(source, path, anchor, main=bool(found[1]) or found[3].startswith("!"))
    return f'<span id="{anchor}"></span>'


def _directive(directive: Directive) -> Fragment:
    source = Source("", directive.place, directive.page)
    # MyST takes the kinds as options too.
    options = [
        f"{kind}: {text}" for kind in ("single", "pair", "triple", "see") if (text := directive.option(kind))
    ]
    return _entries(source, [directive.argument, *options, *directive.body.text.split("\n")], commas=True)


def _role(source: Source) -> Fragment:
    found = _TITLED.fullmatch(source.text)
    text, entry = found.groups() if found else (source.text.removeprefix("!"), source.text)
    return _entries(source, [entry], commas=False) + source.replace(text).inline()


def _latex(source: Source) -> Fragment:
    """`term!under it`, then perhaps `|see{other}` or `|textbf`. Of `key@shown`, what is shown is kept."""
    found = _LATEX.fullmatch(source.text)
    assert found
    anchor = source.page.labels.anchor("index-entry")
    path = [term.rpartition("@")[2] for term in found[1].split("!")]
    if found[3] != ")":
        _add(source, next(_paths("single", path)), anchor, main=found[3] == "textbf", see=found[2] or "")
    return f'<span id="{anchor}"></span>'


def _list(directive: Directive) -> Fragment:
    return directive.draft.mark(IndexList(place=directive.place))


HANDLERS: dict[str, Handler] = {"index": _directive, **dict.fromkeys(("show-index", "genindex"), _list)}
ROLES: dict[str, Callable[[Source], Fragment]] = {"index": _role, "latex:index": _latex}
