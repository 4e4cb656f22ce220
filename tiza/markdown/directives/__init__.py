"""What each directive means."""

from html import escape

from tiza.markdown.directives import (
    callouts,
    computed,
    derivation,
    figures,
    glossary,
    includes,
    layout,
    listings,
    references,
    statements,
)
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment

HANDLERS: dict[str, Handler] = {
    **callouts.HANDLERS,
    **computed.HANDLERS,
    **derivation.HANDLERS,
    **figures.HANDLERS,
    **glossary.HANDLERS,
    **includes.HANDLERS,
    **layout.HANDLERS,
    **listings.HANDLERS,
    **references.HANDLERS,
    **statements.HANDLERS,
}


def run(directive: Directive) -> Fragment:
    page = directive.page
    directive.targets = page.labels.take_waiting()
    boxed = directive.name != "include"
    page.enclosing.boxes += boxed
    html = page.syntax.directives.get(directive.name, _unknown)(directive)
    page.enclosing.boxes -= boxed
    directive.option("class")
    page.labels.waiting += directive.take_labels()
    return page.labels.place_waiting() + html


def _unknown(directive: Directive) -> Fragment:
    page = directive.page
    fix = page.draft.report.suggest(directive.name, page.syntax.directives) or "; its text is shown as it is"
    page.warn(directive.place, f"there is no directive {{{directive.name}}}{fix}")
    title = directive.argument and f"<p>{directive.title()}</p>\n"
    options = [f"{name}: {value}" for name in directive.option_lines if (value := directive.options[name])]
    directive.option_lines.clear()
    listed = f"<p>{'<br>'.join(map(escape, options))}</p>\n" if options else ""
    return f'<div class="unknown">{title}{listed}{directive.body.blocks()}</div>\n'
