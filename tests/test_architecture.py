"""The rules of docs/architecture.md that the source alone can show."""

import ast
import graphlib
import re
import sys

from tests.support import ROOT
from tiza.pyodide.own import shipped_files

LAYERS = [
    "tiza tex",
    "kit",
    "handlers",
    "diagnostics",
    "system",
    "strings",
    "model",
    "markdown",
    "registry",
    "activities",
    "pyodide",
    "load",
    "resolve",
    "execute",
    "render",
    "export",
    "build",
    "check serve new gradebook",
    "cli __main__",
]
"""The parts of `tiza`. Each may import those on its own line and above."""


def name_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


FILES = {name_of(file): file for file in (ROOT / "tiza").rglob("*.py") if "starter" not in file.parts}


def imports(file):
    """Every one: those inside a function or under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in inner)


GRAPH = {name: set(imports(file)) for name, file in FILES.items()}


def test_imports_have_no_cycle():
    graphlib.TopologicalSorter(GRAPH).prepare()


def test_a_part_imports_only_those_above_it():
    layers = {part: number for number, line in enumerate(LAYERS) for part in line.split()}
    layer = {name: layers[name.split(".")[:2][-1]] for name in FILES}
    upward = [(a, b) for a in FILES for b in GRAPH[a] & FILES.keys() if layer[b] > layer[a]]
    assert upward == []


def test_the_generator_imports_nothing_of_the_book():
    own = {path.stem for path in (ROOT / "py").iterdir()}
    assert [(a, b) for a in FILES for b in GRAPH[a] if b.partition(".")[0] in own] == []


def test_what_ships_imports_only_numpy_and_the_standard_library():
    shipped = {name_of(file) for file in shipped_files()}
    outside = {
        (name, other.partition(".")[0])
        for name in shipped
        for other in GRAPH[name] - shipped
        if other.partition(".")[0] not in {*sys.stdlib_module_names, "numpy"}
    }
    # Only matplotlib imports its backend.
    assert outside == {("tiza.handlers.pyplot", "matplotlib")}


def test_no_style_of_the_root_depends_on_what_is_inside_it():
    """Each element that a widget's frame adds would then restyle the whole page."""
    sheets = (ROOT / "theme/css").glob("*.css")
    assert [
        sheet.name for sheet in sheets if re.search(r"(\shtml|:root)\S*:has\([^)]", sheet.read_text("utf-8"))
    ] == []
