"""A lesson's text to its draft."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, TizaError
from tiza.markdown.front_matter import read_front_matter
from tiza.markdown.notebook import write_notebook
from tiza.markdown.page import PageState, clean
from tiza.markdown.parser import Syntax
from tiza.markdown.rules.footnote import write_footnotes
from tiza.model.draft import Draft

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb")


def parse(
    text: str,
    *,
    path: str,
    root: Path,
    number: str,
    language: str,
    syntax: Syntax,
    macros: Mapping[str, str] | None = None,
) -> Draft:
    """Parse the lesson at `path` within the book at `root`. Faults of the text go to `draft.report`.

    `number` is the chapter's, and prefixes those of equations and figures. `macros` are the book's,
    which plain titles and the search text spell out.
    """
    page = PageState(syntax, path, root, number, language, macros or {})
    try:
        if PurePosixPath(path).suffix.lower() == ".ipynb":
            body = write_notebook(page, text)
        else:
            text = clean(text)
            page.mentions.scan(text)
            body = read_front_matter(page, text, Place(path)).blocks()
        page.draft.body = body + page.labels.place_waiting() + write_footnotes(page)
    except TizaError as error:
        page.draft.report.error(error.place or Place(path), error.message)
    return page.finish()
