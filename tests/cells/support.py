"""Lessons made of cells, and what a built page shows of them."""

import json

from tests.support import read_page


def cell(code, *tags):
    options = f":tags: [{', '.join(tags)}]\n" if tags else ""
    return f"```{{code-cell}} python\n{options}{code}\n```\n\n"


def lesson(*cells):
    return "# Title\n\n" + "".join(each if each.startswith("```") else cell(each) for each in cells)


def notebook(*cells, **metadata):
    """Each cell is its code, then its stored outputs."""
    listed = [
        {"cell_type": "code", "metadata": {}, "source": code, "outputs": outputs} for code, *outputs in cells
    ]
    return json.dumps({"cells": listed, "metadata": metadata, "nbformat": 4}, indent=1)


def stream(text):
    return {"output_type": "stream", "name": "stdout", "text": text}


def shown(path):
    """For each cell of a built page: whether it is live, and the text of its output."""
    cells = read_page(path).select("main .cell")
    outputs = (each.select_one("[data-output]") for each in cells)
    return [
        (c.has_attr("data-cell"), o.text.strip() if o else None) for c, o in zip(cells, outputs, strict=True)
    ]
