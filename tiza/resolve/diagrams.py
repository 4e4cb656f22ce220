"""Draws the book's diagrams as SVG pictures, so that readers load no library. Each is drawn only once."""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from tiza.diagnostics import Report, TizaError
from tiza.handlers.html_tags import text_of
from tiza.model.book import Book
from tiza.model.diagrams import Diagram, Drawing
from tiza.model.draft import Attachment
from tiza.system import cache, node, spinner, toolsets
from tiza.system.chromium import find_chromium, headless
from tiza.system.theme_files import THEME

_TIME_LIMIT = 300
"""Seconds, for all the new Mermaid diagrams of a book."""
_SVG = "{http://www.w3.org/2000/svg}"
_Reply = dict[str, str]
"""Has `svg` or `error`."""


def _graphviz(diagrams: list[Diagram]) -> list[_Reply]:
    request = [{"source": diagram.source, "layout": diagram.layout} for diagram in diagrams]
    return list(node.ask("graphviz", request, str(toolsets.folder("graphviz"))))


def _mermaid(diagrams: list[Diagram]) -> list[_Reply]:
    if not (chromium := find_chromium()):
        raise TizaError("Mermaid draws in Chrome, Edge or Chromium: install one, or set TIZA_CHROMIUM to it")
    library = toolsets.folder("mermaid") / "node_modules/mermaid/dist/mermaid.min.js"
    sources = json.dumps([diagram.source for diagram in diagrams]).replace("<", r"\u003c")
    page = f"""<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src file: data: 'unsafe-inline'">
<script src="{library.as_uri()}"></script><script>var sources = {sources}</script>
<script type="module">{(THEME / "tools/mermaid.js").read_text(encoding="utf-8")}</script>"""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder) / "diagrams.html"
        file.write_text(page, encoding="utf-8")
        options = f"--virtual-time-budget={_TIME_LIMIT * 1000}", "--dump-dom", file.as_uri()
        command = [*headless(chromium, Path(folder) / "profile"), *options]
        try:
            result = subprocess.run(command, capture_output=True, timeout=_TIME_LIMIT, check=False)
        except subprocess.TimeoutExpired:
            raise TizaError(f"Mermaid took over {_TIME_LIMIT} s") from None
    _, found, output = result.stdout.decode().rpartition("<output>")
    if not found:
        raise TizaError(f"{chromium} drew nothing: {result.stderr.decode(errors='replace')[-200:]}")
    return list(json.loads(text_of(output)))


_DRAWERS: dict[str, Callable[[list[Diagram]], list[_Reply]]] = {"graphviz": _graphviz, "mermaid": _mermaid}


def draw_diagrams(book: Book, report: Report) -> dict[Diagram, Drawing]:
    """One that cannot be drawn is reported, and left out."""
    diagrams = [slot for page in book.pages for slot in page.draft.slots if isinstance(slot, Diagram)]
    drawings = {}
    for language in dict.fromkeys(diagram.language for diagram in diagrams):
        own = [diagram for diagram in diagrams if diagram.language == language]
        for diagram, reply in zip(own, _replies(language, own), strict=True):
            if "svg" in reply:
                drawings[diagram] = _drawing(diagram, reply["svg"])
            else:
                report.warning(diagram.place, f"this diagram is shown as its source ({reply['error'][:300]})")
    return drawings


def _replies(language: str, diagrams: list[Diagram]) -> list[_Reply]:
    version = toolsets.version(language), (THEME / f"tools/{language}.js").read_bytes()
    keys = [cache.digest(*version, diagram.source, diagram.layout) for diagram in diagrams]
    new = {
        key: diagram for key, diagram in zip(keys, diagrams, strict=True) if not cache.has("diagrams", key)
    }
    drawn: dict[str, _Reply] = {}
    failure = ""
    if new:
        try:
            with spinner.step("Drawing the diagrams"):
                drawn = dict(zip(new, _DRAWERS[language](list(new.values())), strict=True))
        except TizaError as error:
            failure = error.message

    def reply(key: str) -> _Reply:
        if key in new and failure:
            return {"error": failure}
        folder = cache.folder(
            "diagrams", key, lambda to: (to / "reply.json").write_text(json.dumps(drawn[key]))
        )
        return dict(json.loads((folder / "reply.json").read_bytes()))

    return list(map(reply, keys))


def _drawing(diagram: Diagram, svg: str) -> Drawing:
    root = ElementTree.fromstring(svg)
    labels = (label for tag in ("text", "foreignObject") for label in root.iter(_SVG + tag))
    words = (" ".join(" ".join(label.itertext()).split()) for label in labels)
    picture = Attachment(place=diagram.place, data=svg.encode(), suffix=".svg")
    width, height = (_pixels(root.get(side, "")) for side in ("width", "height"))
    return Drawing(picture, width, height, ", ".join(dict.fromkeys(filter(None, words))))


def _pixels(length: str) -> int:
    number = re.match(r"[0-9.]+", length)
    return round(float(number[0]) * (4 / 3 if length.endswith("pt") else 1)) if number else 0
