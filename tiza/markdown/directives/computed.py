"""Directives that the book's Python or KaTeX fills in."""

import re

from tiza.markdown.equations import formula
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment, Setup
from tiza.tex.rows import is_equation

_BLANK_LINE = re.compile(r"\n\s*\n")


def _setup(directive: Directive) -> Fragment:
    return directive.draft.mark(Setup(place=directive.body.place, code=directive.body.text))


def _math(directive: Directive) -> Fragment:
    directive.option("nowrap", "no-wrap", "enumerated")
    body = directive.body
    tex, place = (
        (f"{directive.argument}\n{body.text}", directive.place)
        if directive.argument
        else (body.text, body.place)
    )
    if not tex.strip():
        directive.page.warn(directive.place, "this {math} has no formula; write it under the options")
        return ""
    # As in Sphinx, a blank line between two whole equations puts each on a line of its own.
    parts = _BLANK_LINE.split(tex.strip("\n"))
    if len(parts) > 1 and all(is_equation(part) for part in parts):
        environment = "aligned" if all("&" in part for part in parts) else "gathered"
        lines = " \\\\\n".join(part.rstrip().removesuffix("\\\\") for part in parts)
        tex = rf"\begin{{{environment}}}{lines}\end{{{environment}}}"
    return f"<p>{formula(directive.page, tex, place, display=True, labels=directive.take_labels())}</p>\n"


HANDLERS: dict[str, Handler] = {"setup": _setup, "math": _math}
