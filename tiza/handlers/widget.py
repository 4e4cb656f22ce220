"""Draws a frame of a widget.

The request names the widget (`name`, `id`, `options`) and may carry the page's `state` or a `link`, the
`events` since then, a number for this `frame`, and the number of the frame that is `shown`.
"""

import base64
import json
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from tiza.handlers.dispatch import Json
from tiza.kit.control import Store
from tiza.kit.layout import stack, with_controls
from tiza.kit.loading import widget_class
from tiza.kit.part import Frame, one_of, parts_of
from tiza.kit.text import set_language, to_html
from tiza.kit.widget import Widget, apply, drawing

LINK_VERSION = 1
MAX_LINK = 50_000

_last_frames: dict[str, tuple[int, dict[str, str]]] = {}
"""By widget: the number and the pieces of its last frame.

Losing them only makes the next frame a whole one.
"""


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    set_language(request["language"], request.get("phrases"))
    if request.get("link"):
        try:
            return _draw(request, request["link"])
        except Exception:  # Whatever a link holds, the reader gets a working widget.
            return _draw(request, None) | {"bad_link": True}
    return _draw(request, None)


def _draw(request: Json, link: str | None) -> Json:
    widget = widget_class(request["name"])()
    store = widget._store = Store(widget._controls, _starting_state(widget, request.get("options") or {}))
    store.state |= _read_link(widget, link) if link else request.get("state") or {}
    events = request.get("events", [])
    number, pieces = _last_frames.get(request["id"], (None, {}))
    frame = Frame(request["id"], pieces if number is not None and number == request.get("shown") else {})
    token = drawing.set(widget)
    try:
        with np.errstate(all="ignore"):
            for event in events:
                apply(widget, event)
            state = json.loads(json.dumps(store.state))
            html = _view_html(widget, frame, {event["name"] for event in events})
    finally:
        drawing.reset(token)
    if "frame" in request:
        _last_frames[request["id"]] = request["frame"], frame.pieces
    linkable = bool(widget._controls) and all(control.linkable for control in widget._controls.values())
    reply: Json = {
        "html": html,
        "state": state,
        "spoken": " ".join(frame.spoken),
        "link": _link(state, store.start) if linkable else None,
    }
    if "frame" not in request:
        reply |= {"title": {"html": to_html(widget.title)}, "wide": widget.wide}
    return reply


def _starting_state(widget: Widget, options: dict[str, str]) -> dict[str, Any]:
    state = dict(widget._store.start)
    for option, text in options.items():
        name = one_of(option.replace("-", "_"), widget._controls, "a control of this widget")
        try:
            state[name] = widget._controls[name].parse(text.strip())
        except (TypeError, ValueError) as error:
            raise ValueError(f"the option :{option}: is wrong: {error}") from None
    return state


def _view_html(widget: Widget, frame: Frame, touched: set[str]) -> str:
    view = widget.view()
    try:
        if view is None:
            raise TypeError("view returned nothing; end it with `return [...]`")
        parts = with_controls(widget, parts_of(view), touched)
    except (TypeError, ValueError) as error:
        _raise_at_view(widget, error)
    return stack(parts, frame, "")


def _raise_at_view(widget: Widget, error: Exception) -> NoReturn:
    """What is wrong with a view's result shows once it has returned. Put its line back in the traceback."""
    view = type(widget).view.__code__
    exec(
        compile("\n" * (view.co_firstlineno - 1) + "raise error", view.co_filename, "exec"), {"error": error}
    )
    raise error


def _link(state: dict[str, Any], start: dict[str, Any]) -> str:
    changes = {name: value for name, value in state.items() if value != start[name]}
    text = json.dumps([LINK_VERSION, changes], separators=(",", ":"))
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _read_link(widget: Widget, link: str) -> dict[str, Any]:
    version, changes = json.loads(base64.urlsafe_b64decode(link[:MAX_LINK] + "=="))
    if version != LINK_VERSION or not all(widget._controls[name].linkable for name in changes):
        raise ValueError("this link is not for this widget")
    return {name: widget._controls[name].check(state) for name, state in changes.items()}
