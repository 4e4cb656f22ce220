"""Colour as a scale: marks give values, and their plot turns the values into colours and shows the key."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from tiza.kit.arrays import Indices
from tiza.kit.palette import CATEGORIES, LEVELS, NAMED, RAMPS, Color, css_color, ramp
from tiza.kit.part import one_of
from tiza.kit.scales import Axis, Scale
from tiza.kit.text import T, Text, literal, to_html

ColorValues: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
"""Floats for a quantity, or strings for categories."""

MISSING = -1
"""The index of a value that has no colour, such as NaN."""


class ColorScale:
    """How a plot colours the values that its marks give. A missing end fits the values.

    `scheme` is `ocean`, `heat`, `blues`, `grey`, `diverging` (around `center`) or `categories`.
    `categories` fixes their order, as a list or as a dict of value to label.

    >>> Plot(Heatmap([[0, 40], [70, 100]]), color=ColorScale(0, 100, scheme="heat", label="°C"))
    """

    def __init__(
        self,
        low: float | None = None,
        high: float | None = None,
        *,
        scheme: str = "ocean",
        label: Text = "",
        log: bool = False,
        center: float = 0,
        categories: Iterable[Any] | Mapping[Any, Text] | None = None,
        legend: bool = True,
    ) -> None:
        if isinstance(low, str | T | tuple | list):
            raise TypeError('write a colour scale as ColorScale(0, 100, scheme="heat", label="°C")')
        self.scheme = one_of(scheme, [*RAMPS, "categories"], "a colour scheme")
        if log and scheme == "diverging":
            raise ValueError("a diverging scheme cannot be logarithmic; colour by the logarithm instead")
        self.axis = Axis(low, high, label=label, log=log)
        self.center, self.categories, self.legend = center, categories, legend


ColorScaleLike: TypeAlias = ColorScale | Sequence[float] | str | None


def as_color_scale(given: ColorScaleLike) -> ColorScale:
    if isinstance(given, ColorScale):
        return given
    if given is None or isinstance(given, str):
        return ColorScale(scheme=given or "ocean")
    if np.shape(given) != (2,):
        raise TypeError(
            "a plot's color= is a scheme, (low, high) or a ColorScale. Values go in a mark's color="
        )
    return ColorScale(*given)


def as_color_values(given: Any, what: str) -> ColorValues:
    """Numbers are a quantity. Texts and booleans are categories."""
    values = np.asarray(given)
    if values.dtype.kind == "c":
        raise TypeError(f"the colours of {what} are complex; take .real, abs() or np.angle()")
    return values.astype(float if values.dtype.kind in "iuf" else str)


class Ramp:
    """A continuous scheme, fitted to values."""

    def __init__(self, settings: ColorScale, values: ColorValues) -> None:
        self.colors: list[Color] = ramp(settings.scheme)
        self.scale = Scale(settings.axis, values, padding=0)
        self._center = settings.center if settings.scheme == "diverging" else None
        if self._center is not None:
            # Both arms have the same colour for the same distance from the centre.
            self._reach = max(self.scale.stop - self._center, self._center - self.scale.start)
            if settings.axis.low is None:
                self.scale.start = self._center - self._reach
            if settings.axis.high is None:
                self.scale.stop = self._center + self._reach

    def indices(self, values: ColorValues) -> Indices:
        """Each value's place in `colors`. A value beyond an end has that end's colour."""
        if self._center is None:
            start, span = self.scale.start, self.scale.span
        else:
            start, span = self._center - self._reach, 2 * self._reach
        along = np.log10(values) if self.scale.axis.log else values
        levels = np.rint((along.clip(self.scale.start, self.scale.stop) - start) * ((LEVELS - 1) / span))
        levels[np.isnan(levels)] = MISSING
        indices: Indices = levels.astype(np.int16)
        return indices

    def samples(self, count: int) -> list[Color]:
        """Colours from one end of the bar to the other."""
        return [self.colors[index] for index in self.indices(self.scale.samples(count)).tolist()]

    def ticks(self) -> list[tuple[float, Text]]:
        return [(self.scale.fraction(value), text) for value, text in self.scale.ticks(4)]

    def bar_html(self) -> str:
        gradient = ",".join(css_color(color) for color in self.samples(13))
        ticks = "".join(f'<span style="left:{at:z.1%}">{to_html(text)}</span>' for at, text in self.ticks())
        name = f"<span>{to_html(self.scale.axis.label)}</span>" if self.scale.axis.label else ""
        bar = f'<div style="background:linear-gradient(90deg,{gradient})">{ticks}</div>'
        return f'<div class="plot-colorbar" aria-hidden="true">{name}{bar}</div>'


class Categories:
    """A colour for each distinct value. Values that all name colours of the theme stand for themselves."""

    def __init__(self, settings: ColorScale, values: ColorValues) -> None:
        listed = settings.categories
        found = _distinct(values)
        self.keys = [_key(value) for value in (found if listed is None else listed)]
        self.labels: list[Text] = []
        if listed is None and set(self.keys) <= NAMED.keys():
            self.colors = [NAMED[key] for key in self.keys]
            return
        if unlisted := [key for key in map(_key, found) if key not in self.keys]:
            raise ValueError(f"{unlisted[0]!r} is not among the ColorScale's categories; add it to them")
        if len(self.keys) > len(CATEGORIES):
            raise ValueError(
                f"readers cannot tell {len(self.keys)} colours apart; "
                f"group the categories into {len(CATEGORIES)} or fewer, or colour by a number"
            )
        self.colors = CATEGORIES[: len(self.keys)]
        self.labels = list(listed.values()) if isinstance(listed, Mapping) else list(map(literal, self.keys))

    def indices(self, values: ColorValues) -> Indices:
        indices = np.full(values.shape, MISSING, dtype=np.int16)
        for value in _distinct(values):
            indices[values == value] = self.keys.index(_key(value))
        return indices


def _distinct(values: ColorValues) -> list[Any]:
    """In order, less NaN. `np.unique` would import `numpy.ma`, which the browser would have to fetch."""
    present = values if values.dtype.kind == "U" else values[~np.isnan(values)]
    return sorted(set(present.ravel().tolist()))


def _key(value: object) -> str:
    """The same for 1 and 1.0."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


class PlotColors:
    """The colours of one plot: a ramp for all its quantities, and one set for all its categories."""

    def __init__(self, given: ColorScaleLike, values: Sequence[ColorValues]) -> None:
        self.settings = settings = as_color_scale(given)
        has_text = any(each.dtype.kind == "U" for each in values)
        self._numbers_are_categories = settings.scheme == "categories" or (
            settings.categories is not None and not has_text
        )
        quantities = [each.ravel() for each in values if not self._are_categories(each)]
        categories = [each.ravel() for each in values if self._are_categories(each)]
        self.ramp = Ramp(settings, np.concatenate(quantities)) if quantities else None
        self.categories = Categories(settings, np.concatenate(categories)) if categories else None

    def _are_categories(self, values: ColorValues) -> bool:
        return self._numbers_are_categories or values.dtype.kind == "U"

    def of(self, values: ColorValues) -> tuple[Indices, list[Color]]:
        """Each value's index, or `MISSING`, and the colours that are indexed."""
        scale = self.categories if self._are_categories(values) else self.ramp
        if scale is None:
            raise ValueError("a mark must put the values that it colours by in self.color_values")
        return scale.indices(values), scale.colors

    def each(self, values: ColorValues | None, count: int) -> list[Color | None]:
        """The colour of each of `count` items, where it has one."""
        if values is None:
            return [None] * count
        indices, colors = self.of(values)
        return [None if index == MISSING else colors[index] for index in indices.ravel().tolist()]

    def label_of(self, value: object) -> Text:
        """The legend's name for a category, or "" for any other value."""
        labels = (
            dict(zip(self.categories.keys, self.categories.labels, strict=False)) if self.categories else {}
        )
        return labels.get(_key(value), "") if self._are_categories(np.asarray(value)) else ""

    def bar(self) -> Ramp | None:
        return self.ramp if self.settings.legend else None

    def legend(self) -> list[tuple[Color, Text]]:
        if not (self.categories and self.settings.legend):
            return []
        return list(zip(self.categories.colors, self.categories.labels, strict=False))
