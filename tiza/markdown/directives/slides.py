"""What an author says about a lesson's slides. In the book itself, these change nothing."""

from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment


def _slide(directive: Directive) -> Fragment:
    """What it holds is one slide. Empty, it ends the slide before it."""
    body = directive.body.blocks()
    return f'<div data-slide="{"together" if body else "break"}">{body}</div>\n'


def _left_out(directive: Directive) -> Fragment:
    return f'<div data-slide="never">{directive.body.blocks()}</div>\n'


HANDLERS: dict[str, Handler] = {"slide": _slide, "not-on-slides": _left_out}
