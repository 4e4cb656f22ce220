"""Parts that show numbers and words."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, SupportsFloat, TypeAlias

import numpy as np

from tiza.kit.arrays import Array, as_floats
from tiza.kit.control import flag
from tiza.kit.numbers import mathml, number, tex
from tiza.kit.part import Frame, Part, color_class, keyed, one_of
from tiza.kit.text import T, Text, escape, math_html, to_html, to_plain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Cell: TypeAlias = SupportsFloat | Text | None

_NARROW_CHARACTERS = 30
"""A longer formula or matrix may scroll on a phone, so the keyboard must be able to reach it."""


def shown_value(value: Cell, digits: int | None) -> Text:
    if isinstance(value, str | T):
        return value
    if (size := np.asarray(value).size) != 1:
        raise TypeError(f"expected one number, not {size}; show an array with Matrix or Table")
    if isinstance(value, int | np.integer):
        return number(value, digits or 0)
    return number(_scalar(value), digits)


def _scalar(value: SupportsFloat | None) -> float:
    return math.nan if value is None else float(np.asarray(value).item())


class Readout(Part):
    """A number or a short text, by its `name`. `None` or NaN is a dash. Neighbours form a strip.

    >>> Readout("period", 0.25, label="period $T$", digits=2, unit="s")
    """

    kind = "o"

    def __init__(
        self,
        name: str,
        value: Cell,
        *,
        label: Text = "",
        digits: int | None = None,
        color: str | None = None,
        unit: Text = "",
    ) -> None:
        if not isinstance(name, str):
            raise TypeError('a Readout starts with its name, as in Readout("sse", value, label="SSE")')
        self.name, self.label, self.unit = name, label or name, unit
        self.color = color_class(color)
        self.shown = shown_value(value, digits)
        self.longest_word = max(map(len, to_plain(self.shown).split()), default=0)
        """Characters that must fit on one line."""
        if isinstance(value, str | T):
            self.exact = to_plain(value)
        else:
            exact = repr(_scalar(value)).removesuffix(".0")
            self.exact = "" if exact == "nan" else exact.replace("inf", "Infinity")

    def html(self, frame: Frame, key: str) -> str:
        frame.spoken.append(
            f"{to_plain(self.label)}: {to_plain(self.shown)} {to_plain(self.unit)}".strip() + "."
        )
        unit = f" <small>{to_html(self.unit)}</small>" if self.unit else ""
        hook = f'data-readout="{escape(self.name)}" data-value="{escape(self.exact)}"'
        label = frame.piece(f"{key}l", "dt", f'class="{self.color}"', to_html(self.label))
        return keyed(key, "div", "", label + frame.piece(f"{key}v", "dd", hook, to_html(self.shown) + unit))


class Note(Part):
    """A sentence, in the `tone` `plain`, `info`, `good` or `warn`. Screen readers announce it.

    >>> Note("The steps are **too long**.", tone="warn")
    """

    kind = "n"

    def __init__(self, text: Text, tone: str = "plain") -> None:
        self.text = text
        self.tone = one_of(tone, ("plain", "info", "good", "warn"), "a tone")

    def html(self, frame: Frame, key: str) -> str:
        frame.spoken.append(to_plain(self.text))
        return frame.piece(key, "p", f'class="widget-note tone-{self.tone}"', to_html(self.text))


class Heading(Part):
    """A small heading inside a view.

    >>> Heading("Residuals")
    """

    kind = "h"

    def __init__(self, text: Text) -> None:
        self.text = text

    def html(self, frame: Frame, key: str) -> str:
        return frame.piece(key, "p", 'class="widget-heading"', to_html(self.text))


def _common_decimals(values: Array) -> int | None:
    """Decimals that suit every entry, so that columns line up; `None` if their sizes are too far apart."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if not sizes.size or sizes.min() < 0.01 or sizes.max() >= 1e7:
        return None
    most = 4 if sizes.max() < 100 else 2
    return next((d for d in range(most) if (np.abs(sizes.round(d) - sizes) <= 1e-12 * sizes).all()), most)


class Matrix(Part):
    """A matrix or a column vector, for a `Formula`. `highlight` is a mask of the entries to mark.

    It is written as MathML, which browsers lay out far faster than KaTeX can typeset it.

    >>> Formula("A =", Matrix([[1, 2], [3, 4]], highlight=np.eye(2)))
    """

    kind = "m"

    def __init__(self, values: ArrayLike, *, digits: int | None = None, highlight: ArrayLike = False) -> None:
        array = as_floats(values, "a Matrix")
        if array.ndim not in (1, 2):
            raise ValueError(f"a Matrix needs a 1-D or 2-D array, not shape {array.shape}")
        marked = np.broadcast_to(np.asarray(highlight, dtype=bool), array.shape)
        self.values = array[:, None] if array.ndim == 1 else array
        self.marked = marked.reshape(self.values.shape)
        self.digits = _common_decimals(self.values) if digits is None else digits

    def html(self, frame: Frame, key: str) -> str:
        cells = [[mathml(value, self.digits) for value in row] for row in self.values.tolist()]
        rows = ""
        for row, marks in zip(cells, self.marked.tolist(), strict=True):
            tags = ['<mtd class="marked">' if mark else "<mtd>" for mark in marks]
            rows += (
                "<mtr>"
                + "".join(f"{tag}{text}</mtd>" for tag, text in zip(tags, row, strict=True))
                + "</mtr>"
            )
        source = (
            f'<annotation encoding="application/x-tex">{escape(tex(self.values, self.digits))}</annotation>'
        )
        width = sum(
            max((len(number(v, self.digits)) for v in column), default=0) + 2
            for column in self.values.T.tolist()
        )
        attributes = 'class="matrix"' + flag('tabindex="0"', width > _NARROW_CHARACTERS)
        return frame.piece(
            key,
            "span",
            attributes,
            f"<span><math><semantics><mtable>{rows}</mtable>{source}</semantics></math></span>",
        )


class Formula(Part):
    """Pieces of TeX, with no dollars, and matrices, on a line that wraps between pieces.

    >>> Formula("w =", tex(2 / 3), label="The slope")
    """

    kind = "f"

    def __init__(self, *pieces: Text | Matrix, label: Text = "") -> None:
        for piece in pieces:
            if not isinstance(piece, str | T | Matrix):
                raise TypeError(
                    f"a Formula holds TeX and Matrix(...), not {type(piece).__name__}; try tex(value)"
                )
            if str(piece).startswith("$"):
                raise ValueError("a Formula is TeX already; leave out the dollar signs")
        self.pieces, self.label = pieces, label

    def html(self, frame: Frame, key: str) -> str:
        # A matrix stays on the line of the TeX that introduces it, if they fit.
        groups: list[str] = []
        for index, piece in enumerate(self.pieces):
            if not (index and isinstance(piece, Matrix)):
                groups.append("")
            at = f"{key}g{len(groups)}-{index}"
            if isinstance(piece, Matrix):
                groups[-1] += piece.html(frame, f"{at}m")
            else:
                long = len(to_plain(f"$${piece}$$").replace(" ", "")) > _NARROW_CHARACTERS
                groups[-1] += frame.piece(
                    f"{at}t", "span", flag('tabindex="0"', long), math_html(rf"\displaystyle {piece}")
                )
        line = "".join(keyed(f"{key}g{n}", "div", "", group) for n, group in enumerate(groups, 1))
        label = frame.piece(f"{key}l", "p", 'class="widget-label"', to_html(self.label)) if self.label else ""
        return keyed(
            key, "div", 'class="formula"', label + keyed(f"{key}b", "div", 'class="formula-line"', line)
        )


def header_cell(text: Text, scope: str) -> str:
    """Screen readers repeat a header with each cell, and need it as plain text for that."""
    html = to_html(text)
    if "<tiza-math" in html:
        plain = escape(to_plain(text))
        html = f'<span aria-hidden="true">{html}</span><span class="visually-hidden">{plain}</span>'
    return f'<th scope="{scope}">{html}</th>' if html else "<td></td>"


class Table(Part):
    """Rows of numbers and text. The first column heads its row.

    >>> Table([["line", 1.25], ["parabola", 0.5]], header=["model", "SSE"], digits=2)
    """

    kind = "t"

    def __init__(
        self,
        rows: Iterable[Iterable[Cell]],
        *,
        header: Sequence[Text] = (),
        digits: int | None = None,
        caption: Text = "",
    ) -> None:
        self.rows = [[shown_value(cell, digits) for cell in row] for row in rows]
        widths = {len(row) for row in (*self.rows, header or (self.rows[:1] and self.rows[0])) if row}
        if len(widths) > 1:
            raise ValueError(f"a Table's header and rows need one length, not {sorted(widths)}")
        self.header, self.caption = header, caption

    def html(self, frame: Frame, key: str) -> str:
        caption = f"<caption>{to_html(self.caption)}</caption>" if self.caption else ""
        head = "".join(header_cell(text, "col") for text in self.header)
        body = ""
        for first, *rest in filter(None, self.rows):
            cells = "".join(f"<td>{to_html(cell)}</td>" for cell in rest)
            body += f"<tr>{header_cell(first, 'row')}{cells}</tr>"
        heading = f"<thead><tr>{head}</tr></thead>" if head else ""
        table = f"<table>{caption}{heading}<tbody>{body}</tbody></table>"
        return frame.piece(key, "div", 'class="widget-table" tabindex="0"', table)
