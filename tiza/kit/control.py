"""What all controls share: a value that is kept as plain data, and changed by events from the page."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, overload

from tiza.kit.text import Text, escape, to_html, to_plain

Value = TypeVar("Value")
Event: TypeAlias = Mapping[str, Any]
When: TypeAlias = Callable[[Any], object] | None

_LONG_DECIMAL = re.compile(r"\d+\.\d{7,}(?:e[+-]\d+)?|(?<![\d.])\d{1,6}\.0\b")


class Store:
    """A widget's state, and the values read from it so far."""

    def __init__(self, controls: Mapping[str, Control[Any]], start: dict[str, Any]) -> None:
        self.controls = controls
        self.start = start
        self.state: dict[str, Any] = copied(start)
        self.values: dict[str, Any] = {}

    def put(self, name: str, state: Any) -> None:
        self.state[name] = state
        # Any other value may depend on this one, but an array that code holds must stay the same array.
        self.values = {k: v for k, v in self.values.items() if k != name and self.controls[k].mutable}

    def owner(self, value: object) -> Control[Any] | None:
        return next((self.controls[name] for name, held in self.values.items() if held is value), None)


def copied(state: Any) -> Any:
    return json.loads(json.dumps(state))


class Stateful:
    """A widget, as its controls know it."""

    _store: Store


class Control(Generic[Value]):
    """A class attribute of a widget. Its *state* is JSON, held by the page; its *value* is what code sees."""

    linkable: ClassVar[bool] = True
    mutable: ClassVar[bool] = False
    """Whether code may change the value in place."""
    css: ClassVar[str] = ""
    """The class of its element; a control without one is not drawn among the controls."""

    name = ""
    initial: Any

    def __init__(self, label: Text = "", when: When = None) -> None:
        self.given_label = label
        self.when = when

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, widget: None, owner: type) -> Self: ...
    @overload
    def __get__(self, widget: Stateful, owner: type) -> Value: ...
    def __get__(self, widget: Stateful | None, owner: type) -> Self | Value:
        if widget is None:
            return self
        store = widget._store
        if self.name not in store.values:
            store.values[self.name] = self.read(widget, store.state[self.name])
        value: Value = store.values[self.name]
        return value

    def __set__(self, widget: Stateful, value: Any) -> None:
        widget._store.put(self.name, self.write(widget, value))

    @property
    def label(self) -> Text:
        return self.given_label or self.name.replace("_", " ")

    def read(self, widget: Stateful, state: Any) -> Value:
        value: Value = state
        return value

    def write(self, widget: Stateful, value: Any) -> Any:
        """The state for a value that code assigns."""
        return self.check(value)

    def check(self, state: Any) -> Any:
        """A state from a link, made sound. Raises `ValueError` or `TypeError` if it cannot be."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The state for an option of the `{widget}` directive."""
        return self.check(json.loads(text))

    def accept(self, widget: Stateful, state: Any, event: Event) -> Any:
        """The state after something that the reader did."""
        return self.check(event["value"])

    def linked(self, state: Any) -> Any:
        """What a link keeps of a state."""
        return state

    def reachable(self, state: Any) -> Any:
        """The nearest state that a reader can set. Code may assign others, such as one between two steps."""
        return state

    def described(self, widget: Stateful) -> str:
        """Its value in a few words, for a gradebook."""
        value = getattr(widget, self.name)
        plain = value.tolist() if hasattr(value, "tolist") else value
        return _LONG_DECIMAL.sub(lambda found: f"{float(found[0]):.6g}", str(plain))

    def html(self, widget: Stateful, state: Any, element_id: str) -> str:
        raise NotImplementedError

    def label_html(self, element_id: str) -> str:
        return f'<label for="{element_id}">{to_html(self.label)}</label>'

    def input_attributes(self, element_id: str) -> str:
        """Screen readers make little of MathML in a label, so the name is given as plain text too."""
        return f'id="{element_id}" name="{self.name}" aria-label="{escape(to_plain(self.label))}"'


def resolved(setting: Value | Callable[[Any], Value], widget: Stateful) -> Value:
    """A setting that may be a function of the widget."""
    return setting(widget) if callable(setting) else setting


def finite(value: Any, what: str) -> float:
    if isinstance(value, str) or not math.isfinite(value):
        raise ValueError(f"{what} must be a finite number, not {value!r}")
    return float(value)


def flag(attribute: str, is_on: object) -> str:
    """An attribute with no value, or nothing."""
    return f" {attribute}" if is_on else ""


def button(attributes: str, inner: str, style: str = "") -> str:
    return f'<button type="button" class="button {style}" {attributes}>{inner}</button>'


def icon(path: str) -> str:
    return f'<svg class="widget-icon" viewBox="0 0 16 16" aria-hidden="true"><path d="{path}"/></svg>'


def icon_button(attributes: str, name: Text, path: str) -> str:
    said = escape(str(name))
    return button(f'{attributes} aria-label="{said}" title="{said}"', icon(path), "quiet icon-only")
