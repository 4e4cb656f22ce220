"""`ipywidgets.interact` and its relatives, drawn as a widget of the kit."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from tiza.handlers import console, failure
from tiza.handlers.bundles import FOREIGN
from tiza.handlers.dispatch import Json
from tiza.handlers.display import display, show_result, showing_figures
from tiza.handlers.jupyter.controls import (
    BoundedFloatText,
    BoundedIntText,
    Checkbox,
    Dropdown,
    FloatLogSlider,
    FloatRangeSlider,
    FloatSlider,
    FloatText,
    IntRangeSlider,
    IntSlider,
    IntText,
    RadioButtons,
    SelectMultiple,
    Text,
    ValueWidget,
    from_abbreviation,
)
from tiza.kit import Controls, View, Widget, action
from tiza.kit.media import Output as OutputPart
from tiza.kit.text import Phrase, escape

__all__ = [
    "BoundedFloatText",
    "BoundedIntText",
    "Box",
    "Checkbox",
    "Dropdown",
    "FloatLogSlider",
    "FloatRangeSlider",
    "FloatSlider",
    "FloatText",
    "HBox",
    "IntRangeSlider",
    "IntSlider",
    "IntText",
    "Layout",
    "Play",
    "RadioButtons",
    "Select",
    "SelectMultiple",
    "SelectionSlider",
    "Text",
    "Textarea",
    "ToggleButton",
    "ToggleButtons",
    "VBox",
    "fixed",
    "interact",
    "interact_manual",
    "interactive",
    "interactive_output",
]

Play, Select, SelectionSlider = IntSlider, Dropdown, Dropdown
Textarea, ToggleButton, ToggleButtons = Text, Checkbox, RadioButtons

shown: dict[str, type[Widget]] = {}
"""By the `id` of its figure."""


class Layout:
    """Accepted and ignored: the kit arranges the controls."""

    def __init__(self, **options: object) -> None:
        vars(self).update(options)


class fixed:
    def __init__(self, value: object) -> None:
        self.value = value


class _Interaction:
    """A function, and the control or fixed value for each of its arguments."""

    def __init__(
        self, function: Callable[..., Any], arguments: Mapping[str, Any], *, manual: bool = False
    ) -> None:
        self._function, self._arguments, self._manual = function, arguments, manual
        self._output: str | None = None
        self.layout, self.result = Layout(), None
        self.children = (*self._controls().values(), self)

    @property
    def kwargs(self) -> dict[str, Any]:
        return {name: argument.value for name, argument in self._arguments.items()}

    def _controls(self) -> dict[str, ValueWidget]:
        """By their names in the kit's widget, which has some names of its own."""
        own = {name: each for name, each in self._arguments.items() if isinstance(each, ValueWidget)}
        return {f"{name}_" if hasattr(Widget, name) else name: each for name, each in own.items()}

    def _ipython_display_(self) -> None:
        controls = self._controls()
        members: dict[str, Any] = {
            name: each.control(each.description or name.removesuffix("_")) for name, each in controls.items()
        }

        def view(widget: Widget) -> View:
            if self._output is None or not self._manual:
                run(widget)
            return [Controls(), OutputPart(self._output or "")]

        def run(widget: Widget) -> None:
            for name, each in controls.items():
                each.value = each.converted(getattr(widget, name))
            self._output = self._call(is_first=self._output is None)

        if self._manual:
            members["run_interact"] = action(Phrase("kit.run"), primary=True)(run)
        self._output = None
        name, current = getattr(self._function, "__name__", "interact"), console.current()
        anchor = current.new_anchor()
        kind = shown[anchor] = type("Interaction", (Widget,), members | {"view": view})
        # Imported here, since the build loads that module anew for each page.
        from tiza.handlers.widget import draw

        current.send({"kind": "widget", "html": _figure(anchor, name, draw(kind, {"id": anchor})["html"])})

    def _call(self, *, is_first: bool) -> str:
        """What the function shows. An error at the starting values is the cell's own."""
        parts: list[Json] = []
        try:
            with console.capture(parts.append), showing_figures():
                self.result = self._function(**self.kwargs)
                show_result(self.result)
        except Exception as error:
            if is_first:
                raise
            parts.append({"kind": "traceback", "text": failure.describe(error, "")["traceback"]})
        return "".join(_part_html(part) for part in console.settled(parts) if part["kind"] != "glue")


def _part_html(part: Json) -> str:
    if "text" in part:
        return f'<pre class="{part["kind"]}" tabindex="0">{escape(part["text"])}</pre>'
    if part["kind"] != "html":
        return f'<div class="cell-figure">{part["html"]}</div>'
    box = 'class="cell-figure table" tabindex="0"' if "<table" in part["html"] else 'class="cell-figure"'
    return f"<div {box}>{FOREIGN}{part['html'].replace('tiza-foreign', 'tiza foreign')}{FOREIGN}</div>"


def _figure(anchor: str, name: str, view: str) -> str:
    """The parts of `activities/widget.html` that the page's script looks for."""
    return (
        f'<div class="widget" id="{anchor}" data-widget="{escape(name)}" data-interact data-state="static">'
        f'<div class="widget-card"><div class="widget-view widget-stack" data-view>{view}</div>'
        '<div class="widget-alert" role="alert" data-alert></div>'
        '<p class="visually-hidden" role="status" data-spoken></p></div></div>'
    )


def interactive(function: Callable[..., Any], options: Json | None = None, /, **given: Any) -> _Interaction:
    arguments: dict[str, Any] = {}
    for name, default in _parameters(function, given):
        chosen = given.get(name, default)
        if chosen is inspect.Parameter.empty:
            raise ValueError(f"cannot find a control for the argument '{name}'; give it a value or a range")
        default = None if default is inspect.Parameter.empty else default
        arguments[name] = chosen if isinstance(chosen, fixed) else from_abbreviation(chosen, default)
    return _Interaction(function, arguments, manual=bool(options and options.get("manual")))


def _parameters(function: Callable[..., Any], given: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from ((extra, parameter.empty) for extra in given if extra not in parameters)
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            yield name, parameter.default


def interactive_output(function: Callable[..., Any], controls: Mapping[str, ValueWidget]) -> _Interaction:
    """It brings its controls with it, wherever the cell has placed them."""
    return _Interaction(function, controls)


class _Interact:
    """A function that takes the function to show, or else a decorator."""

    def __init__(self, **options: Any) -> None:
        self._options = options

    def options(self, **options: Any) -> "_Interact":
        return _Interact(**self._options | options)

    def __call__(self, function: Any = None, /, **given: Any) -> Any:
        if function is None:
            return lambda decorated: self(decorated, **given)
        interaction = interactive(function, self._options, **given)
        display(interaction)
        return _Shown(function, interaction)


class _Shown:
    """The function that `interact` returns, which as a cell's last value has nothing more to show."""

    def __init__(self, function: Callable[..., Any], widget: _Interaction) -> None:
        self.__wrapped__, self.widget = function, widget
        self.__name__, self.__doc__ = getattr(function, "__name__", "interact"), function.__doc__

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.__wrapped__(*arguments, **keywords)

    def _ipython_display_(self) -> None:
        pass


interact, interact_manual = _Interact(), _Interact(manual=True)


class Box:
    def __init__(self, children: Iterable[object] = (), **options: object) -> None:
        self.children, self.layout = tuple(children), Layout()

    def _ipython_display_(self) -> None:
        display(*self.children)


HBox = VBox = Box
