"""A lesson's text to its draft."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, TizaError
from tiza.markdown.directives import HANDLERS
from tiza.markdown.front_matter import read_front_matter
from tiza.markdown.notebook import write_notebook
from tiza.markdown.page import PageState, clean
from tiza.markdown.rules.footnote import write_footnotes
from tiza.markdown.source import Handler
from tiza.markdown.syntax import syntax
from tiza.model.draft import Draft

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")


def parse(
    text: str,
    *,
    path: str,
    root: Path,
    number: str,
    language: str,
    directives: Mapping[str, Handler] | None = None,
    macros: Mapping[str, str] | None = None,
) -> Draft:
    """Parse the lesson at `path` within the book at `root`. Faults of the text go to `draft.report`.

    `number` is the chapter's, and prefixes those of equations and figures. `directives` add to ours, or
    replace them. `macros` are the book's, which plain titles and the search text spell out.
    """
    page = PageState(syntax(), HANDLERS | dict(directives or {}), path, root, number, language, macros or {})
    try:
        if PurePosixPath(path).suffix.lower() == ".ipynb":
            body = write_notebook(page, text)
        else:
            text = page.survey(clean(text))
            body = read_front_matter(page, text, Place(path)).blocks()
        page.draft.body = body + page.stray_targets() + write_footnotes(page)
    except TizaError as error:
        page.draft.report.error(error.place or Place(path), error.message)
    return page.finish()
