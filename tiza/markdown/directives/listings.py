"""Code that is shown: listings, and the fences of Quarto's and knitr's cells."""

from tiza.markdown.boxes import figure
from tiza.markdown.cells import cell
from tiza.markdown.excerpt import line_ranges
from tiza.markdown.hidden.sections import shown_rst
from tiza.markdown.rules.raw_html import rewrite
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment


def listing(directive: Directive, code: str, language: str) -> Fragment:
    page = directive.page
    directive.option("linenos", "lineno-start", "lineno-match", "number-lines", "force", "tags")
    caption = page.inline(directive.option("caption", "title", "filename"), directive.option_place("caption"))
    marked = line_ranges(directive.option("emphasize-lines"))
    if labels := directive.take_labels():
        return figure(page, "listing", page.code(code + "\n", language, "", marked), caption, labels)
    return page.code(code + "\n", language, caption, marked)


def _engine(directive: Directive) -> Fragment:
    live = directive.argument.startswith("pyodide")
    options, directive.options = directive.options, {}
    return cell(directive.body, "python" if live else directive.argument, live=live, given=options)


def _code(directive: Directive) -> Fragment:
    return listing(directive, directive.body.text, directive.argument)


def _source_only(directive: Directive) -> Fragment:
    directive.page.warn(
        directive.place, f"{{{directive.name}}} is shown as its source; use an image or Markdown"
    )
    directive.asked.update(directive.options)
    text = shown_rst(f"{directive.argument}\n{directive.body.text}", directive.page.visibility)
    return listing(directive, text.strip("\n"), "")


def _raw(directive: Directive) -> Fragment:
    """What is written for another format, such as LaTeX, is no part of the web page in any tool."""
    if {"html", "html4", "html5"} & set(directive.argument.lower().split()):
        with directive.page.enclosing.own_tags() as closers:
            html = rewrite(directive.page, directive.body.text, directive.body.place)
        return html + "".join(closers) + "\n"
    directive.asked.update(directive.options)
    return ""


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("code", "code-block", "sourcecode", "code-cell"), _code),
    **dict.fromkeys(("tikz", "eval-rst"), _source_only),
    "engine": _engine,
    "raw": _raw,
}
