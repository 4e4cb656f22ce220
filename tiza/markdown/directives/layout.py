"""Tabs, columns and plain containers."""

from tiza.markdown.directives.panels import has_layout, panels, split_panels
from tiza.markdown.hidden.conditions import TEACHER_NAMES, is_solution_title
from tiza.markdown.page import PageState
from tiza.markdown.rules.attributes import split_attributes
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import MARKER, Activity, Fragment

_COLUMNS = ("columns", "column")


def _one_tab(page: PageState, title: Fragment, body: Fragment) -> Fragment:
    return f'<div class="tab"><p class="tab-title">{page.with_spoken_name(title)}</p>\n{body}</div>\n'


def _tab(directive: Directive) -> Fragment:
    directive.option("sync", "selected")
    return _one_tab(
        directive.page, directive.title() or directive.page.t("markdown.tab"), directive.body.blocks()
    )


def _tabs_by_heading(directive: Directive) -> Fragment:
    """Quarto's: each heading of the first one's level starts a tab."""
    body = directive.body
    tokens = directive.page.outline(body.text, body.place)
    found = [
        (t.tag, t.map, tokens[i + 1])
        for i, t in enumerate(tokens)
        if t.type == "heading_open" and not t.level
    ]
    heads = [(span, text.content) for tag, span, text in found if tag == found[0][0] and span]
    if not heads:
        return body.blocks()
    parts = body.cut([line for span, _ in heads for line in span])
    html = f'{parts[0].blocks()}<div class="tabs" data-tabs>\n'
    for (_, text), heading, content in zip(heads, parts[1::2], parts[2::2], strict=True):
        title = split_attributes(text)[0]
        if body.page.visibility.shows_solutions or not is_solution_title(title, folds=True):
            html += _one_tab(body.page, heading.replace(title).inline(), content.blocks())
    return html + "</div>\n"


def _container(directive: Directive) -> Fragment:
    """Its arguments and options are another tool's styling."""
    directive.asked.update(directive.options.keys() - {"label", "name"})
    page = directive.page
    words = len(page.search.words)
    html = (
        panels(directive, split_panels(directive.body)) if has_layout(directive) else directive.body.blocks()
    )
    name = next((name for name in _COLUMNS if directive.has_class(name)), "")
    name = {"grid": "cards", "grid-item": "column"}.get(directive.name, name)
    if directive.has_class("hidden"):
        # Such a block is there for its macros, or for cells that later ones depend on.
        del page.search.words[words:]
        slots = page.draft.slots
        cells = "".join(
            mark[0] for mark in MARKER.finditer(html) if isinstance(slots[int(mark[1])], Activity)
        )
        return cells and f"<div hidden>{cells}</div>\n"
    return f'<div class="{name}">\n{html}</div>\n' if name else html


def _rubric(directive: Directive) -> Fragment:
    return f"<p><strong>{directive.title()}</strong></p>\n{directive.body.blocks()}"


def _teacher(directive: Directive) -> Fragment:
    """Only the teacher's copy comes this far, and `run` gives it its frame."""
    return _rubric(directive) if directive.argument else directive.body.blocks()


def _navigation(directive: Directive) -> Fragment:
    """The theme gives every page its contents."""
    directive.asked.update(directive.options)
    return ""


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("tab", "tab-item", "tabbed"), _tab),
    **dict.fromkeys(("div", "container", "only", "tab-set", "tabs", "grid", "grid-item"), _container),
    **dict.fromkeys(("contents", "tableofcontents", "toc"), _navigation),
    "panel-tabset": _tabs_by_heading,
    **dict.fromkeys(("speaker-notes", *sorted(TEACHER_NAMES)), _teacher),
    "rubric": _rubric,
    "centered": _rubric,
}
