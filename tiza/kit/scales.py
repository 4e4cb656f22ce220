"""Axes: their ends, and ticks at round numbers."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from tiza.kit.arrays import Array
from tiza.kit.numbers import number
from tiza.kit.text import T, Text
from tiza.tex.readable import raised

_LARGEST = 1e300
_SMALLEST = 1e-290
_RESOLUTION = 1e-12
"""Ends closer than this, relative to their size, differ only by rounding."""
PADDING = 0.05


class Axis:
    """An axis of a plot. A missing end fits the data.

    `ticks` is a list of positions, or a dict of position to label. `integer` keeps ticks at whole numbers.
    `reverse` runs it from high to low, and `hidden` leaves out its ticks and grid lines.

    >>> Plot(Line([1, 2, 3], [1, 10, 100]), x=Axis(0, 4, label="$n$", integer=True), y=Axis(log=True))
    """

    def __init__(
        self,
        low: float | None = None,
        high: float | None = None,
        *,
        label: Text = "",
        log: bool = False,
        ticks: Iterable[float] | Mapping[Any, Text] | None = None,
        integer: bool = False,
        reverse: bool | None = None,
        hidden: bool | None = None,
    ) -> None:
        if isinstance(low, str | T | tuple | list):
            raise TypeError('write an axis as Axis(0, 10, label="x")')
        # An end that was computed from diverging data is as good as none.
        self.low, self.high = (
            None if end is None or not math.isfinite(end) else min(max(float(end), -_LARGEST), _LARGEST)
            for end in (low, high)
        )
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(f"an axis goes from low to high, not from {low:g} to {high:g}")
        if log and any(end is not None and end <= 0 for end in (self.low, self.high)):
            raise ValueError("the ends of a log axis must be above 0")
        self.label, self.log, self.integer = label, log, integer
        self.reverse, self.hidden = reverse, hidden
        self.ticks: Mapping[Any, Text] | None = (
            ticks if ticks is None or isinstance(ticks, Mapping) else {at: number(at) for at in ticks}
        )

    @property
    def is_fixed(self) -> bool:
        return self.low is not None and self.high is not None


AxisLike: TypeAlias = Axis | Sequence[float] | Text | None


def as_axis(given: AxisLike) -> Axis:
    if isinstance(given, Axis):
        return given
    if given is None or isinstance(given, str | T):
        return Axis(label=given or "")
    if np.shape(given) != (2,):
        raise TypeError(
            "x=, y= and z= set an axis: (low, high), a label or an Axis. Data goes in a mark, such as Line"
        )
    return Axis(*given)


class Scale:
    """An axis fitted to its data. `start` and `stop` are its ends, as powers of ten on a log axis."""

    def __init__(
        self,
        axis: Axis,
        data: Array,
        *,
        from_zero: bool = False,
        padding: float = PADDING,
        reverse: bool = False,
        integer: bool = False,
    ) -> None:
        self.axis, self.reverse, self.integer = axis, reverse, integer or axis.integer
        self.length = 1.0
        """On the screen, relative to the y axis."""
        self.is_arbitrary = not (axis.is_fixed or data.size)
        """Whether neither the author nor any mark said where it should run."""
        data = data[np.isfinite(data)]
        if axis.log:
            data = np.log10(data[data > 0])
        low, high = (math.log10(end) if axis.log and end else end for end in (axis.low, axis.high))
        extremes = [data.min(), data.max()] if data.size else [0.0, 1.0]
        least, most = np.clip(extremes, -_LARGEST, _LARGEST).tolist()
        start, stop = least if low is None else low, most if high is None else high
        if stop - start <= max(_RESOLUTION * max(abs(start), abs(stop)), _SMALLEST):
            centre = start if high is None else stop
            margin = 1.0 if axis.log or abs(centre) < _SMALLEST / _RESOLUTION else abs(centre) / 10
            # If only one end was given, it stays where it is.
            start = centre if low is not None and high is None else centre - margin
            stop = centre if high is not None and low is None else centre + margin
        pad = (stop - start) * padding
        grounded = from_zero and not axis.log
        self.start: float = start if low is not None or (grounded and start == 0) else start - pad
        self.stop: float = stop if high is not None or (grounded and stop == 0) else stop + pad
        if axis.log:
            self.start, self.stop = max(self.start, -320), min(self.stop, 305)

    @property
    def span(self) -> float:
        return self.stop - self.start

    def widen(self, span: float) -> None:
        extra = max(0, span - self.span) / 2
        self.start, self.stop = self.start - extra, self.stop + extra

    def samples(self, count: int) -> Array:
        """Values evenly spaced on the screen, from end to end."""
        even: Array = np.linspace(self.start, self.stop, count)
        return 10.0**even if self.axis.log else even

    def fraction(self, value: float) -> float:
        """How far a value is from the left, or from the bottom."""
        if self.axis.log:
            value = math.log10(value) if value > 0 else -math.inf
        return (self.stop - value if self.reverse else value - self.start) / self.span

    def ticks(self, count: int) -> list[tuple[float, Text]]:
        """About `count` values on the axis, with their labels."""
        found: Mapping[Any, Text] | None = self.axis.ticks
        if found is None and self.axis.log:
            found = _log_ticks(self.start, self.stop, count)
        elif found is None:
            found = _linear_ticks(self.start, self.stop, count, self.integer)
        return [(at, text) for at, text in sorted(found.items()) if -1e-9 <= self.fraction(at) <= 1 + 1e-9]


@functools.lru_cache(maxsize=128)
def _linear_ticks(low: float, high: float, count: int, integer: bool = False) -> dict[float, str]:
    rough = max((high - low) / count, float(integer))
    power = math.floor(math.log10(rough))
    factor = next((f for f, top in ((1, 1.42), (2, 3.17), (5, 7.08)) if rough / 10.0**power < top), 10)
    while True:
        step = factor * 10.0**power
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(multiples) >= 2 or (integer and step <= 1):
            break
        factor, power = {10: (5, power), 5: (2, power), 2: (1, power), 1: (5, power - 1)}[factor]
    if factor == 10:
        factor, power = 1, power + 1
    values = [float(f"{multiple * factor}e{power}") for multiple in multiples]
    largest = max(abs(low), abs(high))
    if largest < 1e-3 or (largest >= 1e6 and power >= 4):
        return {value: _scientific(value) for value in values}
    return {value: f"{value:z.{max(0, -power)}f}".replace("-", "−") for value in values}


def _scientific(value: float) -> str:
    mantissa, _, power = f"{value:.14e}".partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".").replace("-", "−")
    return f"{mantissa}×10{raised(str(int(power)))}" if value else "0"


@functools.lru_cache(maxsize=128)
def _log_ticks(start: float, stop: float, count: int) -> dict[float, str]:
    if stop - start < 0.8:
        return _linear_ticks(10**start, 10**stop, count)
    stride = next(s for s in (1, 2, 3, 5, 10, 20, 50, 100, 200, 500) if (stop - start) / s <= count + 1)
    powers = range(math.floor(start / stride) * stride, math.floor(stop + 1e-9) + 1, stride)
    factors = (1, 2, 5) if stop - start < 2.05 else (1,)
    values = [float(f"{factor}e{power}") for power in powers for factor in factors]
    if start > -3.5 and stop < 4.5:
        return {value: number(value) for value in values}
    return {
        value: _scientific(value).removeprefix("1×").replace("10⁰", "1")
        if len(factors) == 1
        else _scientific(value)
        for value in values
    }
