"""`{glue}` and its variants, as roles and as directives."""

from collections.abc import Callable
from functools import partial

from tiza.markdown.boxes import figure
from tiza.markdown.source import Directive, Handler, Source
from tiza.model.draft import Fragment
from tiza.model.glue import Glued


def _role(source: Source, *, as_text: bool = False) -> Fragment:
    """`lesson.ipynb::name:format`, of which only the name is needed."""
    document, _, rest = source.text.rpartition("::")
    name, _, format_ = rest.partition(":") if as_text else (rest, "", "")
    slot = Glued(place=source.place, name=name, document=document, as_text=as_text, format=format_)
    return source.page.draft.mark(slot)


def _value(directive: Directive) -> Fragment:
    directive.option("alt", "align", "figwidth", "figclass", "width", "height", "scale", "format", "nowrap")
    slot = Glued(place=directive.place, name=directive.argument, document=directive.option("doc"))
    return directive.draft.mark(slot)


def _block(directive: Directive) -> Fragment:
    return f'<div class="glued">{_value(directive)}</div>\n{directive.body.blocks()}'


def _figure(directive: Directive) -> Fragment:
    content = f'<div class="glued">{_value(directive)}</div>'
    return figure(directive.page, "figure", content, directive.body.compact(), directive.take_labels())


def _math(directive: Directive) -> Fragment:
    labels, value = directive.page.labels, _value(directive)
    if not (names := directive.take_labels()):
        return f'<div class="glued">{value}</div>\n'
    number = labels.next_number("equation")
    identity = labels.add(names, "equation", number, preview=value)
    body = f'<div class="equation-body" tabindex="0">{value}</div>'
    return f'<div class="equation"{identity}>{body}<span class="equation-number">({number})</span></div>\n'


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("glue", "glue:", "glue:any", "glue:md"), _block),
    "glue:figure": _figure,
    "glue:math": _math,
}
ROLES: dict[str, Callable[[Source], Fragment]] = {
    **dict.fromkeys(("glue", "glue:", "glue:any", "glue:md"), _role),
    "glue:text": partial(_role, as_text=True),
}
