"""Code that is shown: listings, and the cells of notebooks and Quarto, which run only if the author asks."""

import re
from collections.abc import Callable, Mapping

from tiza.markdown.boxes import figure, fold
from tiza.markdown.excerpt import line_ranges
from tiza.markdown.rules.raw_html import rewrite
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment
from tiza.model.names import slug

_CELL_OPTION = re.compile(r"(?:#|//|%%) ?\| ?(?:([\w.-]+): *(.*))?")


def listing(directive: Directive, code: str, language: str) -> Fragment:
    page = directive.page
    directive.option("linenos", "lineno-start", "lineno-match", "number-lines", "force", "tags")
    caption = page.inline(directive.option("caption", "title", "filename"), directive.option_place("caption"))
    marked = line_ranges(directive.option("emphasize-lines"))
    if labels := directive.take_labels():
        return figure(page, "listing", page.code(code + "\n", language, "", marked), caption, labels)
    return page.code(code + "\n", language, caption, marked)


def cell(
    source: Source,
    language: str,
    *,
    folded: bool = False,
    live: bool = False,
    given: Mapping[str, str] | None = None,
    outputs: Callable[[], Fragment] = str,
) -> Fragment:
    """A cell, which may start with Quarto's `#| name: value` lines. `outputs` writes its outputs."""
    page = source.page
    options = dict(given or {})
    count = 0
    for line in source.text.split("\n"):
        if not (found := _CELL_OPTION.match(line)):
            break
        options[found[1] or ""] = (found[2] or "").strip("\"' ")
        count += 1
    code = source.lines(count)
    if (live or page.live) and language == "python" and options.get("eval", "").lower() != "false":
        name = {"name": slug(options["label"])} if options.get("label") else {}
        html = page.syntax.directives["code-cell"](Directive("code-cell", language, name, code, source.place))
    else:
        html = page.code(code.text.strip("\n") + "\n", language) if code.text.strip() else ""
        hidden = "false" in (options.get("echo", "").lower(), options.get("include", "").lower())
        if html and (folded or hidden or options.get("code-fold") == "true"):
            html = fold(
                page.inline(options.get("code-summary", ""), source.place) or page.t("markdown.code"), html
            )
        html += outputs()
    label = options.get("label", "")
    caption = options.get("fig-cap") or options.get("fig.cap") or options.get("tbl-cap", "")
    labels = [(label, source.place)] if label.startswith(("fig-", "tbl-")) else []
    if not caption and not labels:
        return html
    kind = "table" if "tbl-cap" in options or label.startswith("tbl-") else "figure"
    return figure(page, kind, html, page.inline(caption, source.place), labels)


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
    return listing(directive, f"{directive.argument}\n{directive.body.text}".strip("\n"), "")


def _raw(directive: Directive) -> Fragment:
    if directive.argument.lower() == "html":
        with directive.page.enclosing.own_tags() as closers:
            html = rewrite(directive.page, directive.body.text, directive.body.place)
        return html + "".join(closers) + "\n"
    return fold(directive.title() or directive.page.t("markdown.code"), _code(directive))


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("code", "code-block", "sourcecode", "code-cell"), _code),
    **dict.fromkeys(("mermaid", "graphviz", "tikz", "eval-rst"), _source_only),
    "engine": _engine,
    "raw": _raw,
}
