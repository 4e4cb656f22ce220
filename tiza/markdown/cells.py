"""The cells of notebooks and Quarto: their options, their captions, and whether they are to run."""

import re
import string
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from tiza.diagnostics import Diagnostic, Place, TizaError
from tiza.markdown.boxes import figure, fold
from tiza.markdown.hidden.cells import hidden_parts, with_knitr_defaults
from tiza.markdown.page import PageState
from tiza.markdown.source import Directive, Source
from tiza.markdown.state.labels import LabelNames
from tiza.model.cells import ListedCell
from tiza.model.draft import Fragment
from tiza.model.names import slug
from tiza.system.yaml_data import as_table, as_text, as_texts, at, is_false, is_true, parse_yaml

_OPTION_LINE = re.compile(r"(?:#|//|%%|--) ?\| ?(.*)")
_OPTION = re.compile(r"([\w.-]+): *(.*)")


@dataclass(slots=True)
class NotebookCell(Directive):
    """A `{code-cell}` that was written for another tool. Its options have been read already."""

    tags: frozenset[str] = frozenset()
    settings: Mapping[str, object] | None = None
    stored: Fragment = ""
    stored_problems: tuple[Diagnostic, ...] = ()
    """To be reported only if `stored` is shown."""
    asked_live: bool = True
    """False for a Quarto cell, which runs without the author's saying that readers may run it."""


def cell(
    source: Source,
    language: str,
    *,
    tags: Collection[str] = (),
    given: Mapping[str, object] | None = None,
    live: bool = False,
    outputs: Callable[[frozenset[str]], Fragment] = lambda tags: "",
) -> Fragment:
    """A cell, which may start with Quarto's `#| name: value` lines. `outputs` writes what it has stored."""
    page = source.page
    own, code = split_options(source)
    options = {**(given or {}), **own}
    page.visibility = with_knitr_defaults(page.visibility, code.text)
    all_tags = hidden_parts(page.visibility, options, [*tags, *as_texts(options.get("tags"))]) | _tags_for(
        page, options
    )
    metadata = page.visibility.metadata
    in_quarto = page.path.lower().endswith(".qmd") and not is_false(metadata.get("live"))
    switched_off = is_false(_setting(page, options, "eval")) or is_false(at(metadata, "execute.enabled"))
    if (
        (live or page.visibility.live or in_quarto)
        and language == "python"
        and not switched_off
        and code.text.strip()
    ):
        problems = page.draft.report.items
        count = len(problems)
        stored = outputs(all_tags)
        name = {"name": slug(label)} if (label := as_text(options.get("label"))) else {}
        directive = NotebookCell(
            "code-cell", language, name, code, source.place, tags=all_tags, settings=options
        )
        directive.stored, directive.stored_problems = stored, tuple(problems[count:])
        directive.asked_live = live or page.visibility.live
        del problems[count:]
        if as_text(options.get("output")) == "asis":
            page.warn(source.place, "'output: asis' is shown as plain text; use display(Markdown(...))")
        html = page.syntax.directives["code-cell"](directive)
    else:
        if language == "python" and not switched_off and code.text.strip():
            hidden = bool(all_tags & {"remove-input", "remove-cell"})
            page.draft.mark(ListedCell(place=source.place, code=code.text.strip("\n"), hidden=hidden))
        html = _listing(code, language, all_tags, as_text(options.get("code-summary")))
        if stored := outputs(all_tags):
            stored = f'<div class="output">{stored}</div>\n'
            html += (
                fold(page.t("markdown.output"), stored) if all_tags & {"hide-output", "hide-cell"} else stored
            )
    return html if "remove-cell" in all_tags else captioned(page, html, options, source.place)


def split_options(source: Source) -> tuple[dict[str, Any], Source]:
    """The leading `#|` lines, which are YAML, and the code after them."""
    lines = []
    for line in source.text.split("\n"):
        if not (found := _OPTION_LINE.match(line)):
            break
        lines.append(found[1])
    try:
        options = parse_yaml("\n".join(lines), source.place) if lines else {}
    except TizaError:
        # Such as a caption with a colon and no quotes. What the other lines hide must stay hidden.
        options = {found[1]: found[2].strip("\"' ") for found in map(_OPTION.match, lines) if found}
    return options, source.lines(len(lines))


def captioned(
    page: PageState, html: Fragment, options: Mapping[str, object], place: Place, labels: LabelNames = ()
) -> Fragment:
    """As a numbered figure or table, if Quarto's or MyST-NB's options give it a caption or a label."""
    myst = as_table(at(options, "mystnb.figure") or at(options, "render.figure"))
    label = as_text(options.get("label"))
    names = [label] if label.startswith(("fig-", "tbl-")) else as_texts(myst.get("name"))
    given = next(
        filter(None, [*map(options.get, ("fig-cap", "fig.cap", "tbl-cap")), myst.get("caption")]), ""
    )
    parts = subcaptions(options)
    if not (given or names or labels or parts):
        return html
    lettered = (f"({letter}) {text}" for letter, text in zip(string.ascii_lowercase, parts, strict=False))
    caption = as_text(given)
    if parts and caption[-1:].isalnum():
        caption += "."
    names += [f"{name}-{number}" for name in names for number in range(1, len(parts) + 1)]
    kind = "table" if "tbl-cap" in options or label.startswith("tbl-") else "figure"
    written = page.inline(" ".join([caption, *lettered]).strip(), place)
    return figure(page, kind, html, written, [*((name, place) for name in names), *labels])


def subcaptions(options: Mapping[str, object]) -> list[str]:
    """One for each of the cell's figures."""
    lists = (options.get(key) for key in ("fig-subcap", "tbl-subcap", "fig-cap", "tbl-cap"))
    # YAML reads a caption that has a colon as a table.
    items = next((each for each in lists if isinstance(each, list)), [])
    return [
        as_text(item) or ", ".join(f"{key}: {value}" for key, value in as_table(item).items())
        for item in items
    ]


def _setting(page: PageState, options: Mapping[str, object], name: str) -> object:
    metadata = page.visibility.metadata
    places = (options, at(metadata, "execute"), at(metadata, "format.html"), metadata)
    return next((table[name] for table in map(as_table, places) if name in table), None)


def _tags_for(page: PageState, options: Mapping[str, object]) -> set[str]:
    """Quarto's options that Jupyter has tags for."""
    tags = {"code-fold": "hide-input", "error": "raises-exception"}
    return {tag for name, tag in tags.items() if is_true(_setting(page, options, name))}


def _listing(code: Source, language: str, tags: frozenset[str], summary: str) -> Fragment:
    page = code.page
    if tags & {"remove-input", "remove-cell"} or not code.text.strip():
        return ""
    html = page.code(code.text.strip("\n") + "\n", language)
    if tags & {"hide-input", "hide-cell"}:
        return fold(page.inline(summary, code.place) or page.t("markdown.code"), html)
    return html
