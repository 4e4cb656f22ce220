"""Reads a plot back from its HTML."""

import numpy as np
from bs4 import BeautifulSoup

from tiza.kit.layout import output_html


def page(plot):
    return BeautifulSoup(output_html(plot), "html.parser")


def shapes(plot, css):
    """Each subpath's corners, as fractions of the figure from its lower left."""
    soup = page(plot)
    size = np.array(soup.select_one(".plot-drawing")["viewbox"].split()[2:], dtype=float)
    data = "".join(path["d"] for path in soup.select(f".plot-drawing {css}")).replace("h1", "")
    runs = [np.array(run.rstrip("z").split(), dtype=float).reshape(-1, 2) for run in data.split("M")[1:]]
    return [run / size * (1, -1) + (0, 1) for run in runs]
