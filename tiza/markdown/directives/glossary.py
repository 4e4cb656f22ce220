"""The glossary's entries, and tables of chosen terms."""

import re
import textwrap

from tiza.diagnostics import Place
from tiza.markdown.roles import term_key
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Definition, Fragment, TermTable
from tiza.model.names import slug

_COLON = re.compile(r" {0,3}:[ \t]+")


def _entries(body: Source) -> list[tuple[list[Source], list[str], Place]]:
    """Terms, with the lines and place of their meaning: after a colon, or indented as in Sphinx."""
    entries: list[tuple[list[Source], list[str], Place]] = []
    terms: list[Source] = []
    lines = body.text.split("\n")
    for index, line in enumerate(lines):
        place = Place(body.place.path, body.place.line + index)
        colon = _COLON.match(line)
        if colon or line[:1] in (" ", "\t", ""):
            if terms and line.strip():
                entries.append((terms, [], place))
                terms = []
            if entries and not terms:
                entries[-1][1].append("  " + line[colon.end() :] if colon else line)
        elif (
            entries
            and not terms
            and lines[index - 1].strip()
            and not _is_meaning(lines[index + 1 : index + 2])
        ):
            entries[-1][1].append("  " + line)
        else:
            terms.append(Source(line, place, body.page))
    return [*entries, (terms, [], terms[0].place)] if terms else entries


def _is_meaning(lines: list[str]) -> bool:
    return any(_COLON.match(line) or line[:1] in (" ", "\t") for line in lines)


def _glossary(directive: Directive) -> Fragment:
    page = directive.page
    entries = _entries(directive.body)
    if directive.flag("sorted"):
        entries.sort(key=lambda entry: slug(entry[0][0].text))
    html = ""
    for terms, lines, place in entries:
        if not lines:
            page.warn(place, "this term has no meaning; write it on the next line, after ': '")
        keys = [term_key(page, term.text) for term in terms]
        anchors = [page.labels.anchor(f"term-{key}") for key in keys]
        page.search.start_section(anchors[0], keys[0])
        names = [page.with_spoken_name(terms[0].inline())]
        # A search result has the first term as its heading, and need not begin with it.
        page.search.words.clear()
        names += [page.with_spoken_name(term.inline()) for term in terms[1:]]
        meaning = Source(textwrap.dedent("\n".join(lines)), place, page).compact()
        for term, key, anchor, name in zip(terms, keys, anchors, names, strict=True):
            page.draft.definitions.append(Definition(key, anchor, name, meaning, term.place))
            html += f'<dt id="{anchor}">{name}</dt>\n'
        html += f"<dd>{meaning}</dd>\n"
    return html and f'<dl class="glossary">\n{html}</dl>\n'


def _terms(directive: Directive) -> Fragment:
    names = re.split(r"[,\n]", f"{directive.argument}\n{directive.body.text}")
    keys = tuple(term_key(directive.page, name.strip().removeprefix("- ")) for name in names if name.strip())
    return directive.draft.mark(TermTable(place=directive.place, keys=keys))


HANDLERS: dict[str, Handler] = {"glossary": _glossary, "terms": _terms}
