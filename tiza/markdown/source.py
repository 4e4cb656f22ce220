"""What a directive's handler works with: pieces of Markdown that know where they stand."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it.token import Token

from tiza.diagnostics import Place
from tiza.markdown.page import PageState
from tiza.model.draft import Draft, Fragment

_OPTION = re.compile(r":([\w][\w.-]*):(?:[ \t]+(.*))?$")
_YAML_OPTION = re.compile(r"([\w][\w.-]*):(?:[ \t]+(.*))?$")
_SHORT_OPTIONS = {"label", "name", "class", "width", "height", "scale", "align", "figclass", "header-rows"}
"""An indented line after an option continues its value. After one of these, it starts the body."""
_VERBATIM = re.compile(r"(?:math|code|code-block|code-cell|sourcecode|setup|raw|mermaid|graphviz|csv-table)$")
"""So it does in these directives, whose bodies are often indented."""
_BULLET = re.compile(r" *(?:[-+*]|\d+[.)])(?: {1,4}(?! )| |$)")


@dataclass(frozen=True, slots=True)
class Source:
    """Text as typed, and the place of its first line. Render pieces once each, in reading order."""

    text: str
    place: Place
    page: PageState

    def blocks(self) -> Fragment:
        """As HTML paragraphs, lists and so on."""
        return self.page.blocks(self.text, self.place)

    def inline(self) -> Fragment:
        """As HTML for the inside of a paragraph."""
        return self.page.inline(self.text.strip(), self.place)

    def compact(self) -> Fragment:
        """As `blocks`, but a lone paragraph has no `<p>`."""
        return self.page.blocks(self.text, self.place, compact=True)

    def lines(self, start: int, stop: int | None = None) -> "Source":
        return self._piece(self.text.split("\n"), start, stop)

    def cut(self, at: list[int]) -> "list[Source]":
        """The pieces that start at line 0 and at each of these."""
        lines = self.text.split("\n")
        return [self._piece(lines, a, b) for a, b in zip([0, *at], [*at, None], strict=True)]

    def split(self, *names: str) -> "list[Source | Directive]":
        """The child directives called one of `names`, and the text between them that is not blank."""
        lines = self.text.split("\n")
        parts: list[Source | Directive] = []
        done = 0
        for token in self.page.outline(self.text, self.place):
            if token.type == "directive" and token.level == 0 and token.meta["name"] in names and token.map:
                parts += [
                    self._piece(lines, done, token.map[0]),
                    Directive.read(token, self.place, self.page),
                ]
                done = token.map[1]
        parts.append(self._piece(lines, done, None))
        return [part for part in parts if isinstance(part, Directive) or part.text.strip()]

    def items(self) -> "tuple[Source, list[Source], Source]":
        """What comes before the outermost list items, each item without its bullet, and what follows them.

        Text between two lists goes with the item before it.
        """
        lines = self.text.split("\n")
        tokens = self.page.outline(self.text, self.place)
        spans = [t.map for t in tokens if t.type == "list_item_open" and t.level == 1 and t.map]
        if not spans:
            return self, [], self._piece(lines, len(lines), None)
        starts = [start for start, _ in spans]
        for start, stop in zip(starts, [*starts[1:], spans[-1][1]], strict=True):
            lines[start] = lines[start].expandtabs(4)
            width = bullet.end() if (bullet := _BULLET.match(lines[start])) else 0
            indent = re.compile(rf"^(?:\t| {{0,{width}}})")
            lines[start:stop] = [lines[start][width:], *(indent.sub("", x) for x in lines[start + 1 : stop])]
        items = [self._piece(lines, a, b) for a, b in zip(starts, [*starts[1:], spans[-1][1]], strict=True)]
        return self._piece(lines, 0, starts[0]), items, self._piece(lines, spans[-1][1], None)

    def replace(self, text: str) -> "Source":
        """Other text at the same place."""
        return Source(text, self.place, self.page)

    def _piece(self, lines: list[str], start: int, stop: int | None) -> "Source":
        return Source(
            "\n".join(lines[start:stop]), Place(self.place.path, self.place.line + start), self.page
        )


@dataclass(slots=True)
class Directive:
    """`:::{name} argument`, its options and its body.

    Options that its handler never asks for with `option` or `flag` are reported as unknown.
    """

    name: str
    argument: str
    options: dict[str, str]
    body: Source
    """Starts at its first line that is not blank, and has no final line break."""
    place: Place
    asked: set[str] = field(default_factory=set)
    option_lines: dict[str, int] = field(default_factory=dict)
    targets: list[tuple[str, Place]] = field(default_factory=list)
    """Labels written on the lines before it."""
    header: str = ""
    """The lines of its options, as typed."""

    @property
    def page(self) -> PageState:
        return self.body.page

    @property
    def draft(self) -> Draft:
        """For `draft.mark(slot)` and `draft.report`."""
        return self.page.draft

    def option(self, *names: str) -> str:
        """The value of the first of these synonyms that is given, or ""."""
        self.asked.update(names)
        return next((self.options[name] for name in names if name in self.options), "")

    def flag(self, *names: str) -> bool:
        value = self.option(*names)
        return any(name in self.options for name in names) and value.lower() not in ("false", "no")

    def option_place(self, name: str) -> Place:
        return Place(self.place.path, self.option_lines.get(name, self.place.line))

    def title(self) -> Fragment:
        """The argument as inline Markdown."""
        return self.page.inline(self.argument, self.place)

    def take_labels(self) -> list[tuple[str, Place]]:
        """The names by which references may point at it."""
        names, self.targets = self.targets, []
        for key in ("label", "name"):
            if key not in self.asked and (name := self.option(key)):
                names.append((name, self.option_place(key)))
        return names

    def has_class(self, *names: str) -> bool:
        return not set(names).isdisjoint(self.option("class").split())

    def report_unknown_options(self) -> None:
        for name in sorted(self.option_lines.keys() - self.asked):
            fix = self.draft.report.suggest(name, self.asked) or "; it is ignored"
            self.draft.report.warning(self.option_place(name), f"{{{self.name}}} has no option '{name}'{fix}")

    @staticmethod
    def read(token: Token, origin: Place, page: PageState) -> "Directive":
        """From a `directive` token of text that starts at `origin`."""
        meta = token.meta
        place = Place(origin.path, origin.line + (token.map or [0])[0])
        lines = token.content.rstrip().split("\n")
        options, offsets, start = _read_options(lines, meta["name"]) if meta["myst"] else ({}, {}, 0)
        while start < len(lines) and not lines[start].strip():
            start += 1
        first = place.line + meta.get("body_offset", 1)
        body = Source("\n".join(lines[start:]), Place(place.path, first + start), page)
        directive = Directive(meta["name"], meta["argument"], meta["options"] | options, body, place)
        directive.option_lines = {name: first + offset for name, offset in offsets.items()}
        directive.header = "\n".join(lines[:start])
        page.last_checks.append(directive.report_unknown_options)
        if meta.get("unclosed"):
            page.warn(place, f"this block is never closed; end it with a line of {token.markup}")
        return directive


Handler = Callable[[Directive], Fragment]
"""Returns the directive's HTML, which may be just `directive.draft.mark(slot)`."""


def _read_options(lines: list[str], directive: str) -> tuple[dict[str, str], dict[str, int], int]:
    """Leading `:name: value` lines, or YAML between `---`: values, their lines, the body's first line."""
    fenced = lines[0].rstrip() == "---" and "---" in lines[1:] and bool(_YAML_OPTION.match(lines[1]))
    start, stop = (1, lines.index("---", 1)) if fenced else (0, len(lines))
    parts: dict[str, list[str]] = {}
    offsets: dict[str, int] = {}
    name, may_continue = "", False
    for index in range(start, stop):
        line = lines[index].rstrip()
        if found := _YAML_OPTION.match(line) if fenced else _OPTION.match(line.lstrip()):
            name = found[1]
            parts[name], offsets[name] = [found[2] or ""], index
            may_continue = bool(found[2]) and name not in _SHORT_OPTIONS and not _VERBATIM.match(directive)
        elif fenced or (line.startswith("  ") and may_continue and not lines[0].startswith(" ")):
            parts[name].append(line.strip())
        else:
            stop = index
            break
    options = {name: " ".join(words).strip() for name, words in parts.items()}
    if fenced:
        options = {
            name: re.sub(r"""^[|>]-? |^(["'])(.*)\1$""", r"\2", value) for name, value in options.items()
        }
    return options, offsets, stop + fenced
