"""`[^name]` with its `[^name]: text`, and `^[text]`. Notes are numbered as they are first used."""

import re

from markdown_it.common.utils import escapeHtml
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tiza.markdown.page import PageState
from tiza.markdown.rules.lines import indented_end, interrupts, opening
from tiza.model.draft import Fragment

_DEFINITION = re.compile(r"\[\^([^\s\[\]]+)\]:[ \t]*")
_REFERENCE = re.compile(r"\[\^([^\s\[\]]+)\](?!\()")


def definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not (text := opening(state, line, "[^")) or not (found := _DEFINITION.match(text)):
        return False
    if silent:
        return True
    stop = line + 1
    while stop < end and not state.isEmpty(stop) and not interrupts(state, stop, end):
        stop += 1
    stop = indented_end(state, stop, end, state.blkIndent + 2)
    token = state.push("footnote_definition", "", 0)
    token.info, token.map = found[1], [line, stop]
    token.content = f"{text[found.end() :]}\n{state.getLines(line + 1, stop, state.blkIndent + 4, False)}"
    state.line = stop
    return True


def reference(state: StateInline, silent: bool) -> bool:
    if silent:
        return False
    if found := _REFERENCE.match(state.src, state.pos, state.posMax):
        state.push("footnote", "", 0).info = found[1]
        state.pos = found.end()
        return True
    if not state.src.startswith("^[", state.pos, state.posMax):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    if end < 0 or state.src.startswith(("(", "["), end + 1):
        return False
    state.push("footnote", "", 0).content = state.src[state.pos + 2 : end]
    state.pos = end + 1
    return True


def keep(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    if token.info in page.footnotes.texts:
        page.warn(page.at(token), f"the footnote [^{token.info}] is already defined; rename one of them")
        return page.blocks(token.content, page.at(token))
    page.footnotes.texts[token.info] = (token.content, page.at(token))
    return ""


def write(page: PageState, tokens: list[Token], index: int) -> str:
    token = tokens[index]
    # A name with a space cannot be one of the author's.
    name = token.info or f"inline {len(page.footnotes.texts)}"
    if not token.info:
        page.footnotes.texts[name] = (token.content, page.at(token))
    elif name not in page.mentions.footnotes:
        fix = (
            page.draft.report.suggest(name, page.mentions.footnotes) or f"; add a line '[^{name}]: its text'"
        )
        page.warn(page.at(token), f"the footnote [^{name}] is not defined{fix}")
        return escapeHtml(f"[^{name}]")
    first = name not in page.footnotes.numbers
    number = page.footnotes.numbers.setdefault(name, len(page.footnotes.numbers) + 1)
    identity = f' id="fnref-{number}"' if first else ""
    link = f'<a{identity} href="#fn-{number}" role="doc-noteref" data-preview="fn-{number}">{number}</a>'
    return f'<sup class="footnote-ref">{link}</sup>'


def write_footnotes(page: PageState) -> Fragment:
    """The list that ends the page. A note may itself use, or define, another."""
    items: list[Fragment] = []
    numbers = page.footnotes.numbers
    while len(items) < len(numbers):
        for name in list(numbers)[len(items) :]:
            number = numbers[name]
            text, place = page.footnotes.texts.get(name, ("", page.origin))
            if name not in page.footnotes.texts:
                page.warn(place, f"the footnote [^{name}] is not defined; start a line with '[^{name}]:'")
            label = page.t("markdown.back-to-text", number=number)
            back = f' <a class="footnote-back" href="#fnref-{number}" aria-label="{label}">↩\ufe0e</a>'
            html = page.blocks(text, place)
            html = f"{html[:-5]}{back}</p>" if html.endswith("</p>\n") else html + back
            page.draft.anchors |= {f"fn-{number}", f"fnref-{number}"}
            items.append(f'<li id="fn-{number}">{html}</li>\n')
    for name, (text, place) in list(page.footnotes.texts.items()):
        # One that only hidden text refers to is hidden with it.
        if name not in numbers and name not in page.mentions.footnote_calls:
            page.warn(place, f"nothing refers to the footnote [^{name}]; put [^{name}] in the text")
            items.append(f"<li>{page.blocks(text, place)}</li>\n")
    if not items:
        return ""
    start = f'<section class="footnotes" role="doc-endnotes" aria-label="{page.t("markdown.footnotes")}">'
    return f"{start}<ol>\n{''.join(items)}</ol></section>\n"
