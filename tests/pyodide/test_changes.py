"""The table of changes refuses any Pyodide or NumPy that is not as it expects."""

import dataclasses
import re

import pytest

from tests.support import ROOT
from tiza.diagnostics import TizaError
from tiza.pyodide import changes, interpreter, library, sqlite_code, versions

EDITED = [change for change in changes.TABLE if change.edits]


@pytest.fixture(scope="module")
def published():
    return library.published() | interpreter.modules()


@pytest.mark.parametrize("change", EDITED, ids=lambda change: change.name)
def test_each_edit_stops_the_build_if_its_place_is_gone(published, change):
    for edit in change.edits:
        alone = dataclasses.replace(change, edits=(edit,))
        paths = {path for _, path, _ in alone.places(published)}
        moved_on = {path: re.sub(edit.expects, b"", published[path]) for path in paths}
        with pytest.raises(TizaError, match=f"{change.name}.* expects .* found it 0"):
            alone.applied(moved_on)


def test_a_place_that_is_found_twice_stops_the_build(published):
    doubled = {path: 2 * content for path, content in published.items() if library.is_start_binary(path)}
    with pytest.raises(TizaError, match="found it 2"):
        changes.applied(doubled, "integers")


def test_the_binary_keeps_its_length_and_follows_code_that_has_moved(published):
    [(path, binary)] = [(path, data) for path, data in published.items() if "/_multiarray_umath.cp" in path]
    edited = changes.applied({path: binary}, "integers")[path]
    assert 0 < sum(a != b for a, b in zip(binary, edited, strict=True)) < 20
    assert changes.applied({path: b"\0" * 7 + binary}, "integers")[path] == b"\0" * 7 + edited


def test_an_interpreter_without_sqlite_where_it_was_stops_the_build():
    binary = interpreter.file("pyodide.asm.wasm").read_bytes()
    with pytest.raises(TizaError, match="'sqlite-code' expects SQLite's functions in one run"):
        sqlite_code.separated(binary.replace(b"sqlite3_", b"another_"))


def test_the_docs_name_each_change_and_these_versions():
    page = (ROOT / "docs/runtime.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE) == [change.name for change in changes.TABLE]
    assert f"Pyodide {versions.PYODIDE} (CPython {versions.PYTHON}) with NumPy {versions.NUMPY}" in page
