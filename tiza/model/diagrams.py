"""Diagrams that are written as text, and drawn by the build."""

from dataclasses import dataclass

from tiza.model.draft import Attachment, Fragment, Slot


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagram(Slot):
    language: str
    """`mermaid` or `graphviz`."""
    source: str
    layout: str = ""
    """Graphviz's engine, such as `neato`."""
    alt: str = ""
    listing: Fragment = ""
    """Shown if it cannot be drawn."""


@dataclass(frozen=True, slots=True)
class Drawing:
    picture: Attachment
    width: int
    height: int
    words: str
    """The text in it, for a reader who cannot see it."""
