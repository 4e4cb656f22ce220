"""A matplotlib backend whose `show` puts figures in a cell's output. Only matplotlib imports it."""

import base64
import html
import io
import sys

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

FigureCanvas = FigureCanvasAgg
DOTS_PER_PIXEL = 2


def draw(figure: Figure) -> None:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=100 * DOTS_PER_PIXEL, bbox_inches="tight")
    sys.modules["matplotlib.pyplot"].close(figure)
    png = image.getvalue()
    width, height = (int.from_bytes(png[start : start + 4]) // DOTS_PER_PIXEL for start in (16, 20))
    words = (
        text for axes in figure.axes for text in (axes.get_title(), axes.get_ylabel(), axes.get_xlabel())
    )
    description = html.escape("; ".join(filter(None, words)) or "matplotlib")
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    # Looked up now: matplotlib keeps this module, while the build loads `tiza.handlers` anew for each page.
    console = sys.modules["tiza.handlers.console"]
    console.current().figure(f'<img alt="{description}" width="{width}" height="{height}" src="{source}">')


def show(*, block: bool | None = None) -> None:
    pyplot = sys.modules["matplotlib.pyplot"]
    for number in pyplot.get_fignums():
        draw(pyplot.figure(number))
