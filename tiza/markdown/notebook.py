"""A Jupyter notebook as a lesson: its text, its code, and the outputs that it has stored."""

import json
import re
import unicodedata
from html import escape
from typing import Any

from tiza.diagnostics import Place, TizaError
from tiza.markdown.addresses import attachment
from tiza.markdown.boxes import fold
from tiza.markdown.directives.listings import cell
from tiza.markdown.front_matter import apply_settings, read_front_matter
from tiza.markdown.page import PageState, clean
from tiza.markdown.rules.raw_html import rewrite
from tiza.markdown.source import Source
from tiza.model.draft import Fragment

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_SOURCE_KEY = re.compile(r'^( *)"(cell_type|source)": ?(\[$)?', re.M)
_SCRIPT = re.compile(r"<script\b", re.I)


def write_notebook(page: PageState, text: str) -> Fragment:
    notebook = _load(text, page.path)
    metadata = _table(notebook.get("metadata"))
    language = _table(metadata.get("kernelspec")).get("language") or _table(
        metadata.get("language_info")
    ).get("name")
    settings = {"title": metadata.get("title") or "", **_table(metadata.get("tiza"))}
    apply_settings(page, settings, Place(page.path))
    cells = [_table(item) for item in notebook["cells"]]
    lines = _source_lines(text, len(cells))
    sources = [
        Source(_text(item.get("source")), Place(page.path, line), page)
        for item, line in zip(cells, lines, strict=True)
    ]
    for item, source in zip(cells, sources, strict=True):
        if item.get("cell_type") == "markdown":
            page.mentions.scan(source.text)
    parts = []
    for item, source in zip(cells, sources, strict=True):
        tags = _tags(item)
        if "remove-cell" in tags:
            continue
        if item.get("cell_type") == "code":
            parts.append(_code(item, source, _text(language) or "python", tags))
            continue
        if not parts:
            source = read_front_matter(page, source.text, source.place)
        page.attachments = _table(item.get("attachments"))
        if item.get("cell_type") == "markdown":
            parts.append(source.blocks())
        elif source.text.strip():
            parts.append(page.code(source.text, ""))
    return "".join(parts)


def _load(text: str, path: str) -> dict[str, Any]:
    fix = "open it in Jupyter and save it again"
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        raise TizaError(
            f"this notebook is damaged ({error.msg}); {fix}", Place(path, error.lineno)
        ) from error
    except (RecursionError, ValueError) as error:
        raise TizaError(f"this notebook is damaged; {fix}", Place(path)) from error
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise TizaError(f"this is not a notebook of format 4; {fix}", Place(path))
    return notebook


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    """The format keeps text either whole or as a list of lines."""
    text = value if isinstance(value, str) else "".join(x for x in _list(value) if isinstance(x, str))
    return unicodedata.normalize("NFC", clean(text).encode(errors="replace").decode())


def _tags(item: dict[str, Any]) -> set[str]:
    return {_text(tag).replace("_", "-") for tag in _list(_table(item.get("metadata")).get("tags"))}


def _source_lines(text: str, count: int) -> list[int]:
    """The line at which each cell's text starts: Jupyter saves a line of text on a line of JSON."""
    keys = list(_SOURCE_KEY.finditer(text))
    indent = next((key[1] for key in keys if key[2] == "cell_type"), None)
    lines, line, done = [], 1, 0
    for key in keys:
        if key[1] == indent and key[2] == "source":
            line += text.count("\n", done, key.start())
            done = key.start()
            lines.append(line + bool(key[3]))
    return lines if len(lines) == count else [1] * count


def _code(item: dict[str, Any], source: Source, language: str, tags: set[str]) -> Fragment:
    page = source.page

    def outputs() -> Fragment:
        if "remove-output" in tags:
            return ""
        html = "".join(_output(page, _table(output), source.place) for output in _list(item.get("outputs")))
        html = html and f'<div class="output">{html}</div>\n'
        return fold(page.t("markdown.output"), html) if html and tags & {"hide-output", "hide-cell"} else html

    if "remove-input" in tags or not source.text.strip():
        return outputs()
    return cell(source, language, folded=bool(tags & {"hide-input", "hide-cell"}), outputs=outputs)


def _output(page: PageState, output: dict[str, Any], place: Place) -> Fragment:
    if output.get("output_type") == "stream":
        text = output.get("text")
        # A progress bar writes each state over the last.
        raw = text if isinstance(text, str) else "".join(map(str, _list(text)))
        lines = (line.rstrip("\r").rpartition("\r")[2] for line in raw.split("\n"))
        return _console(page, _text("\n".join(lines)), failed=output.get("name") == "stderr")
    if output.get("output_type") == "error":
        trace = "\n".join(map(_text, _list(output.get("traceback"))))
        return _console(
            page, trace or f"{_text(output.get('ename'))}: {_text(output.get('evalue'))}", failed=True
        )
    data = _table(output.get("data"))
    plain = _text(data.get("text/plain"))
    if address := attachment(page, data, place):
        alt = escape(_text(_table(output.get("metadata")).get("alt"))) or page.t("markdown.stored-figure")
        return f'<img src="{address}" alt="{alt}" loading="lazy">'
    for kind in ("text/markdown", "text/latex"):
        if text := _text(data.get(kind)):
            return page.blocks(text, place)
    if html := _text(data.get("text/html")):
        start = len(page.search.words)
        with page.enclosing.own_tags() as closers:
            shown = rewrite(page, html, place, stored=True)
        if "".join(page.search.words[start:]).strip() or "<img" in shown or "<svg" in shown:
            return shown + "".join(closers)
        # A script with no element to draw in only styles the notebook.
        if not (_SCRIPT.search(html) and " id=" in html):
            return ""
    elif plain:
        return _console(page, plain)
    if data:
        page.warn(place, "an output of this cell needs Jupyter to be shown; save it as an image")
    return plain and _console(page, plain)


def _console(page: PageState, text: str, *, failed: bool = False) -> Fragment:
    text = _TERMINAL_CODE.sub("", text).rstrip()
    page.search.words += (text, " ")
    kind = ' class="stderr"' if failed else ""
    return text and f'<pre tabindex="0"{kind}>{escape(text, quote=False)}</pre>'
