"""A widget: controls that hold its state, actions that change it, and a view of it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, ClassVar, TypeVar

from tiza.kit.control import Control, Event, Stateful, Store, When, copied
from tiza.kit.part import View, one_of
from tiza.kit.text import T, Text

Method = TypeVar("Method", bound=Callable[[Any], None])

drawing: ContextVar[Widget | None] = ContextVar("drawing", default=None)
"""The widget whose view is being made."""


class Action:
    def __init__(self, label: Text, primary: bool, when: When) -> None:
        self.label = label
        self.primary = primary
        self.when = when


def action(label: Text, *, primary: bool = False, when: When = None) -> Callable[[Method], Method]:
    """Make a method a button, which is shown while `when` is true.

    >>> class Example(Widget):
    ...     slope = Slider(0, 2, value=1)
    ...
    ...     @action("Flatten", primary=True)
    ...     def flatten(self):
    ...         self.slope = 0
    """
    if not isinstance(label, str | T):
        raise TypeError('an action needs the text of its button, as in @action("Solve")')

    def mark(method: Method) -> Method:
        vars(method)["action"] = Action(label, primary, when)
        return method

    return mark


class Widget(Stateful):
    """Subclass it, with controls as class attributes and a `view` method. Each frame gets a new instance.

    >>> class Wave(Widget):
    ...     title = "A wave"
    ...     frequency = Slider(0.5, 4, value=1)
    ...
    ...     def view(self):
    ...         return Plot(Curve(lambda t: np.sin(self.frequency * t)), x=(0, 10))
    """

    title: ClassVar[Text] = ""
    wide: ClassVar[bool] = False

    _controls: ClassVar[dict[str, Control[Any]]] = {}
    _actions: ClassVar[dict[str, Action]] = {}

    def __init_subclass__(cls) -> None:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls._controls = {name: member for name, member in members.items() if isinstance(member, Control)}
        cls._actions = {
            name: member.action
            for name, member in members.items()
            if isinstance(getattr(member, "action", None), Action)
        }
        for name in (*cls._controls, *cls._actions):
            if name in vars(Widget):
                raise TypeError(f"every widget has a {name!r} of its own; give yours another name")
        for name, member in members.items():
            if isinstance(member, tuple) and any(isinstance(item, Control) for item in member):
                raise TypeError(f"the control {name!r} is inside a tuple; remove the comma after it")

    def __init__(self, **values: Any) -> None:
        """Keywords are values for controls, so that a test can call `Wave(frequency=2).view()`."""
        self._store = Store(self._controls, {name: c.initial for name, c in self._controls.items()})
        for name, value in values.items():
            setattr(self, one_of(name, self._controls, "a control of this widget"), value)

    def view(self) -> View:
        """A part, or a list of parts."""
        raise NotImplementedError(f"{type(self).__name__} needs a method view(self) that returns its parts")

    def changed(self, name: str) -> None:
        """Called after the reader changes the control `name`."""

    def restore(self, *names: str) -> None:
        """Put those controls, or all of them, back to their starting values."""
        for name in names or self._controls:
            one_of(name, self._controls, "a control of this widget")
            self._store.put(name, copied(self._store.start[name]))


def apply(widget: Widget, event: Event) -> None:
    """Change a widget as the reader asked."""
    name, store = event["name"], widget._store
    if event["type"] == "action":
        getattr(widget, one_of(name, widget._actions, "an action of this widget"))()
    else:
        store.put(name, widget._controls[name].accept(widget, store.state[name], event))
        widget.changed(name)
    settle(widget)


def settle(widget: Widget) -> None:
    """Put into the state the changes that code made in place, as in `self.points[0] = (1, 2)`."""
    store = widget._store
    for name, value in store.values.items():
        if store.controls[name].mutable:
            store.state[name] = store.controls[name].write(widget, value)


def control_of(value: object) -> Control[Any] | None:
    """The control, of the widget being drawn, whose value is this very object."""
    widget = drawing.get()
    return widget._store.owner(value) if widget else None
