"""Controls that move along a track."""

from __future__ import annotations

import math
from typing import Any, TypeVar

from tiza.kit.control import Control, Event, Stateful, When, finite
from tiza.kit.numbers import number, read_number
from tiza.kit.part import color_class
from tiza.kit.text import Phrase, Text, escape, to_plain

Real = TypeVar("Real", int, float)


def _position(ends: tuple[float, float, float], at: float, shown: str) -> str:
    """The attributes that put a thumb on its track."""
    low, high, step = ends
    at = min(max(at, low), high)
    filled = (at - low) / (high - low) if high > low else 0
    return (
        f'min="{low:.12g}" max="{high:.12g}" step="{step:.12g}" value="{at:.12g}" aria-valuetext="{shown}" '
        f'style="--filled:{filled:.3f}"'
    )


def _value_html(shown: str) -> str:
    return f'<span class="control-value" aria-hidden="true">{shown}</span>'


def track_html(
    control: Control[Any], element_id: str, ends: tuple[float, float, float], at: float, shown: str, css: str
) -> str:
    return (
        f"{control.label_html(element_id)}{_value_html(shown)}"
        f'<input type="range" {control.input_attributes(element_id)} class="{css}" '
        f"{_position(ends, at, shown)}>"
    )


class _OneThumb(Control[Real]):
    css = "control-slider"

    def __init__(
        self, low: float, high: float, value: float | None, step: float, color: str, label: Text, when: When
    ) -> None:
        super().__init__(label, when)
        self.low, self.high = low, high
        self.step = step
        self.color = color_class(color)
        self.initial = self.within(low if value is None else value)

    def within(self, value: float) -> Any:
        if not self.low <= finite(value, "a slider's value") <= self.high:
            raise ValueError(f"{value:g} is off the slider, which goes from {self.low:g} to {self.high:g}")
        return self.check(value)

    def clamped(self, value: Any) -> float:
        return float(min(max(finite(value, f"the value of {self.name}"), self.low), self.high))

    def parse(self, text: str) -> Any:
        return self.within(read_number(text))

    def accept(self, widget: Stateful, state: Any, event: Event) -> Any:
        return self.check(float(event["value"]))

    def reachable(self, state: Any) -> Any:
        steps = min(
            round((self.clamped(state) - self.low) / self.step),
            int((self.high - self.low) / self.step + 1e-9),
        )
        return self.check(float(f"{self.low + steps * self.step:.12g}"))


def _check_ends(low: float, high: float, step: float | None) -> None:
    if not finite(low, "a slider's low end") < finite(high, "a slider's high end"):
        raise ValueError(f"a slider goes from low to high, not from {low:g} to {high:g}")
    if step is not None and not 0 < step <= high - low:
        raise ValueError(f"a slider's step must be above 0 and no longer than the slider, not {step:g}")


class Slider(_OneThumb[float]):
    """A number from `low` to `high`. On a `log` slider the track, and `step`, are in powers of ten.

    Code may assign values between steps; they are kept within the ends unless `stretch` is set.

    >>> class Example(Widget):
    ...     slope = Slider(-2, 2, value=1, step=0.1, label="slope $w$")
    ...
    ...     def view(self):
    ...         return Readout("double", 2 * self.slope)
    """

    def __init__(
        self,
        low: float,
        high: float,
        *,
        value: float | None = None,
        step: float | None = None,
        log: bool = False,
        digits: int | None = None,
        stretch: bool = False,
        color: str = "blue",
        label: Text = "",
        when: When = None,
    ) -> None:
        _check_ends(low, high, None if log else step)
        if log and low <= 0:
            raise ValueError(f"a log slider must start above 0, not at {low:g}")
        self.log, self.stretch = log, stretch
        if log:
            step = step or (0.01 if high / low <= 1e4 else 0.05)
        else:
            step = step or 10.0 ** math.floor(math.log10((high - low) / 99.9))
            if digits is None:
                digits = next(
                    (d for d in range(9) if all(round(v, d) == round(v, 12) for v in (step, low))), None
                )
        self.digits = digits
        super().__init__(low, high, value, step, color, label, when)

    def check(self, state: Any) -> float:
        value = finite(state, f"the value of {self.name}")
        return value if self.stretch and (value > 0 or not self.log) else self.clamped(value)

    def accept(self, widget: Stateful, state: Any, event: Event) -> float:
        return self._value_at(float(event["value"]))

    def _value_at(self, position: float) -> float:
        return self.clamped(float(f"{10**position:.3g}") if self.log else position)

    def reachable(self, state: float) -> float:
        if self.log:
            return self._value_at(round(math.log10(state) / self.step) * self.step)
        return float(super().reachable(state))

    def html(self, widget: Stateful, state: float, element_id: str) -> str:
        low, high, step, at = self.low, self.high, self.step, state
        if self.log:
            low = math.floor(math.log10(low) / step + 1e-9) * step
            high = math.ceil(math.log10(high) / step - 1e-9) * step
            at = round(math.log10(state) / step) * step
        css = self.color + (" log" if self.log else "")
        return track_html(self, element_id, (low, high, step), at, number(state, self.digits), css)


class IntSlider(_OneThumb[int]):
    """A whole number from `low` to `high`.

    >>> class Example(Widget):
    ...     sides = IntSlider(3, 12, value=6)
    ...
    ...     def view(self):
    ...         return Readout("angle", 360 / self.sides)
    """

    def __init__(
        self,
        low: int,
        high: int,
        *,
        value: int | None = None,
        step: int = 1,
        color: str = "blue",
        label: Text = "",
        when: When = None,
    ) -> None:
        _check_ends(low, high, step)
        super().__init__(low, high, value, step, color, label, when)

    def check(self, state: Any) -> int:
        return round(self.clamped(state))

    def html(self, widget: Stateful, state: int, element_id: str) -> str:
        return track_html(
            self, element_id, (self.low, self.high, self.step), state, number(state, 0), self.color
        )


class Range(Control[tuple[float, float]]):
    """Two thumbs on one track. Its value is `(start, stop)`, by default the whole track.

    >>> class Window(Widget):
    ...     years = Range(1900, 2020, value=(1950, 2000), step=1)
    ...
    ...     def view(self):
    ...         return Readout("length", self.years[1] - self.years[0])
    """

    css = "control-slider control-range"

    def __init__(
        self,
        low: float,
        high: float,
        *,
        value: tuple[float, float] | None = None,
        step: float | None = None,
        digits: int | None = None,
        color: str = "blue",
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.thumb = Slider(low, high, step=step, digits=digits, color=color)
        """What each thumb is."""
        self.initial = self._within((low, high) if value is None else value)

    def _within(self, ends: Any) -> list[float]:
        self.check(ends)
        return sorted(self.thumb.within(end) for end in ends)

    def read(self, widget: Stateful, state: list[float]) -> tuple[float, float]:
        return state[0], state[1]

    def check(self, state: Any) -> list[float]:
        if not hasattr(state, "__len__") or len(state) != 2:
            raise TypeError(f"a Range's value is a pair (start, stop), not {state!r}")
        return sorted(self.thumb.check(end) for end in state)

    def parse(self, text: str) -> list[float]:
        # A comma with no space after it may be a decimal one, unless it is the only comma.
        ends = text.strip("[]()").split("," if text.count(",") == 1 else ", ")
        return self._within([read_number(end) for end in ends])

    def reachable(self, state: list[float]) -> list[float]:
        return [self.thumb.reachable(end) for end in state]

    def accept(self, widget: Stateful, state: list[float], event: Event) -> list[float]:
        """A thumb that meets the other pushes it along, so neither is ever trapped under the other."""
        at = self.thumb.check(float(event["value"]))
        return [min(at, state[0]), at] if event["index"] else [at, max(at, state[1])]

    def html(self, widget: Stateful, state: list[float], element_id: str) -> str:
        thumb, name = self.thumb, to_plain(self.label)
        shown = [number(end, thumb.digits) for end in state]
        names = Phrase("kit.range-start", name=name), Phrase("kit.range-stop", name=name)
        inputs = "".join(
            f'<input type="range" id="{element_id}{index or ""}" name="{self.name}" data-index="{index}" '
            f'aria-label="{escape(str(names[index]))}" class="{thumb.color}" '
            f"{_position((thumb.low, thumb.high, thumb.step), state[index], shown[index])}>"
            for index in (0, 1)
        )
        start, stop = ((end - thumb.low) / (thumb.high - thumb.low) for end in state)
        span = (
            f'<span class="range-track {thumb.color}" style="--start:{start:.3f};--stop:{stop:.3f}"></span>'
        )
        return f"{self.label_html(element_id)}{_value_html(' – '.join(shown))}{span}{inputs}"
