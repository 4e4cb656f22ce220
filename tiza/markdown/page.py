"""One page while its tokens are written out as HTML, in reading order."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any, cast

from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from tiza.diagnostics import MAX_DIAGNOSTICS, Place, TizaError
from tiza.handlers.html_tags import text_of
from tiza.markdown.dashes import set_dashes
from tiza.markdown.hidden.sections import shown_sections
from tiza.markdown.highlighting import listing
from tiza.markdown.parser import Syntax
from tiza.markdown.state.enclosing import Enclosing
from tiza.markdown.state.labels import Labels
from tiza.markdown.state.macros import PageMacros
from tiza.markdown.state.mentions import Mentions
from tiza.markdown.state.records import Dialect, Footnotes, Headings
from tiza.markdown.state.search_text import SearchText
from tiza.markdown.state.subequations import Subequations
from tiza.model.draft import MARKER, Draft, Formula, Fragment
from tiza.model.visibility import Visibility
from tiza.strings import Translator, translator
from tiza.tex.readable import readable

MAX_NESTING = 40
"""Of quotes and lists, which count twice."""
MAX_DIRECTIVE_NESTING = 16
_SPHINX = ("jupyter-book", "myst")


def clean(text: str) -> str:
    """CommonMark's line ends, and no NUL, which marks slots."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd").removeprefix("\ufeff")


class PageState:
    def __init__(
        self, syntax: Syntax, path: str, root: Path, number: str, language: str, macros: Mapping[str, str]
    ) -> None:
        self.syntax = syntax
        self.path, self.root, self.number, self.language = path, root, number, language
        self.draft = Draft()
        self.env: dict[str, Any] = {"page": self, "references": {}}
        self.origin = Place(path)
        """Where the text that is being written starts."""
        self.search = SearchText(self.draft.passages)
        self.enclosing = Enclosing([path])
        self.labels = Labels(self.draft, number, self.search, self.enclosing)
        self.macros = PageMacros(macros)
        self.subequations = Subequations(self.draft.report)
        self.mentions = Mentions()
        self.footnotes = Footnotes()
        self.headings = Headings()
        self.dialect = Dialect(pandoc=path.lower().endswith((".qmd", ".rmd")))
        self.visibility = Visibility()
        self.attachments: dict[str, Any] = {}
        """Those of the notebook's cell that is being written."""
        self.included_size = 0
        self.last_checks: list[Callable[[], None]] = [self.subequations.check_closed]
        """Run once the whole page is written."""

    @functools.cached_property
    def _translator(self) -> Translator:
        return translator(self.language, self.root)

    def t(self, key: str, **values: object) -> Fragment:
        """An interface string in the page's language."""
        return escape(self._translator(key, **values))

    def warn(self, place: Place, message: str) -> None:
        self.draft.report.warning(place, message)

    def at(self, token: Token) -> Place:
        """Where a token of the text that is being written starts."""
        if token.map and token.map[0]:
            return Place(self.origin.path, self.origin.line + token.map[0])
        return self.origin

    def outline(self, text: str, place: Place) -> list[Token]:
        """The block tokens of `text`. Nothing is written."""
        with self.within(place):
            return self.syntax.block_tokens(text, self.env)

    def spans(self, text: str) -> list[Token]:
        """The inline tokens of `text`. Nothing is written."""
        tokens = self.syntax.inline_tokens(text, self.env)
        if "--" in text and (self.dialect.pandoc or self.dialect.jupytext or self.visibility.tool in _SPHINX):
            set_dashes(tokens)
        return tokens

    def blocks(self, text: str, place: Place, *, compact: bool = False) -> Fragment:
        """`text` as paragraphs, lists and so on. If `compact`, a lone paragraph has no `<p>`."""
        tokens, unended = shown_sections(self.outline(text, place), self.visibility)
        if unended and not self.enclosing.boxes and self.path.lower().endswith(".ipynb"):
            fix = "give each of the section's cells the tag 'teacher' or 'remove-cell' instead"
            self.draft.report.error(place, f"a heading cannot hide the cells that follow its own; {fix}")
        if compact and len(tokens) == 3 and tokens[0].type == "paragraph_open":
            tokens[0].hidden = tokens[2].hidden = True
        with self.within(place), self.enclosing.own_tags() as missing:
            html = self.write(tokens)
        return html + "".join(missing)

    def inline(self, text: str, place: Place, parsed: list[Token] | None = None) -> Fragment:
        """`text` as the inside of a paragraph. A plugin may have `parsed` and changed it already."""
        outer, self.origin = self.origin, place
        html = self.write(parsed or self.spans(text))
        self.origin = outer
        self.search.words.append(" ")
        return html

    def inline_with_text(self, text: str, place: Place) -> tuple[Fragment, str]:
        """As `inline`, and its plain text."""
        start = len(self.search.words)
        return self.inline(text, place), self.search.since(start)

    def write(self, tokens: list[Token]) -> Fragment:
        writers, parser = self.syntax.writers, self.syntax.parser
        parts, gates = [], self.enclosing.gates
        for index, token in enumerate(tokens):
            kind = token.type
            if token.hidden or (gates and self.enclosing.concealed not in ("", token.meta.get("name"))):
                continue
            if kind in writers:
                parts.append(writers[kind](self, tokens, index))
            elif kind == "text" or kind == "text_special":
                self.search.words.append(token.content)
                parts.append(escapeHtml(token.content))
            elif kind == "inline":
                parts.append(self.inline(token.content, self.at(token), token.children))
            else:
                renderer = cast(RendererHTML, parser.renderer)
                parts.append(renderer.renderToken(tokens, index, parser.options, self.env))
        return "".join(parts)

    def with_spoken_name(self, html: Fragment) -> Fragment:
        """`html` for a link, heading or header. Formulas give those no accessible name, so text is added."""
        if "\0" not in html or re.search(r"\w", MARKER.sub("", text_of(html))):
            return html
        slots = [self.draft.slots[int(index)] for index in MARKER.findall(html)]
        if not all(isinstance(slot, Formula) for slot in slots):
            return html
        text = " ".join(self.macros.readable(slot.tex) for slot in slots if isinstance(slot, Formula))
        return f'{html}<span class="visually-hidden"> {escape(text)}</span>'

    def spelled(self, tokens: list[Token] | None, *, symbols: bool = False) -> str:
        """Inline tokens as plain text, with formulas as `beta_1` or, with `symbols`, as `β₁`."""
        parts = []
        for token in tokens or []:
            if token.type == "math":
                parts.append(
                    self.macros.readable(token.content) if symbols else readable(token.content, spelled=True)
                )
            elif token.children:
                parts.append(self.spelled(token.children, symbols=symbols))
            elif token.type != "html_inline":
                parts.append(" " if token.type.endswith("break") else token.content)
        return "".join(parts)

    def code(self, text: str, language: str, title: Fragment = "", marked: Sequence[range] = ()) -> Fragment:
        """A highlighted listing."""
        self.search.words += (text, " ")
        return listing(text, language, title, marked)

    def finish(self) -> Draft:
        self.search.start_section("", "")
        for check in self.last_checks:
            check()
        items = list(dict.fromkeys(self.draft.report.items))
        if len(items) > MAX_DIAGNOSTICS:
            items.sort(key=lambda item: item.severity)
        self.draft.report.items = items[:MAX_DIAGNOSTICS]
        if more := items[MAX_DIAGNOSTICS:]:
            self.warn(more[0].place, f"{len(more)} more messages about this page are not shown")
        return self.draft

    @contextmanager
    def within(self, place: Place) -> Iterator[None]:
        """One level deeper, in text that starts at `place`."""
        if self.enclosing.blocks > MAX_DIRECTIVE_NESTING:
            raise TizaError(f"blocks are nested more than {MAX_DIRECTIVE_NESTING} deep; flatten them", place)
        outer, self.origin = self.origin, place
        self.enclosing.blocks += 1
        yield
        self.enclosing.blocks -= 1
        self.origin = outer
