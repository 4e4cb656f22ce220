"""What the later stages of the build offer to an activity or a kind of question."""

from typing import Protocol
from xml.etree.ElementTree import Element

from tiza.activities.marker import Marker
from tiza.diagnostics import Place, Report
from tiza.handlers.dispatch import Json
from tiza.model.draft import Fragment


class Session(Protocol):
    """The book's Python, while it runs one page."""

    @property
    def report(self) -> Report: ...

    @property
    def language(self) -> str: ...

    @property
    def marker(self) -> Marker: ...

    def ask(self, request: Json, place: Place) -> Json | None:
        """The reply of a module of `tiza.handlers`, or None once a failure has been reported."""

    def ask_privately(self, request: Json, place: Place) -> Json | None:
        """As `ask`, for code that no reader will run: nothing that it opens or imports is published."""

    def advised(self, message: str) -> str:
        """Python's error message, with the likely fix."""

    def typeset(self, html: str, place: Place) -> str:
        """`html` with each `<tiza-math>` typeset."""


class Bank(Protocol):
    """A Moodle question bank, while one question is written into it."""

    def begin(self, kind: str, text: Fragment | None = None) -> Element:
        """Add a `<question>` of Moodle's type `kind`, with its name, feedback, and `text` or else its own."""

    def add(self, parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
        """Add an element that holds plain text."""

    def html(self, parent: Element, tag: str, html: Fragment, **attributes: str) -> Element:
        """Add an element that holds HTML, with its formulas and pictures."""

    def typed(self, key: Json) -> None:
        """Write the question as a numerical or short-answer one, if the key suits either."""

    def cloze(self, key: Json) -> str:
        """A gap for the text of a Cloze question; "" if the key suits none."""

    def leave_out(self, reason: str) -> None:
        """Tell the author that Moodle cannot take this question."""


class Shelf(Protocol):
    """One lesson's part of a Moodle question bank."""

    @property
    def variants(self) -> int:
        """How many draws of each drill are wanted."""

    def session(self) -> Session:
        """The book's Python, started afresh for this lesson."""

    def category(self, *inner: str) -> None:
        """Put the next questions in the lesson's category, or in one within it."""

    def question(self, name: str, place: Place, text: Fragment, feedback: Fragment, before: Fragment) -> Bank:
        """Where one question is written. `before` is an introduction, which goes ahead of any text."""

    def skip(self, what: str) -> None:
        """Note an activity that is no question."""
