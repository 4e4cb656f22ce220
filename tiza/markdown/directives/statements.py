"""Theorems, definitions, proofs and their kin, each kind numbered on its own."""

from tiza.markdown.boxes import box
from tiza.markdown.directives.callouts import fold_state, leading_heading
from tiza.markdown.source import Directive, Handler
from tiza.model.draft import Fragment

KINDS = (
    *("theorem", "lemma", "corollary", "proposition", "conjecture", "axiom", "property", "assumption"),
    *("definition", "example", "exercise", "algorithm", "remark", "criterion", "observation", "proof"),
)


def _statement(directive: Directive) -> Fragment:
    page = directive.page
    kind = directive.name.removeprefix("prf:")
    plain = directive.flag("nonumber") or directive.option("enumerated") == "false" or kind == "proof"
    number = "" if plain else page.labels.next_number(kind)
    heading, body = leading_heading(directive)
    name = heading.inline()
    word = f"{page.t(f'label.{kind}')} {number}".strip()
    title = f'<span class="statement-kind">{word}</span>'
    if name:
        title += f' <span class="statement-name">({name})</span>'
    labels = directive.take_labels()
    html = body.blocks()
    identity = page.labels.add(labels, kind, number, name or word, box("statement", kind, title, html))
    return box("statement", kind, title, html, identity, fold_state(directive))


HANDLERS: dict[str, Handler] = {prefix + kind: _statement for kind in KINDS for prefix in ("", "prf:")}
