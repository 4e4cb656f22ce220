"""Builds of books that use one feature a little and a lot: with nothing of theirs cached, and again."""

import json
import secrets
from collections.abc import Callable
from pathlib import Path

from benchmarks.bench import TIZA, Bench, show, timed

_PER_LESSON = 20
_HTML = (
    "<table><tr><th></th><th>a</th><th>b</th></tr>"
    + "<tr><th>row</th><td style='color:red'>1.5</td><td><b>2</b></td></tr>" * 30
    + "</table>"
)

_FEATURES: dict[str, tuple[int, Callable[[int, str], str]]] = {
    "live cells": (
        1000,
        lambda n, _: f"```{{code-cell}} python\nimport numpy as np\nnp.arange({n}).sum()\n```",
    ),
    "sliders made by interact": (
        200,
        lambda n, _: (
            f"```{{code-cell}} python\nfrom ipywidgets import interact\ninteract(lambda k: {n}, k=9);\n```"
        ),
    ),
    "formula questions": (
        1000,
        lambda n, _: (
            f"::::{{quiz}}\n:::{{question}} q{n}\n:formula: {n + 2}*x*cos(x^2)\nDerive it.\n:::\n::::"
        ),
    ),
    "citations": (2000, lambda n, new: f"As shown [@{new}{n}, p. 3]."),
    "formulas that need MathJax": (1000, lambda n, _: rf"$\pdv{{f_{{{n}}}}}{{x}} + \cancelto{{0}}{{y}}$"),
    "Graphviz diagrams": (
        200,
        lambda n, new: f"```graphviz\ndigraph {{ {new} -> n{n} -> c; {new} -> c }}\n```",
    ),
    "Mermaid diagrams": (200, lambda n, new: f"```mermaid\nflowchart LR\n  {new} --> n{n} --> c\n```"),
    "hidden blocks": (5000, lambda n, _: f"Text {n}.\n\n<!-- a\n\nb -->\n\n:::{{teacher}}\nThe key.\n:::"),
    "stored outputs": (5000, lambda n, _: f"table({n})"),
}
"""How many make a large book, and the source of one from its number and a word that no build has seen."""


def _notebook(sources: list[str]) -> str:
    output = {"output_type": "display_data", "data": {"text/html": _HTML}, "metadata": {}}
    cells = [{"cell_type": "code", "source": text, "metadata": {}, "outputs": [output]} for text in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def _write(content: Path, feature: str, count: int) -> None:
    content.mkdir(parents=True)
    new = f"w{secrets.token_hex(3)}"
    sources = [_FEATURES[feature][1](number, new) for number in range(count)]
    for start in range(0, count, _PER_LESSON):
        some = sources[start : start + _PER_LESSON]
        if feature == "stored outputs":
            (content / f"{start:05}.ipynb").write_text(_notebook(some))
        else:
            (content / f"{start:05}.md").write_text("\n\n".join([f"# Lesson {start}", *some, ""]))
    if feature == "citations":
        entry = "@book{%s%d, author = {Name%d, A.}, title = {%s}, publisher = {Press}, year = %d}\n"
        (content / "works.bib").write_text(
            "".join(entry % (new, n, n // 3, new, 1990 + n % 2) for n in range(count))
        )


def run(bench: Bench) -> None:
    for place, (feature, (many, _)) in enumerate(_FEATURES.items()):
        # The first of these downloads and packs what the feature needs, and is not shown.
        for turn, count in enumerate((1, 5, many)):
            book = bench.folder / f"feature-{place}-{turn}"
            _write(book / "content", feature, count)
            first, again = (timed(*TIZA, "build", book, "--strict") for _ in range(2))
            if turn:
                show(f"{count} {feature} (one run)", f"{first:.3g} s, and {again:.3g} s again")
