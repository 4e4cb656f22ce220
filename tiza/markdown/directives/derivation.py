"""A derivation: a list whose items are steps. All are in the page, and the theme reveals them one by one."""

from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment

_BUTTONS = {"previous": "button", "next": "button primary", "all": "button quiet", "restart": "button quiet"}


def _derivation(directive: Directive) -> Fragment:
    page = directive.page
    title = directive.title() or page.t("derivation.title")
    identity = page.labels.add(directive.take_labels(), "section", title=title)
    before, steps, after = directive.body.items()
    html = f'<p class="derivation-title">{title}</p>\n{before.blocks()}'
    if not steps:
        page.warn(directive.place, "this derivation has no steps; write each as an item of a numbered list")
        return f'<div class="derivation"{identity}>{html}</div>\n'
    items = "".join(f'<li class="derivation-step">{step.blocks()}</li>\n' for step in steps)
    buttons = "".join(
        f'<button type="button" class="{style}" data-step="{name}">{page.t(f"derivation.{name}")}</button> '
        for name, style in _BUTTONS.items()
    )
    count = f'<span class="derivation-count" role="status" data-format="{page.t("derivation.count")}"></span>'
    html += f'<ol class="derivation-steps">\n{items}</ol>\n'
    html += f'<div class="derivation-controls">{buttons}{count}</div>\n'
    return f'<div class="derivation" data-derivation{identity}>{html}{after.blocks()}</div>\n'


HANDLERS: dict[str, Handler] = {"derivation": _derivation}
