"""Controls that pick among given values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from tiza.kit.control import Control, Event, Stateful, Value, When, flag, resolved
from tiza.kit.part import one_of
from tiza.kit.text import Text, escape, literal, to_html, to_plain

Options: TypeAlias = Mapping[str, Text] | Iterable[str]

_YES, _NO = ("true", "yes", "on", "1", "sí", "si", ""), ("false", "no", "off", "0")


class Toggle(Control[bool]):
    """A switch, whose value is `True` or `False`.

    >>> class Example(Widget):
    ...     hint = Toggle(label="show a hint")
    ...
    ...     def view(self):
    ...         return [self.hint and Note("Look at the last point.")]
    """

    css = "control-toggle"

    def __init__(self, value: bool = False, *, label: Text = "", when: When = None) -> None:
        super().__init__(label, when)
        self.initial = self.check(value)

    def check(self, state: Any) -> bool:
        if state not in (True, False):
            raise TypeError(f"a toggle's value is True or False, not {state!r}; its text goes in label=")
        return bool(state)

    def parse(self, text: str) -> bool:
        if text.lower() not in _YES + _NO:
            raise ValueError(f"{text!r} is neither true nor false")
        return text.lower() in _YES

    def accept(self, widget: Stateful, state: bool, event: Event) -> bool:
        return bool(event["checked"])

    def html(self, widget: Stateful, state: bool, element_id: str) -> str:
        attributes = self.input_attributes(element_id) + flag("checked", state)
        box = f'<input type="checkbox" role="switch" {attributes}>'
        return f"<label>{box}<span>{to_html(self.label)}</span></label>"


class _Picker(Control[Value]):
    """Its state is `None` until something is picked, so that the default can follow the options."""

    css = "control-choice"
    initial = None

    def __init__(self, options: Options | Callable[[Any], Options], label: Text, when: When) -> None:
        super().__init__(label, when)
        self.options = options if callable(options) else _labelled(options)

    def offered(self, widget: Stateful) -> Mapping[str, Text]:
        return _labelled(self.options(widget)) if callable(self.options) else self.options

    def known(self, key: Any) -> str:
        if not isinstance(key, str):
            raise TypeError(f"an option's key is a str, not {key!r}")
        return key if callable(self.options) else one_of(key, self.options, "an option")

    def chips(self, widget: Stateful, kind: str, picked: Sequence[str]) -> str:
        chips = "".join(
            f'<label><input type="{kind}" name="{self.name}" value="{escape(key)}" '
            f'aria-label="{escape(to_plain(label))}"{flag("checked", key in picked)}>'
            f"<span>{to_html(label)}</span></label>"
            for key, label in self.offered(widget).items()
        )
        return f'<fieldset><legend>{to_html(self.label)}</legend><div class="chips">{chips}</div></fieldset>'


def _labelled(options: Options) -> Mapping[str, Text]:
    keys = [] if isinstance(options, str) else list(options)
    if isinstance(options, str) or not all(isinstance(key, str) for key in keys):
        raise TypeError('options are a list of strings, or a dict such as {"key": "label"}')
    return options if isinstance(options, Mapping) else {key: literal(key) for key in keys}


class Choice(_Picker[str]):
    """One key among `options`, which are a list of keys or a dict of key to label.

    `menu` shows them as a drop-down list. With `required=False` the value is `""` until the reader picks.

    >>> class Example(Widget):
    ...     loss = Choice({"sse": "squares", "sae": "absolute values"})
    ...
    ...     def view(self):
    ...         return Note(self.loss)
    """

    def __init__(
        self,
        options: Options | Callable[[Any], Options],
        *,
        value: str | Callable[[Any], str] = "",
        menu: bool = False,
        required: bool = True,
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(options, label, when)
        self.default = value if callable(value) else self.check(value)
        self.menu, self.required = menu, required

    def read(self, widget: Stateful, state: str | None) -> str:
        offered = self.offered(widget)
        if state is not None and (state in offered or not (state or self.required)):
            return state
        default: str = resolved(self.default, widget) or ""
        return default if default in offered else next(iter(offered), "") if self.required else ""

    def check(self, state: Any) -> str | None:
        return state if state in (None, "") else self.known(state)

    def parse(self, text: str) -> str:
        return self.known(text)

    def html(self, widget: Stateful, state: str | None, element_id: str) -> str:
        picked = self.read(widget, state)
        if not self.menu:
            return self.chips(widget, "radio", [picked])
        offered = self.offered(widget) if self.required else {"": "—", **self.offered(widget)}
        options = "".join(
            f'<option value="{escape(key)}"{flag("selected", key == picked)}>'
            f"{escape(to_plain(label))}</option>"
            for key, label in offered.items()
        )
        return f"{self.label_html(element_id)}<select {self.input_attributes(element_id)}>{options}</select>"


class Choices(_Picker[list[str]]):
    """Any number of keys among `options`, as a list in their order.

    >>> class Example(Widget):
    ...     terms = Choices(["x", "x²", "x³"], value=["x"])
    ...
    ...     def view(self):
    ...         return Readout("terms", len(self.terms))
    """

    def __init__(
        self,
        options: Options | Callable[[Any], Options],
        *,
        value: Iterable[str] | Callable[[Any], Iterable[str]] = (),
        label: Text = "",
        when: When = None,
    ) -> None:
        super().__init__(options, label, when)
        self.default: Any = value if callable(value) else self.check(value)

    def read(self, widget: Stateful, state: list[str] | None) -> list[str]:
        picked = set(resolved(self.default, widget) if state is None else state)
        return [key for key in self.offered(widget) if key in picked]

    def check(self, state: Any) -> list[str] | None:
        if isinstance(state, str):
            raise TypeError(f"Choices holds a list of keys, such as [{state!r}]")
        return None if state is None else [self.known(key) for key in state]

    def parse(self, text: str) -> list[str] | None:
        return self.check([key.strip() for key in text.split(",") if key.strip()])

    def accept(self, widget: Stateful, state: list[str] | None, event: Event) -> list[str]:
        others = [key for key in self.read(widget, state) if key != event["value"]]
        return [*others, self.known(event["value"])] if event["checked"] else others

    def html(self, widget: Stateful, state: list[str] | None, element_id: str) -> str:
        return self.chips(widget, "checkbox", self.read(widget, state))
