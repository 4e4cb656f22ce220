"""Puts a view's parts and a widget's controls in order, as HTML."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from tiza.kit.control import When, button
from tiza.kit.displays import Readout
from tiza.kit.media import Picture
from tiza.kit.part import Frame, Part, View, flatten, keyed, keys_of, one_of, walk
from tiza.kit.text import to_html
from tiza.kit.widget import Widget, drawing


def parts_of(view: object) -> list[Part]:
    return flatten(view, Part, _as_part)


def _as_part(value: object) -> Part:
    if hasattr(getattr(value, "figure", value), "savefig"):
        return Picture(value)
    raise TypeError(
        f"a view holds parts such as Plot(marks), Readout(...) or Note(text), not {type(value).__name__}"
    )


class Row(Part):
    """Parts side by side, and stacked on a phone. A list among them is a column; `widths` are proportions.

    >>> Row(Plot(Line([0, 1], [0, 1])), [Heading("Slope"), Readout("slope", 1)], widths=(3, 2))
    """

    kind = "r"
    is_figure = True

    def __init__(self, *columns: View, widths: Sequence[float] | None = None) -> None:
        if widths is not None and len(widths) != len(columns):
            raise ValueError(f"this Row has {len(columns)} parts but {len(widths)} widths")
        self.columns = [parts_of(column) for column in columns]
        self.widths = widths or [1] * len(columns)

    def children(self) -> Iterable[Part]:
        return itertools.chain(*self.columns)

    def html(self, frame: Frame, key: str) -> str:
        columns = "".join(
            keyed(
                f"{key}-{i}",
                "div",
                f'class="widget-stack" style="flex-grow:{width:g}"',
                stack(parts, frame, f"{key}-{i}"),
            )
            for i, (parts, width) in enumerate(zip(self.columns, self.widths, strict=True))
            if parts
        )
        return keyed(
            key, "div", f'class="widget-row" style="--columns:{sum(map(bool, self.columns))}"', columns
        )


class Controls(Part):
    """The place in a view for the controls and actions with these names; with no names, for all the rest.

    >>> [Controls("slope"), Plot(Line([0, 1], [0, 1])), Controls()]
    """

    kind = "c"

    def __init__(self, *names: str) -> None:
        self.widget = drawing.get()
        if self.widget:
            for name in names:
                one_of(name, _placeable(self.widget), "a control or action that Controls can place")
        self.names: Sequence[str] = names
        self.touched: set[str] = set()

    def html(self, frame: Frame, key: str) -> str:
        widget = self.widget
        if widget is None:
            return ""
        html = []
        names = [name for name in self.names if _is_shown(widget, name)]
        groups = itertools.groupby(names, lambda name: name in widget._actions)
        for index, (are_actions, group) in enumerate(groups):
            if are_actions:
                buttons = "".join(_action_html(widget, name) for name in group)
                html.append(frame.piece(f"{key}a{index}", "div", 'class="widget-buttons"', buttons))
                continue
            for name in group:
                control = widget._controls[name]
                inner = control.html(widget, widget._store.state[name], f"{frame.anchor}-{name}-input")
                # The reader has changed a touched input, whether or not the state followed.
                css = f'class="control {control.css}"'
                html.append(frame.piece(f"{key}.{name}", "div", css, inner, always=name in self.touched))
        return keyed(key, "div", 'class="widget-controls"', "".join(html)) if html else ""


def _placeable(widget: Widget) -> list[str]:
    return [name for name, control in widget._controls.items() if control.css] + list(widget._actions)


def _is_shown(widget: Widget, name: str) -> bool:
    when: When = (widget._actions.get(name) or widget._controls[name]).when
    return when is None or bool(when(widget))


def _action_html(widget: Widget, name: str) -> str:
    action = widget._actions[name]
    attributes = f'data-action="{name.replace("_", "-")}" data-method="{name}"'
    return button(attributes, f"<span>{to_html(action.label)}</span>", "primary" if action.primary else "")


def stack(parts: Iterable[Part], frame: Frame, parent: str) -> str:
    html = []
    for are_readouts, group in itertools.groupby(keys_of(parts, parent), lambda p: isinstance(p[0], Readout)):
        members = list(group)
        if are_readouts:
            strip = f"{members[0][1]}s"
            inner = "".join(part.html(frame, f"{strip}{index}") for index, (part, _) in enumerate(members))
            longest = max(part.longest_word for part, _ in members if isinstance(part, Readout))
            html.append(keyed(strip, "dl", f'class="readouts" style="--longest:{longest}"', inner))
        else:
            html += [part.html(frame, key) for part, key in members]
    return "".join(html)


def with_controls(widget: Widget, parts: list[Part], touched: set[str]) -> list[Part]:
    """The view's parts, with a place for each control that the view did not place."""
    groups = [part for part in walk(parts) if isinstance(part, Controls)]
    placed = [name for group in groups for name in group.names]
    if twice := next((name for name in placed if placed.count(name) > 1), None):
        raise ValueError(f"{twice!r} is placed by Controls more than once")
    rest = next((group for group in groups if not group.names), None)
    if rest is None:
        groups.append(rest := Controls())
        at = int(bool(parts) and parts[0].is_figure)
        parts = [*parts[:at], rest, *parts[at:]]
    rest.names = [name for name in _placeable(widget) if name not in placed]
    for group in groups:
        group.touched = touched
    return parts


def output_html(value: object) -> str | None:
    """A part, or a list of parts, as a code cell's output; `None` for any other value."""
    items = value if isinstance(value, list | tuple) else [value]
    if not any(isinstance(item, Part) for item in items):
        return None
    try:
        parts = parts_of(items)
    except TypeError:
        return None
    return f'<div class="widget-view widget-stack">{stack(parts, Frame(), "")}</div>'
