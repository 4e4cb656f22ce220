"""What a view is made of, and the frame that its parts are written into."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol, TypeAlias, TypeVar

from tiza.kit.palette import NAMED

Item = TypeVar("Item")


class Frame:
    """One drawing of a view. It leaves out the pieces that the page already shows."""

    def __init__(self, anchor: str = "", shown: Mapping[str, str] | None = None) -> None:
        self.anchor = anchor
        self.shown = shown or {}
        self.pieces: dict[str, str] = {}
        self.spoken: list[str] = []
        """What a screen reader is told when input pauses."""
        self.plots: dict[str, Any] = {}
        """The plots whose values can be read, by key."""

    def piece(self, key: str, tag: str, attributes: str, inner: str, *, always: bool = False) -> str:
        """An element with no pieces inside it.

        `key` is its path in the view, so a key never changes parent.
        """
        html = self.pieces[key] = keyed(key, tag, attributes, inner)
        return keyed(key, tag, "data-same", "") if not always and self.shown.get(key) == html else html


def keyed(key: str, tag: str, attributes: str, inner: str) -> str:
    """An element that keeps its identity, and so its focus, as others come and go around it."""
    return f'<{tag} data-part="{key}" {attributes}>{inner}</{tag}>'


class Part:
    """Something that a view can show. A part of your own gives its HTML as one or more of the frame's pieces.

    >>> class Bar(Part):
    ...     def __init__(self, share):
    ...         self.share = share
    ...
    ...     def html(self, frame, key):
    ...         return frame.piece(key, "progress", f'value="{self.share}"', "")
    """

    kind: ClassVar[str] = "x"
    """Parts are told apart by their order among neighbours of the same kind."""
    is_figure: ClassVar[bool] = False

    def html(self, frame: Frame, key: str) -> str:
        raise NotImplementedError

    def children(self) -> Iterable[Part]:
        return ()


class MatplotlibFigure(Protocol):
    def savefig(self, fname: Any) -> None: ...


View: TypeAlias = "Part | MatplotlibFigure | Literal[False] | Sequence[View] | None"
"""What `Widget.view` returns: a part or nested lists of parts, as in `[plot, failed and Note("Too far")]`."""


def flatten(nested: object, kind: type[Item], convert: Callable[[object], Item]) -> list[Item]:
    """The items in nested lists, less `None` and `False`. `convert` takes any other kind, or raises."""
    if isinstance(nested, kind):
        return [nested]
    if isinstance(nested, list | tuple | Iterator):
        return [item for inner in nested for item in flatten(inner, kind, convert)]
    if nested is None or (type(nested).__name__ == "bool" and not nested):
        return []
    return [convert(nested)]


def walk(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from walk(part.children())


def keys_of(parts: Iterable[Part], parent: str) -> Iterator[tuple[Part, str]]:
    seen: Counter[str] = Counter()
    for part in parts:
        yield part, f"{parent}{part.kind}{seen[part.kind]}"
        seen[part.kind] += 1


def one_of(value: str, allowed: Collection[str], what: str) -> str:
    if value not in allowed:
        from difflib import get_close_matches

        close = get_close_matches(str(value), sorted(allowed), n=1)
        advice = f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(allowed) or '(none)'}"
        raise ValueError(f"{value!r} is not {what}; {advice}")
    return value


def color_class(color: str | None) -> str:
    return "" if color is None else "color-" + one_of(color, NAMED, "a colour of the theme")
