"""What each role means."""

import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Literal

from tiza.diagnostics import Place
from tiza.markdown import glue, subject_index
from tiza.markdown.addresses import is_remote
from tiza.markdown.equations import formula
from tiza.markdown.page import PageState
from tiza.markdown.source import Source
from tiza.model.draft import Citation, CitedKey, Eval, Fragment, Link, Reference, Term

_TITLED = re.compile(r"(.*\S)\s*<([^<>]+)>")
_CITED_KEY = re.compile(r"(?:\{(?P<before>[^{}]*)\})?@?(?P<key>[^\s,;@{}]+)(?:\{(?P<after>[^{}]*)\})?")


def write_role(page: PageState, name: str, content: str, place: Place) -> Fragment:
    source = Source(content, place, page)
    if handler := page.syntax.roles.get(name.lower()):
        return handler(source)
    if name.startswith("bdg") and not name.startswith(("bdg-link", "bdg-ref")):
        return _tag(source, "mark")
    if name.startswith("cite:"):
        return _cite(source, variant=name.removeprefix("cite:"))
    fix = page.draft.report.suggest(name, page.syntax.roles) or "; its text is shown as it is"
    page.warn(place, f"there is no role {{{name}}}{fix}")
    return _tag(source, "code")


def _target(source: Source) -> tuple[Fragment, str]:
    """The two parts of `text <target>`. The text may be absent."""
    if found := _TITLED.fullmatch(source.text):
        return source.replace(found[1]).inline(), found[2].strip()
    return "", source.text.strip("<>")


def _reference(source: Source, style: Literal["auto", "number", "equation"]) -> Fragment:
    text, label = _target(source)
    return source.page.draft.mark(Reference(place=source.place, label=label, style=style, text=text))


def _link(source: Source) -> Fragment:
    text, target = _target(source)
    if is_remote(target):
        return f'<a href="{escape(target)}">{text or escape(target)}</a>'
    return source.page.draft.mark(Link(place=source.place, target=target, text=text))


def _term(source: Source) -> Fragment:
    page = source.page
    found = _TITLED.fullmatch(source.text)
    text, key = (found[1], found[2]) if found else (source.text, source.text)
    html = page.with_spoken_name(page.write(page.spans(text)))
    return page.draft.mark(Term(place=source.place, key=term_key(page, key), text=html))


def term_key(page: PageState, text: str) -> str:
    """A term as plain text, which is how the glossary knows it."""
    return " ".join(page.spelled(page.spans(text), symbols=True).split())


def _cite(source: Source, *, variant: str = "p") -> Fragment:
    """`{before}key{after},key`, as in Sphinx. `variant` is what follows `cite:` in the role's name."""
    items = tuple(
        cited_key(source, found["key"], found["before"] or "", found["after"] or "", "year" in variant)
        for found in _CITED_KEY.finditer(source.text)
    )
    if not items:
        source.page.warn(source.place, "this citation names no work; write a key of the bibliography in it")
        return _tag(source, "code")
    form: Literal["brackets", "narrative", "authors"] = "brackets"
    if "author" in variant:
        form = "authors"
    elif variant.startswith(("t", "ct")):
        form = "narrative"
    return source.page.draft.mark(Citation(place=source.place, items=items, form=form))


def cited_key(source: Source, key: str, before: str, after: str, without_authors: bool) -> CitedKey:
    words = (text.strip() and source.replace(text.replace("~", " ")).inline() for text in (before, after))
    return CitedKey(key, next(words), next(words), without_authors)


def _tag(source: Source, tag: str) -> Fragment:
    source.page.search.words.append(source.text)
    return f"<{tag}>{escape(source.text)}</{tag}>"


def _abbreviation(source: Source) -> Fragment:
    short, _, long = source.text.partition(" (")
    source.page.search.words.append(source.text)
    return f'<abbr title="{escape(long.removesuffix(")"))}">{escape(short)}</abbr>'


_TAGS = {
    "sub": "sub subscript",
    "sup": "sup superscript",
    "kbd": "kbd keyboard guilabel menuselection",
    "code": "code literal file samp command func class meth mod obj py:func py:class py:meth py:mod py:obj",
    "em": "emphasis dfn",
    "strong": "strong",
    "u": "u underline",
    "s": "del strike",
    "span": "sc smallcaps",
}
ROLES: dict[str, Callable[[Source], Fragment]] = {
    **dict.fromkeys(("ref", "numref", "prf:ref", "any"), partial(_reference, style="auto")),
    **dict.fromkeys(("eq", "eqref", "math:numref"), partial(_reference, style="equation")),
    "number": partial(_reference, style="number"),
    **dict.fromkeys(("doc", "download", "nb-download"), _link),
    "term": _term,
    **dict.fromkeys(("cite", "cite:p", "citep", "footcite"), _cite),
    **dict.fromkeys(("cite:t", "citet", "footcite:t"), partial(_cite, variant="t")),
    "math": lambda source: formula(source.page, source.text, source.place),
    "eval": lambda source: source.page.draft.mark(Eval(place=source.place, source=source.text)),
    "teacher": lambda source: f"<mark>{source.inline()}</mark>" if source.page.visibility.teacher else "",
    "abbr": _abbreviation,
    **glue.ROLES,
    **subject_index.ROLES,
    **{name: partial(_tag, tag=tag) for tag, names in _TAGS.items() for name in names.split()},
}
