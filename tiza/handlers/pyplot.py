"""A matplotlib backend whose `show` puts figures in a cell's output. Only matplotlib imports it."""

import base64
import html
import io
import sys

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from tiza.handlers import console

FigureCanvas = FigureCanvasAgg
DOTS_PER_PIXEL = 2


def figure_html(figure: Figure) -> str:
    """Closes the figure, so that the end of the cell does not show it again."""
    image = io.BytesIO()
    try:
        figure.savefig(image, format="png", dpi=100 * DOTS_PER_PIXEL, bbox_inches="tight")
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
    png = image.getvalue()
    width, height = (int.from_bytes(png[start : start + 4]) // DOTS_PER_PIXEL for start in (16, 20))
    words = (
        text for axes in figure.axes for text in (axes.get_title(), axes.get_ylabel(), axes.get_xlabel())
    )
    description = html.escape("; ".join(filter(None, words)) or "matplotlib")
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img alt="{description}" width="{width}" height="{height}" src="{source}">'


def show(*, block: bool | None = None) -> None:
    pyplot = sys.modules["matplotlib.pyplot"]
    for number in pyplot.get_fignums():
        figure = pyplot.figure(number)
        # A figure's first child is its background.
        if len(figure.get_children()) > 1:
            console.current().send({"kind": "figure", "html": figure_html(figure)})
        pyplot.close(figure)
