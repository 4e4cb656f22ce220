"""A lesson once parsed: HTML with slots for all that the lesson's own text cannot settle.

A draft depends on no other page, so `tiza serve` keeps it until its files change. Slots are filled
once every page is known and the book's Python has run.
"""

import re
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from tiza.diagnostics import Place, Report
from tiza.model.items import Item
from tiza.model.names import Names

Fragment = str
"""HTML that may hold slot markers. CommonMark removes NUL from its input, so an author cannot type one."""

MARKER = re.compile("\0([0-9]+)\0")


@dataclass(frozen=True, slots=True, kw_only=True)
class Slot:
    place: Place


@dataclass(frozen=True, slots=True, kw_only=True)
class Formula(Slot):
    """TeX for KaTeX. Markers of `Eval` and `Reference` slots in `tex` become plain text first."""

    tex: str
    display: bool = False
    definitions: tuple[str, ...] = ()
    """The TeX of the page's earlier formulas that define macros."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference(Slot):
    """A link to a label on any page: "Figure 1.2" or a heading's title (auto), "1.2", or "(1.2)"."""

    label: str
    style: Literal["auto", "number", "equation"] = "auto"
    text: Fragment = ""
    """Shown instead, with `%s` or `{number}` standing for the number."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Link(Slot):
    """A whole `<a>` to a page, label or file of the book. With no text it shows the target's title."""

    target: str
    """As in a URL: percent-encoded or not, relative to `place.path`, perhaps with a `#fragment`."""
    text: Fragment = ""
    title: str = ""
    by_name: bool = False
    """The target may be in any folder, as in a wiki link."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Address(Slot):
    """The escaped URL of a file or page of the book, for an attribute. A file is published."""

    target: str
    by_name: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Attachment(Slot):
    """The URL of bytes that the lesson carries within it, such as a notebook's stored figure."""

    data: bytes
    suffix: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Term(Slot):
    """A word that explains itself from the glossary."""

    key: str
    text: Fragment


@dataclass(frozen=True, slots=True, kw_only=True)
class TermTable(Slot):
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CitedKey:
    """One work of a citation, with the words around it: "see" and "p. 3"."""

    key: str
    before: Fragment = ""
    after: Fragment = ""
    without_authors: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Citation(Slot):
    items: tuple[CitedKey, ...]
    form: Literal["brackets", "narrative", "authors"] = "brackets"
    """"(Efron et al., 2004)", "Efron et al. (2004)" or "Efron et al."."""
    otherwise: Fragment = ""
    """If it may be no citation at all: what to show when the bibliography lacks its key."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Bibliography(Slot):
    """The works that the page cites, and `keys` besides. A page that cites and has none gets one last."""

    keys: tuple[str, ...] = ()
    """`*` is every work."""
    may_be_the_books: bool = False
    """On a page that cites nothing, it lists what the whole edition cites."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup(Slot):
    """Hidden code that runs only at build time, for the page's `Eval` slots. `place` is its first line."""

    code: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Eval(Slot):
    """A value computed by the build: an expression, then perhaps `:` and a format, as in an f-string."""

    source: str
    optional: bool = False
    """It was written for another tool, whose cells may not run here: its failure is only a warning."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Activity(Slot):
    """Something that the reader works with. It is drawn by the template `activities/{kind}.html`."""

    kind: ClassVar[str]
    needs_python: ClassVar[bool] = True
    runs_apart: ClassVar[str] = ""
    """Names a group that shares nothing with the page's cells and values, and is run and cached by itself."""
    name: str
    """Names the activity in saved progress, in addresses, and across editions."""

    def items(self) -> list[str]:
        """The identifiers of what is graded in it."""
        return []

    def saved(self) -> list[Item]:
        """All that a reader's work is saved under, graded or not."""
        summary = getattr(self, "summary", "")
        return [Item(name=name, kind=self.kind, summary=summary, wording=self.name) for name in self.items()]


@dataclass(frozen=True, slots=True, kw_only=True)
class WidgetUse(Activity):
    kind: ClassVar[str] = "widget"
    runs_apart: ClassVar[str] = "widgets"
    caption: Fragment = ""
    options: tuple[tuple[str, str], ...] = ()
    """Starting values of controls, as typed."""
    code: str = ""
    """Its Python, if that is written in the lesson, from `code_line` on."""
    code_line: int = 0
    listing: Fragment = ""
    """That code, if the lesson shows it."""

    @property
    def source(self) -> dict[str, object] | None:
        return {"code": self.code, "path": self.place.path, "line": self.code_line} if self.code else None

    def request(self, anchor: str) -> dict[str, object]:
        """For its first frame."""
        return {
            "op": "widget",
            "name": self.name,
            "id": anchor,
            "options": dict(self.options),
            "source": self.source,
        }


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    anchor: str
    title: Fragment


@dataclass(frozen=True, slots=True)
class Label:
    """Something that a reference can point at."""

    name: str
    anchor: str
    kind: str
    """section, equation, figure, table, theorem, definition...: `label.{kind}` is its interface string."""
    number: str
    title: Fragment
    preview: Fragment
    place: Place


@dataclass(frozen=True, slots=True)
class Definition:
    """A glossary entry. `key` is the term as plain text."""

    key: str
    anchor: str
    term: Fragment
    meaning: Fragment
    place: Place


@dataclass(frozen=True, slots=True)
class Passage:
    """A section as readable plain text, for search. The text before the first heading has no anchor."""

    anchor: str
    heading: str
    text: str


@dataclass(slots=True)
class Draft:
    title: Fragment = ""
    """From the front matter or the opening `#` heading, which is not in `body`; "" when there is neither."""
    plain_title: str = ""
    body: Fragment = ""
    identifier: str = ""
    """The front matter's `id`."""
    description: str = ""
    slots: list[Slot] = field(default_factory=list)
    """In reading order, except that a slot comes after those nested in it."""
    headings: list[Heading] = field(default_factory=list)
    anchors: Names = field(default_factory=Names)
    """Every `id` in `body`."""
    labels: list[Label] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)
    """Every other file that parsing read or looked for, as in `Place.path`."""
    report: Report = field(default_factory=Report)

    def mark(self, slot: Slot) -> Fragment:
        """Keep a slot, and return the marker that stands for it."""
        self.slots.append(slot)
        return f"\0{len(self.slots) - 1}\0"
