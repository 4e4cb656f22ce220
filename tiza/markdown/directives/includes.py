"""Other files of the book, as listings or as part of the page."""

import posixpath
import textwrap

from tiza.diagnostics import Place, TizaError
from tiza.markdown import excerpt
from tiza.markdown.directives.listings import listing
from tiza.markdown.front_matter import read_front_matter
from tiza.markdown.hidden.comments import without_comments
from tiza.markdown.highlighting import language_of
from tiza.markdown.page import clean
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment
from tiza.system.files import MAX_TEXT_BYTES, locate, read_text

MAX_INCLUDES = 1000

_CUTS = ("start-after", "start-at", "end-before", "end-at")


def read_file(directive: Directive, name: str) -> Source | None:
    """The file that `name` means from the directive's own file. None once the fault has been reported."""
    page, place = directive.page, directive.place
    folder = posixpath.dirname(place.path)
    try:
        try:
            file = locate(page.root, page.root / folder, name)
        except LookupError as error:
            wanted = name.replace("\\", "/")
            page.draft.includes.append(posixpath.normpath(posixpath.join(folder, wanted)).lstrip("/"))
            raise TizaError(f"'{name}' {error}; give its path from the folder of this file", place) from error
        path = file.relative_to(page.root).as_posix()
        page.draft.includes.append(path)
        text = clean(read_text(file, place))
    except TizaError as error:
        page.draft.report.error(place, error.message)
        return None
    page.included_size += len(text)
    if page.included_size > 4 * MAX_TEXT_BYTES or len(page.draft.includes) > MAX_INCLUDES:
        limits = f"{MAX_INCLUDES} files or {4 * MAX_TEXT_BYTES // 10**6} MB"
        raise TizaError(f"this page includes over {limits}; split it", place)
    return Source(text, Place(path), page)


def _chosen(directive: Directive) -> Source | None:
    directive.option("region", "pyobject", "lines", "dedent", *_CUTS)
    source = read_file(directive, directive.argument)
    if source is None:
        directive.asked.update(directive.options)
        return None
    lines = list(enumerate(source.text.removesuffix("\n").split("\n"), 1))
    try:
        if name := directive.option("pyobject"):
            lines = excerpt.definition(lines, name)
        if name := directive.option("region"):
            lines = excerpt.region(lines, name)
        for option in _CUTS:
            if text := directive.option(option):
                lines = excerpt.cut(lines, option, text.strip("\"'"))
        if numbers := directive.option("lines"):
            lines = excerpt.numbered(lines, numbers)
    except LookupError as error:
        directive.draft.report.error(directive.place, f"{source.place.path} {error}")
        directive.asked.update(directive.options)
        return None
    if directive.name == "literalinclude":
        lines = excerpt.without_marks(lines)
    text = textwrap.dedent("\n".join(line for _, line in lines))
    return Source(text, Place(source.place.path, lines[0][0] if lines else 1), directive.page)


def _literal(directive: Directive) -> Fragment:
    if (source := _chosen(directive)) is None:
        return ""
    language = directive.option("language", "lang", "code") or language_of(source.place.path)
    return listing(directive, source.text.strip("\n"), language)


def _include(directive: Directive) -> Fragment:
    if directive.flag("literal", "code"):
        return _literal(directive)
    directive.option("relative-docs", "relative-images")
    page = directive.page
    if (source := _chosen(directive)) is None:
        return ""
    path = source.place.path
    if path in page.enclosing.files:
        cycle = " → ".join([*page.enclosing.files[page.enclosing.files.index(path) :], path])
        page.draft.report.error(
            directive.place, f"these files include one another: {cycle}; remove one include"
        )
        return ""
    page.enclosing.files.append(path)
    page.mentions.scan(source.text)
    html = without_comments(read_front_matter(page, source.text, source.place, apply=False)).blocks()
    page.enclosing.files.pop()
    return html


HANDLERS: dict[str, Handler] = {"include": _include, "literalinclude": _literal}
