"""Draws a frame of a widget.

The request names the widget (`name`, `id`, `options`, and its `source` if it is written in the lesson). It
may carry the page's `state` or a `link`, the `events` since then, a number for this `frame`, and the number
of the frame that is `shown`. With `read`, it asks instead for the values at a place on a plot. With `prove`,
the widget must be a task, and the reply has its key. With `debug`, what the widget prints is emitted.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tiza.handlers.dispatch import Json
from tiza.handlers.links import link_of, read_link
from tiza.handlers.located import raise_at
from tiza.handlers.task import as_task, described, judged, solved
from tiza.kit.control import Store, copied
from tiza.kit.layout import parts_of, stack, with_controls
from tiza.kit.loading import widget_class
from tiza.kit.part import Frame, one_of
from tiza.kit.readings import PlotReader
from tiza.kit.text import set_language, to_html
from tiza.kit.widget import Widget, apply, drawing


class _LastFrame:
    """What is remembered of a widget's last frame. Losing it only means drawing a whole one."""

    def __init__(self, number: int | None, frame: Frame) -> None:
        self.number, self.pieces, self.plots = number, frame.pieces, frame.plots
        self.readers: dict[str, PlotReader] = {}


_last_frames: dict[str, _LastFrame] = {}


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    set_language(request["language"], request.get("phrases"))
    with _printing(emit) if request.get("debug") else contextlib.nullcontext():
        return draw(widget_class(request["name"], request.get("source")), request)


def draw(kind: type[Widget], request: Json) -> Json:
    """Answer a request with a widget of this class."""
    if "read" in request:
        return {"reading": _read(kind, request)}
    if request.get("link"):
        try:
            return _draw(kind, request, request["link"])
        except Exception:  # Whatever a link holds, the reader gets a working widget.
            return _draw(kind, request, None) | {"bad_link": True}
    return _draw(kind, request, None)


def _draw(kind: type[Widget], request: Json, link: str | None) -> Json:
    widget = _made(kind, request, link)
    events = request.get("events", [])
    last = _shown_frame(request)
    frame = Frame(request["id"], last.pieces if last else {})
    reply: Json = {"verdicts": []}
    with _drawing(widget):
        for event in events:
            if event["type"] == "check":
                checked = link_of(widget, widget._store.state)
                reply["verdicts"].append({"link": checked, **judged(as_task(widget))})
            else:
                apply(widget, event)
        state = copied(widget._store.state)
        html = _view_html(widget, frame, {event.get("name") for event in events})
    reply |= {"html": html, "state": state, "spoken": " ".join(frame.spoken), "link": link_of(widget, state)}
    if "frame" in request:
        _last_frames[request["id"]] = _LastFrame(request["frame"], frame)
    else:
        reply |= {"title": {"html": to_html(widget.title)}, "wide": widget.wide}
    if request.get("prove"):
        reply["key"] = _key(widget)
    return reply


def _made(kind: type[Widget], request: Json, link: str | None) -> Widget:
    widget = kind()
    store = widget._store = Store(widget._controls, _starting_state(widget, request.get("options") or {}))
    store.state |= read_link(widget, link) if link else request.get("state") or {}
    return widget


def _shown_frame(request: Json) -> _LastFrame | None:
    last = _last_frames.get(request["id"])
    return last if last and last.number is not None and last.number == request.get("shown") else None


def _read(kind: type[Widget], request: Json) -> Json | None:
    if not (last := _shown_frame(request)):
        widget, frame = _made(kind, request, None), Frame(request["id"])
        with _drawing(widget):
            _view_html(widget, frame, set())
        last = _last_frames[request["id"]] = _LastFrame(request.get("shown"), frame)
    key = request["read"]["plot"]
    if key not in last.plots:
        return None
    with np.errstate(all="ignore"):
        if key not in last.readers:
            last.readers[key] = PlotReader(last.plots[key])
        return last.readers[key].read(request["read"])


def _key(widget: Widget) -> Json:
    """A still of a task once solved, its controls' values, and the words that go with them."""
    with np.errstate(all="ignore"):
        task, words = solved(as_task(widget))
    with _drawing(task):
        return {"html": _view_html(task, Frame(), set()), "words": {"html": words}, "said": described(task)}


@contextlib.contextmanager
def _drawing(widget: Widget) -> Iterator[None]:
    token = drawing.set(widget)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        drawing.reset(token)


@contextlib.contextmanager
def _printing(emit: Callable[[Json], None]) -> Iterator[None]:
    # Imported only for a preview, since it would slow a reader's first frame.
    from tiza.handlers.console import Flood, capture

    try:
        with capture(emit):
            yield
    except Flood as flood:
        raise RuntimeError("one frame prints too much; print less").with_traceback(
            flood.__traceback__
        ) from None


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
        return stack(with_controls(widget, parts_of(view), touched), frame, "")
    except (TypeError, ValueError) as error:
        raise_at(widget.view, error)
