"""The state of one page while its tokens are written out, in reading order."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from tiza.diagnostics import MAX_DIAGNOSTICS, Place, TizaError
from tiza.markdown.highlighting import listing
from tiza.model.draft import MARKER, Activity, Draft, Formula, Fragment, Label, Passage, Setup
from tiza.model.names import slug
from tiza.strings import Translator, translator
from tiza.tex.macros import defined_in, expanded
from tiza.tex.readable import readable

MAX_NESTING = 40
"""Of quotes and lists, which count twice."""
MAX_DIRECTIVE_NESTING = 16

Writer = Callable[["PageState", list[Token], int], Fragment]
"""Writes the token at an index. It may hide the tokens after it, having written them itself."""
Targets = Sequence[tuple[str, Place]]

_FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]:")
_BRACKETS = re.compile(r"\[[^\[\]]*+\](?![(\[])")
_NOT_TEXT = re.compile(f"<[^<>]*>|{MARKER.pattern}")
_MENTION = re.compile(r"[`<#{](\w++)[`>)}]")
_CITED = re.compile(r"(?<!\w)@(\w+(?:[:./+-]\w+)*)")


@dataclass(frozen=True, slots=True)
class Syntax:
    parser: MarkdownIt
    renderer: RendererHTML
    writers: Mapping[str, Writer]
    directives: Mapping[str, Callable[..., Fragment]]
    roles: Mapping[str, Callable[..., Fragment]]


def clean(text: str) -> str:
    """CommonMark's line ends, and no NUL, which marks slots."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd").removeprefix("\ufeff")


class PageState:
    def __init__(
        self,
        syntax: Syntax,
        path: str,
        root: Path,
        number: str,
        language: str,
        macros: Mapping[str, str],
    ) -> None:
        self.syntax, self.handlers = syntax, syntax.directives
        self.path, self.root, self.number, self.language = path, root, number, language
        self.draft = Draft()
        self.env: dict[str, Any] = {"page": self, "references": {}}
        self.origin = Place(path)
        """Where the text that is being written starts."""
        self.depth = 0
        self.box_depth = 0
        """How many directives hold what is being written. Headings inside one are not in the outline."""
        self.title_seen = False
        self.jupytext = False
        self.pandoc = path.lower().endswith((".qmd", ".rmd"))
        self.live = False
        """The author has asked for the cells of this notebook to run."""
        self.last_checks: list[Callable[[], None]] = []
        self.targets: list[tuple[str, Place]] = []
        """Labels that wait for the block that they name."""
        self.definitions: tuple[str, ...] = ()
        """The TeX that has defined macros so far."""
        self._macros = dict(macros)
        self.heading_levels: list[int] = []
        self.open_tags: list[str] = []
        self.links_open = 0
        self.attachments: dict[str, Any] = {}
        self.including = [path]
        self.included_size = 0
        self.mentioned: set[str] = set()
        """Plain words that may be the targets of references."""
        self.cited: set[str] = set()
        self.footnote_names: set[str] = set()
        self.footnotes: dict[str, tuple[str, Place]] = {}
        self.footnote_numbers: dict[str, int] = {}
        self.words: list[str] = []
        """The plain text of the current section."""
        self._section = ("", "")
        self._counts: Counter[str] = Counter()

    @functools.cached_property
    def _translator(self) -> Translator:
        return translator(self.language, self.root)

    def t(self, key: str, **values: object) -> Fragment:
        return escape(self._translator(key, **values))

    def warn(self, place: Place, message: str) -> None:
        self.draft.report.warning(place, message)

    def define(self, tex: str) -> None:
        self.definitions += (tex,)
        self._macros |= defined_in(tex)

    def readable(self, tex: str) -> str:
        return readable(expanded(tex, self._macros))

    def at(self, token: Token) -> Place:
        if token.map and token.map[0]:
            return Place(self.origin.path, self.origin.line + token.map[0])
        return self.origin

    def survey(self, text: str) -> str:
        """Note what the text declares, as it may be used before that."""
        if "[^" in text:
            self.footnote_names.update(_FOOTNOTE.findall(text))
        if "$$ (" in text or "$$(" in text:
            self.mentioned.update(_MENTION.findall(text))
        if "@" in text:
            self.cited.update(_CITED.findall("".join(_BRACKETS.findall(text))))
        return text

    def outline(self, text: str, place: Place) -> list[Token]:
        """The block tokens of `text`."""
        parser = self.syntax.parser
        tokens: list[Token] = []
        with self._within(place):
            parser.block.parse(text, parser, self.env, tokens)
        return tokens

    def blocks(self, text: str, place: Place, *, compact: bool = False) -> Fragment:
        tokens = self.outline(text, place)
        if compact and len(tokens) == 3 and tokens[0].type == "paragraph_open":
            tokens[0].hidden = tokens[2].hidden = True
        with self._within(place), self.balanced() as closers:
            html = self.write(tokens)
        return html + "".join(closers)

    def spans(self, text: str) -> list[Token]:
        """The inline tokens of `text`."""
        parser = self.syntax.parser
        return parser.inline.parse(text, parser, self.env, [])

    def inline(self, text: str, place: Place) -> Fragment:
        outer, self.origin = self.origin, place
        html = self.write(self.spans(text))
        self.origin = outer
        self.words.append(" ")
        return html

    def write(self, tokens: list[Token]) -> Fragment:
        syntax = self.syntax
        parts = []
        for index, token in enumerate(tokens):
            kind = token.type
            if token.hidden:
                continue
            if kind == "text" or kind == "text_special":
                self.words.append(token.content)
                parts.append(escapeHtml(token.content))
            elif kind == "inline":
                parts.append(self.inline(token.content, self.at(token)))
            elif writer := syntax.writers.get(kind):
                parts.append(writer(self, tokens, index))
            else:
                parts.append(syntax.renderer.renderToken(tokens, index, syntax.parser.options, self.env))
        return "".join(parts)

    def titled(self, text: str, place: Place) -> tuple[Fragment, str]:
        """As `inline`, and its plain text."""
        start = len(self.words)
        html = self.inline(text, place)
        return html, " ".join("".join(self.words[start:]).split())

    def named(self, html: Fragment) -> Fragment:
        """`html` for a link, heading or header. Formulas give those no accessible name, so text is added."""
        if "\0" not in html or re.search(r"\w", _NOT_TEXT.sub("", html)):
            return html
        slots = [self.draft.slots[int(index)] for index in MARKER.findall(html)]
        if not all(isinstance(slot, Formula) for slot in slots):
            return html
        text = " ".join(self.readable(slot.tex) for slot in slots if isinstance(slot, Formula))
        return f'{html}<span class="visually-hidden"> {escape(text)}</span>'

    def spelled(self, tokens: list[Token] | None, *, symbols: bool = False) -> str:
        """Inline tokens as plain text, with formulas as `beta_1` or, with `symbols`, as `β₁`."""
        parts = []
        for token in tokens or []:
            if token.type == "math":
                parts.append(
                    self.readable(token.content) if symbols else readable(token.content, spelled=True)
                )
            elif token.children:
                parts.append(self.spelled(token.children, symbols=symbols))
            elif token.type != "html_inline":
                parts.append(" " if token.type.endswith("break") else token.content)
        return "".join(parts)

    def code(self, text: str, language: str, title: Fragment = "", marked: Sequence[range] = ()) -> Fragment:
        self.words += (text, " ")
        return listing(text, language, title, marked)

    def anchor(self, name: str) -> str:
        """An `id` like `name` that the page does not have yet."""
        return self.draft.anchors.claim(slug(name) or "section")

    def next_number(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{self.number}.{self._counts[kind]}" if self.number else str(self._counts[kind])

    def take_targets(self) -> list[tuple[str, Place]]:
        targets, self.targets = self.targets, []
        return targets

    def label(
        self,
        targets: Targets,
        kind: str,
        number: str = "",
        title: Fragment = "",
        preview: Fragment = "",
        anchor: str | None = None,
    ) -> str:
        """Let references point at an element. Returns its ` id="..."`, or "" if it has no labels."""
        if not targets:
            return ""
        if anchor is None:
            anchor = self.anchor(targets[0][0])
        preview = self._copy(preview)
        self.draft.labels += [Label(name, anchor, kind, number, title, preview, at) for name, at in targets]
        return f' id="{anchor}"'

    def stray_targets(self) -> Fragment:
        """An anchor for waiting labels that name nothing with a title of its own."""
        if not self.targets:
            return ""
        title = escape(self._section[1] or self.draft.plain_title or self.targets[0][0])
        return f"<span{self.label(self.take_targets(), 'section', title=title)}></span>"

    def start_section(self, anchor: str, heading: str) -> None:
        text = " ".join("".join(self.words).split())
        if text or self._section[0]:
            self.draft.passages.append(Passage(*self._section, text))
        self.words, self._section = [], (anchor, heading)

    def finish(self) -> Draft:
        self.start_section("", "")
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
    def balanced(self) -> Iterator[list[str]]:
        """Keep raw HTML inside its block. On leaving, the list holds the end tags that it lacks."""
        outer, self.open_tags = self.open_tags, []
        closers: list[str] = []
        yield closers
        closers += reversed(self.open_tags)
        self.open_tags = outer

    @contextmanager
    def _within(self, place: Place) -> Iterator[None]:
        if self.depth > MAX_DIRECTIVE_NESTING:
            raise TizaError(f"blocks are nested more than {MAX_DIRECTIVE_NESTING} deep; flatten them", place)
        outer, self.origin = self.origin, place
        self.depth += 1
        yield
        self.depth -= 1
        self.origin = outer

    def _copy(self, html: Fragment) -> Fragment:
        """`html` without what may stand only once in a page."""
        html = re.sub(r' id="[^"<>]*"(?=[^<>]*>)', "", html)
        slots = self.draft.slots
        return MARKER.sub(lambda m: "" if isinstance(slots[int(m[1])], Activity | Setup) else m[0], html)
