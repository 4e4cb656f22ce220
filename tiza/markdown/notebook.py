"""A Jupyter notebook as a lesson: its text, its code, and the outputs that it has stored."""

import json
import re
from typing import Any

from tiza.diagnostics import Place, TizaError
from tiza.markdown.cells import cell
from tiza.markdown.front_matter import apply_settings, read_front_matter
from tiza.markdown.hidden.notebook_cells import published_cells
from tiza.markdown.page import PageState
from tiza.markdown.source import Source
from tiza.markdown.stored_outputs import StoredOutputs, text_of
from tiza.model.draft import Fragment
from tiza.system.yaml_data import as_list, as_table, at

_SOURCE_KEY = re.compile(r'^( *)"(cell_type|source)": ?(\[$)?', re.M)


def write_notebook(page: PageState, text: str) -> Fragment:
    notebook = _load(text, page.path)
    metadata = as_table(notebook.get("metadata"))
    language = text_of(at(metadata, "kernelspec.language") or at(metadata, "language_info.name")) or "python"
    settings = {"title": metadata.get("title") or "", **as_table(metadata.get("tiza"))}
    apply_settings(page, settings, Place(page.path))
    cells = [as_table(item) for item in notebook["cells"]]
    lines = _source_lines(text, len(cells))
    sources = [
        Source(text_of(item.get("source")), Place(page.path, line), page)
        for item, line in zip(cells, lines, strict=True)
    ]
    for item, source in zip(cells, sources, strict=True):
        if item.get("cell_type") == "markdown":
            page.mentions.scan(source.text)
    parts: list[Fragment] = []
    is_first = True
    for item, source in published_cells(cells, sources, language):
        if item.get("cell_type") == "code":
            parts.append(_code(item, source, language, metadata))
            is_first &= "remove-cell" in _tags(item)
            continue
        if "remove-cell" in _tags(item):
            continue
        if is_first:
            source, is_first = read_front_matter(page, source.text, source.place), False
        page.attachments = as_table(item.get("attachments"))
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


def _code(item: dict[str, Any], source: Source, language: str, metadata: dict[str, Any]) -> Fragment:
    own, outputs = as_table(item.get("metadata")), item.get("outputs")
    tags = _tags(item)
    # An error that the author saved is part of the lesson.
    if any(as_table(output).get("output_type") == "error" for output in as_list(outputs)):
        tags.add("raises-exception")

    def stored(all_tags: frozenset[str]) -> Fragment:
        return StoredOutputs(source.page, source.place, metadata, all_tags).html(outputs)

    given: dict[str, object] = {key: own[key] for key in ("mystnb", "render") if key in own}
    return cell(source, language, tags=tags, given=given, outputs=stored)


def _tags(item: dict[str, Any]) -> set[str]:
    return {text_of(tag).replace("_", "-") for tag in as_list(at(item, "metadata.tags"))}
