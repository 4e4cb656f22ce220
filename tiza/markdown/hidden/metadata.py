"""What a lesson's own settings say about publishing it, read without parsing the lesson."""

import contextlib
import json
import tomllib
from dataclasses import replace
from typing import Any

from tiza.diagnostics import Place, Report, TizaError
from tiza.markdown.front_matter import front_matter_of
from tiza.model.visibility import Visibility
from tiza.system.yaml_data import as_list, as_table, as_texts, at, is_false, is_true, merged, parse_yaml


def lesson_metadata(text: str, path: str) -> dict[str, Any]:
    """The front matter, or a notebook's metadata. Its faults are left for the lesson's parser to report."""
    with contextlib.suppress(TizaError, ValueError, RecursionError):
        return _of_notebook(json.loads(text)) if path.lower().endswith(".ipynb") else _of_markdown(text)
    return {}


def is_draft(metadata: dict[str, Any]) -> bool:
    """In the words of Quarto and Hugo, of Obsidian, and of Jekyll."""
    return is_true(metadata.get("draft")) or any(is_false(metadata.get(k)) for k in ("publish", "published"))


def lesson_visibility(inherited: Visibility, text: str, path: str, report: Report) -> Visibility:
    own = lesson_metadata(text, path)
    choice = str(own.get("solutions", "")).strip().lower()
    shown = choice == "shown" or is_true(choice)
    hidden = choice == "hidden" or is_false(choice)
    if choice and not (shown or hidden):
        line = text.count("\n", 0, text.lower().find("solutions")) + 1
        report.error(Place(path, line), f"'solutions' takes hidden or shown, not '{choice}'")
    return replace(
        inherited,
        metadata=merged(inherited.metadata, own),
        live=is_true(own.get("live", inherited.live)),
        solutions_hidden=hidden or (inherited.solutions_hidden and not shown),
    )


def _of_markdown(text: str) -> dict[str, Any]:
    fence, source = front_matter_of(text)
    if not source:
        return {}
    table = tomllib.loads(source) if fence == "+++" else parse_yaml(source, Place(""))
    return {key.lower(): value for key, value in table.items()}


def _of_notebook(notebook: object) -> dict[str, Any]:
    metadata = as_table(at(notebook, "metadata"))
    found = metadata | as_table(metadata.get("tiza"))
    for cell in map(as_table, as_list(at(notebook, "cells"))):
        if cell.get("cell_type") != "code":
            source = "".join(line for line in as_list(cell.get("source")) if as_texts(line))
            return merged(found, _of_markdown(source.replace("\r\n", "\n")))
    return found
