"""`{exercise-start}` ... `{exercise-end}`, and the like: a box whose body is all that lies between them.

The two may be in different cells of a notebook. So the first writes the start of the box, and the second
its end; while the box is left out, `PageState.write` skips everything but the second.
"""

from collections.abc import Callable
from dataclasses import replace

from tiza.markdown.hidden.blocks import is_left_out, is_private
from tiza.markdown.page import PageState
from tiza.markdown.source import Directive, Handler
from tiza.markdown.state.enclosing import Gate
from tiza.model.draft import Fragment

KINDS = ("exercise", "solution", "teacher")

_BODY = "<div><tiza-gate></tiza-gate></div>"
"""Marks where the body goes in the box's HTML."""


def handlers(run: Callable[[Directive], Fragment]) -> dict[str, Handler]:
    """`run` writes any directive."""
    starts = {f"{kind}-start": lambda directive: _start(directive, run) for kind in KINDS}
    return starts | {f"{kind}-end": _end for kind in KINDS}


def _start(directive: Directive, run: Callable[[Directive], Fragment]) -> Fragment:
    page = directive.page
    directive.name = directive.name.removesuffix("-start")
    directive.body = directive.body.replace(f"{directive.body.text}\n\n{_BODY}")
    page.labels.waiting += directive.targets
    concealed, first_label = is_left_out(directive), len(page.draft.labels)
    opening, _, closing = run(directive).partition(_BODY)
    enclosing = page.enclosing
    mark = f"<!--gate {len(enclosing.gates) + len(enclosing.closed_gates)}-->"
    gate = Gate(
        directive.name, directive.place, enclosing.blocks, closing, concealed, is_private(directive), mark
    )
    gate.labels = range(first_label, len(page.draft.labels))
    enclosing.open_gate(gate)
    return opening if concealed else opening + gate.mark


def _end(directive: Directive) -> Fragment:
    page, kind = directive.page, directive.name.removesuffix("-end")
    directive.asked.update(directive.options)
    gates = page.enclosing.gates
    if not gates or gates[-1].kind != kind or gates[-1].depth != page.enclosing.blocks:
        fix = f"add {{{kind}-start}} before it, outside any box that does not hold both"
        page.draft.report.error(directive.place, f"this ends no {kind}; {fix}")
        return ""
    gate = page.enclosing.close_gate()
    return "" if gate.concealed else gate.mark + gate.closing


def finish_gates(page: PageState, body: Fragment) -> Fragment:
    """Gives the previews of gated boxes their bodies, and reports any box that was never ended."""
    for gate in page.enclosing.gates:
        page.draft.report.error(gate.place, f"this {gate.kind} is never ended; add {{{gate.kind}-end}}")
    labels = page.draft.labels
    for gate in page.enclosing.closed_gates:
        before, _, rest = body.partition(gate.mark)
        inside, _, after = rest.partition(gate.mark)
        body = before + inside + after
        for index in gate.labels:
            preview = labels[index].preview.replace(_BODY, page.labels.repeatable(inside))
            labels[index] = replace(labels[index], preview=preview)
    return body
