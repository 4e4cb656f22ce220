"""Call-outs, under the names that each dialect gives them."""

import re

from tiza.markdown.boxes import box
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment

_SYNONYMS = {
    "summary": "tldr abstract",
    "use-case": "",
    "in-practice": "",
    "exam": "",
    "note": "info todo notice topic",
    "tip": "success check done",
    "important": "attention",
    "warning": "caution",
    "danger": "error failure fail missing bug",
    "seealso": "",
    "question": "help faq",
    "quote": "cite",
    "solution": "answer",
    "hint": "",
    "dropdown": "toggle details",
    "aside": "margin sidebar",
    "example": "",
    "definition": "",
    "theorem": "",
}
KINDS = {name: kind for kind, others in _SYNONYMS.items() for name in (kind, *others.split())}
_NAMED_BESIDE_TITLE = ("summary", "use-case", "in-practice", "exam")
_FOLDED = ("solution", "hint", "dropdown")
_HEADING = re.compile(r"#{1,6} +(.*)")
_PLUGIN_SETTING = re.compile(r"(title|collapse|icon|color): *(.*)")


def fold_state(directive: Directive, *, folded: bool = False) -> str:
    """As `box` takes it. Quarto's `collapse="false"` is a box that can fold and starts open."""
    collapse = directive.option("collapse", "collapsible").lower()
    starts_open = (
        directive.flag("open") or collapse in ("false", "open") or directive.has_class("toggle-shown")
    )
    if folded or collapse or directive.has_class("dropdown", "toggle"):
        return "open" if starts_open else "closed"
    return ""


def leading_heading(directive: Directive) -> tuple[Source, Source]:
    """The title and the body. With no argument, a heading that opens the body is the title, as in Quarto."""
    body = directive.body
    if not directive.argument and (found := _HEADING.match(body.text)):
        return body.replace(found[1].rstrip(" #")), body.lines(1)
    return Source(directive.argument or directive.option("title"), directive.place, directive.page), body


def callout(directive: Directive) -> Fragment:
    page = directive.page
    directive.option("icon", "appearance", "color", "animate", "class-title", "class-body")
    classes = directive.option("class").split()
    if directive.flag("plugin"):
        _read_plugin_settings(directive)
    typed = directive.option("kind", "type") or next(
        (name for name in classes if name in KINDS and name not in ("dropdown", "toggle")), ""
    )
    typed = typed if directive.name == "admonition" else directive.name
    kind = KINDS.get(typed.lower(), "note")
    heading, body = leading_heading(directive)
    if kind == "solution" and any(label.name == heading.text for label in page.draft.labels):
        # sphinx-exercise names the exercise that is solved.
        heading = heading.replace(f"{page.t('callout.solution')}: {{ref}}`{heading.text}`")
    title = page.with_spoken_name(heading.inline())
    # A kind of the author's own, such as [!recuerda], is its own title.
    name = (
        page.t(f"callout.{kind}")
        if typed.lower() in KINDS or not typed
        else heading.replace(typed.capitalize()).inline()
    )
    if kind in _NAMED_BESIDE_TITLE and title and typed == directive.name:
        title = f'<span class="callout-kind">{name}</span> {title}'
    state = fold_state(directive, folded=kind in _FOLDED and directive.name != "admonition")
    untitled = directive.flag("untitled") or kind == "aside"
    title = title or ("" if untitled and not state else name)
    labels = directive.take_labels()
    html = body.blocks()
    identity = page.labels.add(labels, "section", title=title or name, preview="" if state else html)
    return box("callout", kind, title, html, identity, state)


def _read_plugin_settings(directive: Directive) -> None:
    """Obsidian's Admonition plugin has them on the first lines, with no leading colon."""
    count = 0
    for line in directive.body.text.split("\n"):
        if not (found := _PLUGIN_SETTING.fullmatch(line)):
            break
        directive.options[found[1]] = found[2]
        count += 1
    directive.body = directive.body.lines(count)


def _quotation(directive: Directive) -> Fragment:
    return f"<blockquote>\n{directive.title()}{directive.body.blocks()}</blockquote>\n"


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("admonition", *KINDS), callout),
    **dict.fromkeys(("epigraph", "pull-quote", "blockquote"), _quotation),
}
