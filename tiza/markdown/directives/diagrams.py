"""Mermaid's and Graphviz's diagrams, as MyST, Quarto and GitHub write them."""

import re
from functools import partial

from tiza.markdown.boxes import figure
from tiza.markdown.cells import split_options
from tiza.markdown.directives.includes import read_file
from tiza.markdown.highlighting import listing
from tiza.markdown.source import Directive, Handler
from tiza.model.diagrams import Diagram
from tiza.model.draft import Fragment
from tiza.system.yaml_data import as_text, is_true

_FILE = re.compile(r".+\.(?:mmd|mermaid|dot|gv|txt)")
_MERMAID_SETTINGS = re.compile(r"^(?:title|config|displayMode):", re.M)


def _diagram(directive: Directive, language: str) -> Fragment:
    page = directive.page
    directive.option("align", "zoom", "width", "height", "config", "title", "displayMode")
    quarto, source = split_options(directive.body)
    option = {name: as_text(value) for name, value in quarto.items()}
    text = source.text
    if name := option.get("file") or (_FILE.fullmatch(directive.argument) and directive.argument):
        if not (file := read_file(directive, name)):
            return ""
        source, text = file, file.text
    elif directive.name in ("graph", "digraph"):
        text = f'{directive.name} "{directive.argument}" {{ {text}\n}}'
    elif directive.argument:
        text = f"{directive.argument}\n{text}"
    elif directive.header.startswith("---") and _MERMAID_SETTINGS.search(directive.header):
        # What was read as options is the diagram's own front matter.
        directive.asked.update(directive.options)
        text = f"{directive.header}\n{text}"
    code = listing(text + "\n", language, "", ())
    slot = Diagram(
        place=source.place,
        language=language,
        source=text,
        layout=directive.option("layout", "graphviz_dot"),
        alt=directive.option("alt") or option.get("fig-alt", ""),
        listing=code,
    )
    html = (code if is_true(quarto.get("echo")) else "") + page.draft.mark(slot)
    labels = directive.take_labels() + ([(option["label"], directive.place)] if option.get("label") else [])
    caption = page.inline(directive.option("caption") or option.get("fig-cap", ""), directive.place)
    return figure(page, "figure", html, caption, labels) + "\n"


HANDLERS: dict[str, Handler] = {
    "mermaid": partial(_diagram, language="mermaid"),
    **dict.fromkeys(("graphviz", "dot", "graph", "digraph"), partial(_diagram, language="graphviz")),
}
