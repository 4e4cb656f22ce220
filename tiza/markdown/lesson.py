"""A lesson's text to its draft."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from tiza.diagnostics import Place, TizaError
from tiza.markdown.boxes import box
from tiza.markdown.directives.gated import finish_gates
from tiza.markdown.front_matter import read_front_matter
from tiza.markdown.hidden.comments import without_comments
from tiza.markdown.hidden.metadata import lesson_visibility
from tiza.markdown.hidden.slips import check_private_blocks
from tiza.markdown.notebook import write_notebook
from tiza.markdown.page import PageState, clean
from tiza.markdown.parser import Syntax
from tiza.markdown.rules.footnote import write_footnotes
from tiza.model.draft import Draft
from tiza.model.visibility import Visibility
from tiza.system.yaml_data import as_text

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
    visibility: Visibility | None = None,
) -> Draft:
    """Parse the lesson at `path` within the book at `root`. Faults of the text go to `draft.report`.

    `number` is the chapter's, and prefixes those of equations and figures. `macros` are the book's,
    which plain titles and the search text spell out. `visibility` is what the lesson inherits.
    """
    page = PageState(syntax, path, root, number, language, macros or {})
    page.visibility = lesson_visibility(visibility or Visibility(), clean(text), path, page.draft.report)
    try:
        if PurePosixPath(path).suffix.lower() == ".ipynb":
            body = write_notebook(page, text)
        else:
            text = clean(text)
            page.mentions.scan(text)
            body = without_comments(read_front_matter(page, text, Place(path))).blocks()
        if page.dialect.pandoc and (abstract := as_text(page.visibility.metadata.get("abstract"))):
            body = box("callout", "note", "", page.blocks(abstract, Place(path))) + body
        page.draft.body = finish_gates(page, body) + page.labels.place_waiting() + write_footnotes(page)
        check_private_blocks(page, text)
    except TizaError as error:
        page.draft.report.error(error.place or Place(path), error.message)
    return page.finish()
