"""Reads `{code-cell}`."""

import dataclasses
import re
from collections.abc import Mapping

from tiza.activities.model import Cell, Code, fingerprint
from tiza.activities.names import claim, seen
from tiza.diagnostics import Place, did_you_mean
from tiza.markdown import Directive, Source, highlight
from tiza.markdown.cells import NotebookCell, captioned, subcaptions
from tiza.markdown.hidden.cells import hidden_parts
from tiza.model.draft import Fragment
from tiza.system.yaml_data import as_text, at, parse_yaml

PYTHON = ("", "python", "python3", "py", "ipython", "ipython3", "pyodide")
TAGS = {
    "raises-exception",
    "skip-execution",
    "static",
    "remove-stdout",
    "remove-stderr",
    *(f"{verb}-{part}" for verb in ("hide", "remove") for part in ("input", "output", "cell")),
}
_JUPYTERS_OWN = (
    "id",
    "jupyter",
    "mystnb",
    "render",
    "slideshow",
    "editable",
    "collapsed",
    "linenos",
    "class",
)
_MAX_COLUMNS = 4


def read_code(source: Source) -> Code:
    return Code(text=source.text, html=highlight(source.text, "python"), place=source.place)


def cell(directive: Directive) -> Fragment:
    if isinstance(directive, NotebookCell):
        described = dataclasses.replace(
            _cell(directive, directive.tags, directive.settings or {}),
            lenient=True,
            private=not directive.asked_live,
            stored=directive.stored,
            stored_problems=directive.stored_problems,
        )
        return directive.draft.mark(described)
    page = directive.page
    directive.option(*_JUPYTERS_OWN)
    nested = "mystnb" in directive.options or "render" in directive.options
    first_option = Place(directive.place.path, directive.place.line + 1)
    options = parse_yaml(directive.header, first_option) if nested and directive.header[:3] == "---" else {}
    tags = hidden_parts(page.visibility, options, _tags(directive))
    name, caption = directive.option("name", "label"), directive.option("caption")
    labels, directive.targets = directive.targets, []
    # As in MyST, a label and a caption make a figure.
    if name.startswith(("fig-", "fig:", "tbl-")) or (caption and directive.option("label")):
        labels.append((name, directive.place))
    if labels and caption:
        options["tbl-cap" if name.startswith("tbl-") else "fig-cap"], caption = caption, ""
    if directive.argument.lower() in PYTHON:
        written = directive.body.replace(caption).inline()
        described = _cell(directive, tags, options)
        html = directive.draft.mark(
            dataclasses.replace(described, caption=written, lenient=page.dialect.jupytext)
        )
    else:
        if fix := did_you_mean(directive.argument.lower(), ["python"]):
            directive.draft.report.warning(directive.place, f"a '{directive.argument}' cell is not run{fix}")
        html = (
            ""
            if tags & {"remove-input", "remove-cell"}
            else page.code(directive.body.text, directive.argument)
        )
    return html if "remove-cell" in tags else captioned(page, html, options, directive.place, labels)


def _tags(directive: Directive) -> set[str]:
    tags = {tag.replace("_", "-") for tag in re.findall(r"[\w-]+", directive.option("tags"))}
    for tag in sorted(tags - TAGS - {"remove-code"}):
        if tag.startswith(("hide", "remove", "raise", "skip")):
            message = f"the tag '{tag}' has no effect{did_you_mean(tag, TAGS)}"
            directive.draft.report.warning(directive.option_place("tags"), message)
    return tags


def _cell(directive: Directive, tags: frozenset[str], options: Mapping[str, object]) -> Cell:
    page = seen(directive)
    page.cells += 1
    code, columns = directive.body.text, as_text(options.get("layout-ncol"))
    if not tags & {"remove-input", "remove-cell"}:
        directive.page.search.words += (code, " ")
    return Cell(
        place=directive.place,
        name=claim(directive, "cell", directive.option("name", "label"), fingerprint(code)),
        code=read_code(directive.body),
        number=page.cells,
        tags=tags & TAGS,
        description=as_text(options.get("fig-alt") or at(options, "mystnb.image.alt")),
        columns=min(int(columns), _MAX_COLUMNS) if re.fullmatch("[1-9]", columns) else 1,
        lettered=bool(subcaptions(options)),
    )
