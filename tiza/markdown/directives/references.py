"""Where a lesson sends its reader: cards, further reading and sources."""

import re
from collections.abc import Callable
from html import escape

from tiza.markdown.addresses import is_local
from tiza.markdown.rules.image import picture
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Bibliography, Fragment, Link
from tiza.model.names import slug

_READING = {
    "interactive": "interactivo",
    "book": "libro",
    "docs": "documentacion documentation",
    "video": "",
    "article": "articulo",
    "paper": "",
    "course": "curso",
    "code": "codigo",
    "data": "datos",
}
_KINDS = {name: kind for kind, others in _READING.items() for name in (kind, *others.split())}
_TAG = re.compile(r"([^\W\d]+):\s+")
_CARD = re.compile(
    r"(\[(?>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?>(?:[^()]|\([^()]*\))*)\)|\[\[[^\[\]]+\]\])[ \t]*[:.,—–-]?[ \t]*"
)


def _list(directive: Directive, name: str, item: Callable[[Source], Fragment], example: str) -> Fragment:
    before, items, after = directive.body.items()
    if not items:
        directive.page.warn(directive.place, f"{{{name}}} takes a list, with items like '- {example}'")
        return before.blocks()
    title = directive.argument and f"<p><strong>{directive.title()}</strong></p>\n"
    return f'{title}{before.blocks()}<ul class="{name}">\n{"".join(map(item, items))}</ul>\n{after.blocks()}'


def _card_item(item: Source) -> Fragment:
    if not (found := _CARD.match(item.text)):
        return f'<li class="card">{item.blocks()}</li>\n'
    title = item.replace(found[1]).inline()
    description = item.replace(item.text[found.end() :]).blocks()
    return f'<li class="card"><p class="card-title">{title}</p>{description}</li>\n'


def _reading_item(item: Source) -> Fragment:
    page = item.page
    found = _TAG.match(item.text)
    kind = _KINDS.get(slug(found[1])) if found else None
    if not found or not kind:
        fix = page.draft.report.suggest(found[1], _READING) if found else ""
        page.warn(item.place, f"start this item with its kind and a colon ({', '.join(_READING)}){fix}")
        return f'<li><div class="reading-text">{item.compact()}</div></li>\n'
    tag = f'<span class="reading-kind">{page.t(f"reading.{kind}")}</span>'
    text = item.replace(item.text[found.end() :]).compact()
    return f'<li data-kind="{kind}">{tag} <div class="reading-text">{text}</div></li>\n'


def _card(directive: Directive) -> Fragment:
    """sphinx-design's, whose `^^^` and `+++` lines end a header and start a footer."""
    title, target = directive.title(), directive.option("link", "url")
    if directive.option("link-type") == "ref":
        target = f"#{target}"
    if is_local(target):
        title = directive.draft.mark(Link(place=directive.place, target=target, text=title))
    elif target:
        title = f'<a href="{escape(target)}">{title or escape(target)}</a>'
    directive.option("class-card", "class-header", "class-body", "text-align", "shadow", "columns")
    page, place = directive.page, directive.place
    top, bottom = (directive.option(f"img-{side}") for side in ("top", "bottom"))
    alt = directive.option("img-alt")
    body = re.sub(r"^(?:\^{3,}|\+{3,}) *$", "", directive.body.text, flags=re.M)
    parts = (
        top and picture(page, top, alt, place, {}),
        page.blocks(directive.option("header"), place),
        title and f'<p class="card-title">{title}</p>',
        directive.body.replace(body).blocks(),
        page.blocks(directive.option("footer"), place),
        bottom and picture(page, bottom, alt, place, {}),
    )
    return f'<div class="card">{"".join(parts)}</div>\n'


def _button(directive: Directive) -> Fragment:
    """sphinx-design's `{button-link}` and `{button-ref}`, as a link."""
    is_page = directive.option("ref-type") == "doc" or directive.name == "button-link"
    directive.asked.update(directive.options)
    text = " ".join(directive.body.text.split())
    target = f"{text} <{directive.argument}>" if text else directive.argument
    return directive.body.replace(f"{{{'doc' if is_page else 'any'}}}`{target}`").blocks()


def _sources(directive: Directive) -> Fragment:
    directive.option("style", "cited", "list", "labelprefix", "keyprefix")
    words = re.findall(r"[^\s,;@]+", f"{directive.argument} {directive.option('keys')}")
    keys = tuple(word for word in words if not word.endswith(".bib")) + ("*",) * directive.flag("all")
    whole = directive.name == "bibliography" and not directive.option("filter")
    marker = directive.draft.mark(Bibliography(place=directive.place, keys=keys, may_be_the_books=whole))
    return f'<div class="sources">{marker}\n{directive.body.blocks()}</div>\n'


def _toctree(directive: Directive) -> Fragment:
    """Sphinx's list of pages, as links."""
    directive.asked.update(directive.options)
    if directive.flag("hidden"):
        return ""
    names = [line.strip() for line in directive.body.text.split("\n")]
    text = "\n".join(name and f"- {{doc}}`{name}`" for name in names if "*" not in name and name != "self")
    caption = directive.option("caption")
    return directive.body.replace(f"**{caption}**\n\n{text}" if caption else text).blocks()


HANDLERS: dict[str, Handler] = {
    "cards": lambda directive: _list(directive, "cards", _card_item, "[Title](page.md): A description."),
    "reading": lambda directive: _list(directive, "reading", _reading_item, "book: [Title](address)"),
    **dict.fromkeys(("card", "grid-item-card"), _card),
    **dict.fromkeys(("sources", "bibliography", "footbibliography"), _sources),
    **dict.fromkeys(("button-link", "button-ref"), _button),
    "toctree": _toctree,
}
