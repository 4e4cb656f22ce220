"""Controls that move along a track."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeVar

from tiza.kit.control import Control, Event, Stateful, When, button, finite, icon, icon_button, resolved
from tiza.kit.numbers import number, read_number
from tiza.kit.part import color_class
from tiza.kit.text import Phrase, Text

Real = TypeVar("Real", int, float)


def _track(
    control: Control[Any], element_id: str, ends: tuple[float, float, float], at: float, shown: str, css: str
) -> str:
    low, high, step = ends
    at = min(max(at, low), high)
    filled = (at - low) / (high - low) if high > low else 0
    return (
        f'{control.label_html(element_id)}<span class="control-value" aria-hidden="true">{shown}</span>'
        f'<input type="range" {control.input_attributes(element_id)} class="{css}" min="{low:.12g}" '
        f'max="{high:.12g}" step="{step:.12g}" value="{at:.12g}" aria-valuetext="{shown}" '
        f'style="--filled:{filled:.3f}">'
    )


class _Range(Control[Real]):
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


def _check_ends(low: float, high: float, step: float | None) -> None:
    if not finite(low, "a slider's low end") < finite(high, "a slider's high end"):
        raise ValueError(f"a slider goes from low to high, not from {low:g} to {high:g}")
    if step is not None and not 0 < step <= high - low:
        raise ValueError(f"a slider's step must be above 0 and no longer than the slider, not {step:g}")


class Slider(_Range[float]):
    """On a `log` slider the track, and `step`, are in powers of ten."""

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
        at = float(event["value"])
        return self.clamped(float(f"{10**at:.3g}") if self.log else at)

    def html(self, widget: Stateful, state: float, element_id: str) -> str:
        low, high, step, at = self.low, self.high, self.step, state
        if self.log:
            low = math.floor(math.log10(low) / step + 1e-9) * step
            high = math.ceil(math.log10(high) / step - 1e-9) * step
            at = round(math.log10(state) / step) * step
        css = self.color + (" log" if self.log else "")
        return _track(self, element_id, (low, high, step), at, number(state, self.digits), css)


class IntSlider(_Range[int]):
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
        return _track(self, element_id, (self.low, self.high, self.step), state, number(state, 0), self.color)


_AT_END = -1
_PLAY, _PAUSE = Phrase("kit.play"), Phrase("kit.pause")
_STEP, _REWIND = Phrase("kit.step"), Phrase("kit.rewind")


class Player(Control[int]):
    """A step from 0 to `steps` that advances by itself while it plays."""

    css = "control-slider control-player"

    def __init__(
        self,
        steps: int | Callable[[Any], int],
        *,
        rate: float | Callable[[Any], float] = 12,
        at_end: bool = False,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        self.steps, self.rate = steps, rate
        self.initial = _AT_END if at_end else 0

    def _last(self, widget: Stateful) -> int:
        return max(0, int(resolved(self.steps, widget)))

    def read(self, widget: Stateful, state: int) -> int:
        return self._last(widget) if state == _AT_END else min(state, self._last(widget))

    def write(self, widget: Stateful, value: Any) -> int:
        step = max(0, self.check(value))
        return _AT_END if step and step >= self._last(widget) else step

    def check(self, state: Any) -> int:
        return max(_AT_END, round(finite(state, f"the step of {self.name}")))

    def accept(self, widget: Stateful, state: int, event: Event) -> int:
        stepped = event["type"] == "step"
        return self.write(
            widget, self.read(widget, state) + event["by"][0] if stepped else float(event["value"])
        )

    def html(self, widget: Stateful, state: int, element_id: str) -> str:
        at, last = self.read(widget, state), self._last(widget)
        faces = (
            f"<span>{icon('M4.5 3v10l8.5-5z')}{_PLAY}</span><span>{icon('M5 3v10M11 3v10')}{_PAUSE}</span>"
        )
        ended = " data-ended" if at == last else ""
        return (
            _track(self, element_id, (0, last, 1), at, f"{at} / {last}", "color-blue")
            + f'<div class="widget-buttons" data-player="{self.name}" '
            + f'data-rate="{resolved(self.rate, widget):g}"{ended}>'
            + button('data-action="play"', faces, "primary two-faced")
            + icon_button('data-action="step"', _STEP, "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9")
            + icon_button('data-action="rewind"', _REWIND, "M3 3v3.5h3.5M3.2 6.3A5.2 5.2 0 1 1 3 9.5")
            + "</div>"
        )
