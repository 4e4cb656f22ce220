"""Controls that advance by themselves while they play. Python owns the step, and the page owns the clock."""

from __future__ import annotations

import binascii
import json
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tiza.kit.control import Control, Event, Stateful, When, button, finite, icon, icon_button, resolved
from tiza.kit.sliders import track_html
from tiza.kit.text import Phrase, Text, to_html

_AT_END = -1
MAX_SIMULATION_BYTES = 1_000_000
_MAX_LINKED = 4_000
"""Characters. A link to a larger simulation starts it afresh."""


def _buttons_html(name: str, rate: float, ended: bool) -> str:
    play = f"<span>{icon('M4.5 3v10l8.5-5z')}{Phrase('kit.play')}</span>"
    pause = f"<span>{icon('M5 3v10M11 3v10')}{Phrase('kit.pause')}</span>"
    at_end = " data-ended" if ended else ""
    return (
        f'<div class="widget-buttons" data-player="{name}" data-rate="{rate:g}"{at_end}>'
        + button('data-action="play"', play + pause, "primary two-faced")
        + icon_button('data-action="step"', Phrase("kit.step"), "M3.5 3.5v9l6.5-4.5zM12.5 3.5v9")
        + icon_button(
            'data-action="rewind"', Phrase("kit.rewind"), "M3 3v3.5h3.5M3.2 6.3A5.2 5.2 0 1 1 3 9.5"
        )
        + "</div>"
    )


def _endless_html(control: Control[Any], rate: float, step: int) -> str:
    """With no last step there is no track, only a count."""
    count = f'<p>{to_html(control.label)} <span class="control-value" data-step="{step}">{step}</span></p>'
    return f'<div class="control-endless">{_buttons_html(control.name, rate, ended=False)}{count}</div>'


class Player(Control[int]):
    """A step from 0 to `steps`, with play, pause, step and rewind. `rate` is steps a second.

    With `steps=None` it has no last step. Once at the end it stays there as `steps` changes.

    >>> class Orbit(Widget):
    ...     step = Player(60, rate=20)
    ...
    ...     def view(self):
    ...         return Plot(Dots(np.cos(self.step / 10), np.sin(self.step / 10)), x=(-2, 2), y=(-2, 2))
    """

    css = "control-slider control-player"

    def __init__(
        self,
        steps: int | Callable[[Any], int] | None,
        *,
        rate: float | Callable[[Any], float] = 12,
        at_end: bool = False,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(label, when)
        if steps == math.inf or (steps is None and at_end):
            raise ValueError("a Player with no last step is Player(None), and cannot start at_end")
        self.steps, self.rate = steps, rate
        self.initial = _AT_END if at_end else 0

    def _last(self, widget: Stateful) -> int:
        return 2**53 if self.steps is None else max(0, int(resolved(self.steps, widget)))

    def read(self, widget: Stateful, state: int) -> int:
        return self._last(widget) if state == _AT_END else min(state, self._last(widget))

    def write(self, widget: Stateful, value: Any) -> int:
        step = max(0, self.check(value))
        return _AT_END if step and step >= self._last(widget) else step

    def check(self, state: Any) -> int:
        return max(0 if self.steps is None else _AT_END, round(finite(state, f"the step of {self.name}")))

    def accept(self, widget: Stateful, state: int, event: Event) -> int:
        if event["type"] == "set":
            return self.write(widget, float(event["value"]))
        at = self.read(widget, state)
        # At the end, the Step button starts over, as Play does.
        if event["type"] == "single-step" and at == self._last(widget):
            at = 0
        return self.write(widget, at + event["by"][0])

    def html(self, widget: Stateful, state: int, element_id: str) -> str:
        at, last, rate = self.read(widget, state), self._last(widget), resolved(self.rate, widget)
        if self.steps is None:
            return _endless_html(self, rate, at)
        track = track_html(self, element_id, (0, last, 1), at, f"{at} / {last}", "color-blue")
        return track + _buttons_html(self.name, rate, ended=at == last)


class Moment(NamedTuple):
    """The value of a `Simulation`: how many steps it has taken, and what they have led to.

    >>> step, value = Moment(3, 8.0)
    """

    step: int
    value: Any


class Simulation(Control[Moment]):
    """A value that is carried on from step to step, with no last one. Its value is a `Moment`.

    `start(widget)` gives it at step 0, and `advance(widget, value, step)` gives the next. It may be made of
    numbers, arrays, lists, tuples and dicts. Assigning to the control changes it and keeps the step;
    `restore` starts it again.

    >>> class Decay(Widget):
    ...     rate = Slider(0, 0.2, value=0.05)
    ...     mass = Simulation(lambda self: 1.0, lambda self, mass, step: mass * (1 - self.rate))
    ...
    ...     def view(self):
    ...         return Readout("mass", self.mass.value)
    """

    css = "control-slider control-player"

    def __init__(
        self,
        start: Callable[[Any], Any],
        advance: Callable[[Any, Any, int], Any],
        *,
        rate: float | Callable[[Any], float] = 30,
        label: Text = "",
        when: When = None,
    ) -> None:
        if not (callable(start) and callable(advance)):
            raise TypeError("a Simulation takes two functions, start(self) and advance(self, value, step)")
        super().__init__(label or Phrase("kit.step-count"), when)
        self.start, self.advance, self.rate = start, advance, rate
        self.initial = [0, None]
        """The step, and the value as plain data. Until there is one, the value follows `start`."""

    def read(self, widget: Stateful, state: list[Any]) -> Moment:
        step, packed = state
        # Packing copies, so that a step which works in place cannot change what `start` returned.
        return Moment(step, _unpacked(_packed(self.start(widget)) if packed is None else packed))

    def write(self, widget: Stateful, value: Any) -> list[Any]:
        if isinstance(value, Moment):
            return [value.step, _packed(value.value)]
        return [widget._store.state[self.name][0], _packed(value)]

    def check(self, state: Any) -> list[Any]:
        step, packed = state
        return [max(0, round(finite(step, "a step"))), None if packed is None else _packed(_unpacked(packed))]

    def parse(self, text: str) -> list[Any]:
        raise ValueError("a Simulation starts where its start function says; set the controls that it reads")

    def linked(self, state: list[Any]) -> Any:
        return state if len(json.dumps(state)) <= _MAX_LINKED else self.initial

    def accept(self, widget: Stateful, state: list[Any], event: Event) -> list[Any]:
        if event["type"] == "set":
            return [0, None]
        first, value = self.read(widget, state)
        last = first + event["by"][0]
        for step in range(first, last):
            value = self.advance(widget, value, step)
            if value is None:
                raise TypeError(
                    f"the advance function of {self.name} returned nothing; return the next value"
                )
        return [last, _packed(value)]

    def html(self, widget: Stateful, state: list[Any], element_id: str) -> str:
        return _endless_html(self, resolved(self.rate, widget), state[0])


def _packed(value: Any) -> Any:
    """As JSON that loses nothing: not a tuple, an array's type, or the NaN of a run that has blown up."""
    if isinstance(value, dict):
        return {"dict": [[_packed(key), _packed(item)] for key, item in value.items()]}
    if isinstance(value, tuple):
        return {"tuple": [_packed(item) for item in value]}
    if isinstance(value, list):
        return [_packed(item) for item in value]
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int):
        return {"int": str(value)}
    if isinstance(value, float) and math.isfinite(value):
        return {"float": value}
    array = np.asarray(value)
    if array.dtype.kind not in "biufc":
        raise TypeError(
            f"a Simulation holds numbers, arrays, lists, tuples and dicts, not {type(value).__name__}"
        )
    if array.nbytes > MAX_SIMULATION_BYTES:
        raise ValueError(
            f"an array in a Simulation holds up to {MAX_SIMULATION_BYTES:,} bytes; use a coarser grid"
        )
    data = binascii.b2a_base64(array.tobytes(), newline=False).decode()
    return {"array": [array.dtype.str, list(array.shape), data]}


def _unpacked(packed: Any) -> Any:
    match packed:
        case {"dict": pairs}:
            return {_unpacked(key): _unpacked(item) for key, item in pairs}
        case {"tuple": items}:
            return tuple(_unpacked(item) for item in items)
        case {"int": digits}:
            return int(digits)
        case {"float": number}:
            return float(number)
        case {"array": [dtype, shape, data]}:
            return np.frombuffer(binascii.a2b_base64(data), dtype).reshape(shape).copy()[()]
        case list():
            return [_unpacked(item) for item in packed]
    return packed
