"""What each directive means."""

from html import escape

from tiza.markdown import glue, subject_index
from tiza.markdown.boxes import box
from tiza.markdown.directives import (
    callouts,
    computed,
    derivation,
    diagrams,
    figures,
    gated,
    glossary,
    includes,
    layout,
    listings,
    references,
    slides,
    statements,
    tables,
)
from tiza.markdown.hidden.blocks import is_left_out, is_private, release_cell, remains_of
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment

HANDLERS: dict[str, Handler] = {
    **callouts.HANDLERS,
    **computed.HANDLERS,
    **derivation.HANDLERS,
    **diagrams.HANDLERS,
    **figures.HANDLERS,
    **glue.HANDLERS,
    **glossary.HANDLERS,
    **includes.HANDLERS,
    **layout.HANDLERS,
    **listings.HANDLERS,
    **references.HANDLERS,
    **slides.HANDLERS,
    **statements.HANDLERS,
    **subject_index.HANDLERS,
    **tables.HANDLERS,
}


def run(directive: Directive) -> Fragment:
    page = directive.page
    directive.targets = page.labels.take_waiting()
    if directive.name in _GATES:
        return _GATES[directive.name](directive)
    if is_left_out(directive):
        return remains_of(directive, run)
    release_cell(directive)
    boxed, private = directive.name != "include", is_private(directive)
    page.enclosing.boxes += boxed
    page.enclosing.private += private
    html = page.syntax.directives.get(directive.name, _unknown)(directive)
    page.enclosing.boxes -= boxed
    page.enclosing.private -= private
    directive.option("class")
    page.labels.waiting += directive.take_labels()
    return page.labels.place_waiting() + (_for_teachers(directive, html) if private else html)


_GATES = gated.handlers(run)


def _for_teachers(directive: Directive, html: Fragment) -> Fragment:
    page = directive.page
    return html if page.enclosing.private else box("callout", "teacher", page.t("callout.teacher"), html)


def _unknown(directive: Directive) -> Fragment:
    page = directive.page
    fix = page.draft.report.suggest(directive.name, page.syntax.directives) or "; its text is shown as it is"
    page.warn(directive.place, f"there is no directive {{{directive.name}}}{fix}")
    title = directive.argument and f"<p>{directive.title()}</p>\n"
    options = [f"{name}: {value}" for name in directive.option_lines if (value := directive.options[name])]
    directive.option_lines.clear()
    listed = f"<p>{'<br>'.join(map(escape, options))}</p>\n" if options else ""
    return f'<div class="unknown">{title}{listed}{directive.body.blocks()}</div>\n'
