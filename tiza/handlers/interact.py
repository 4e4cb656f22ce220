"""Draws a frame of a widget that a cell has made with `ipywidgets.interact`. The cell must have run."""

from collections.abc import Callable

from tiza.handlers import cell, widget
from tiza.handlers.dispatch import Json
from tiza.handlers.jupyter.widgets import shown


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    with cell.entered():
        return widget.draw(shown[request["id"]], request)
