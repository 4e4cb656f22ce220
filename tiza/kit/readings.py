"""Puts into words the values at the place on a plot that a reader points at, or has stepped to."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from tiza.kit.displays import shown_value
from tiza.kit.plot import Plot
from tiza.kit.text import Phrase, Text, literal, to_html, to_plain
from tiza.kit.values import Cursor, ValueFinder


class PlotReader:
    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._marks = [(mark, values) for mark in plot.marks if (values := mark.values())]
        self._finder = ValueFinder([values for _, values in self._marks], plot.projection)

    def read(self, asked: Mapping[str, Any]) -> dict[str, Any] | None:
        """`asked` has a place `at` in a figure of so many `pixels`, or a `step` from the last `cursor`."""
        if "at" in asked:
            cursor = self._finder.nearest(np.array(asked["at"]), np.array(asked["pixels"]))
        else:
            cursor = self._finder.stepped(asked.get("cursor"), *asked["step"])
        if cursor is None:
            return None
        title, rows = self._marks[cursor[0]][0].label, self._rows(cursor)
        heading = f"<p>{to_html(title)}</p>" if title else ""
        entries = "".join(f"<dt>{to_html(name)}</dt><dd>{to_html(value)}</dd>" for name, value in rows)
        said = [to_plain(title), *(f"{to_plain(name)}: {to_plain(value)}" for name, value in rows)]
        return {
            "cursor": cursor,
            "at": self._finder.places[cursor[0]][cursor[1]].tolist(),
            "html": f"{heading}<dl>{entries}</dl>",
            "spoken": ", ".join(filter(None, said)),
        }

    def _rows(self, cursor: Cursor) -> list[tuple[Text, Text]]:
        plot, values, index = self._plot, self._marks[cursor[0]][1], cursor[1]
        rows: list[tuple[Text, Any]] = []
        if values.coordinates:
            for letter, scale, names, at in zip(
                "xy", plot.scales, plot.names, values.points[index], strict=True
            ):
                # What should be zero comes out of linspace as a rounding error.
                value = 0.0 if not scale.axis.log and abs(at) < 1e-12 * scale.span else at
                rows.append((scale.axis.label or letter, names.get(at, value)))
        if values.colors is not None:
            name, value = plot.colors.settings.axis.label or Phrase("kit.value"), values.colors[index]
            rows.append(
                (name, plot.colors.label_of(value) or (literal(value) if isinstance(value, str) else value))
            )
        rows += [(name, column[index]) for name, column in values.extra.items()]
        return [(name, shown_value(value, None)) for name, value in rows]
