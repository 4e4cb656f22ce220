"""nbgrader's instructor notebooks: solutions, hidden tests and mark schemes, and the outputs they gave."""

import re
from typing import Any

from tiza.diagnostics import Place, Report
from tiza.system.yaml_data import as_table, at

CODE_STUB = "# YOUR CODE HERE"
TEXT_STUB = "YOUR ANSWER HERE"

_MARK = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_ALONE = re.compile(rf"^[\W_]*{_MARK.pattern}", re.MULTILINE)


def has_regions(text: str) -> bool:
    """Whether a line starts with one of nbgrader's marks, and so does not merely mention it."""
    return "BEGIN " in text and bool(_ALONE.search(text))


def without_regions(text: str, stub: str, place: Place, report: Report) -> str:
    """`text` as nbgrader releases it, with `stub` in place of each solution."""
    kept: list[str] = []
    inside, opened = "", 0
    for offset, line in enumerate(text.split("\n")):
        mark = _MARK.search(line)
        if inside:
            if mark and mark.groups() == ("END", inside):
                inside = ""
        elif mark and mark[1] == "BEGIN":
            inside, opened = mark[2], offset
            if inside == "SOLUTION":
                indent = line[: len(line) - len(line.lstrip())]
                kept += (indent + part for part in stub.split("\n"))
        else:
            kept.append(line)
    if inside:
        message = f"this region is never ended; add a line '### END {inside}'"
        report.error(Place(place.path, place.line + opened), message)
    return "\n".join(kept)


def code_stub(language: str) -> str:
    return f"{CODE_STUB}\nraise NotImplementedError()" if language == "python" else CODE_STUB


def release(cells: list[dict[str, Any]], places: list[Place], language: str, report: Report) -> None:
    """Turn an instructor's notebook into the students' one, in place. Each cell's source is one string.

    Any stored output may come from a solution, so all go. A cell may now fail, for want of an answer.
    """
    changed = False
    for cell, place in zip(cells, places, strict=True):
        source, graded = cell["source"], as_table(at(cell, "metadata.nbgrader"))
        stub = code_stub(language) if cell.get("cell_type") == "code" else TEXT_STUB
        if graded or has_regions(source):
            cell["source"] = without_regions(source, stub, place, report)
        # Only a notebook that nbgrader has already released has checksums.
        if graded.get("solution") and "BEGIN SOLUTION" not in source and not _is_released(source, graded):
            cell["source"] = stub
        changed = changed or cell["source"] != source
    for cell in cells if changed else []:
        metadata = cell["metadata"] = as_table(cell.get("metadata"))
        if cell.get("cell_type") == "code":
            cell["outputs"] = []
            if "nbgrader" in metadata or CODE_STUB in cell["source"]:
                metadata["tags"] = [*(metadata.get("tags") or []), "skip-execution"]


def _is_released(source: str, graded: dict[str, Any]) -> bool:
    return "checksum" in graded and (CODE_STUB in source or TEXT_STUB in source)
