"""What those systems do to a build, imitated: files that cannot be moved, and npm failing in silence."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import write_files
from tiza.diagnostics import TizaError
from tiza.system import moves, node
from tiza.system.write import check_output, write_site

OLD = {"index.html": b"old", "a.pdf": b"same", "gone/page.html": b"old", "z.html": b"old"}
NEW = {"index.html": b"new", "a.pdf": b"same", "added/page.html": b"new", "z.html": b"new"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(moves.time, "sleep", lambda _: None)
    write_site(OLD, tmp_path / "site")
    return (tmp_path / "site").resolve()


def hold(monkeypatch, held, attempts=10**6):
    """As on Windows, neither an open file nor any folder above it can be moved."""
    replace, refusals = Path.replace, iter(range(attempts))

    def refusing(source, target):
        if held.is_relative_to(source) and next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.parametrize(("name", "attempts"), [("z.html", 3), (".", 10**6), ("a.pdf", 10**6)])
def test_a_site_is_replaced_despite_a_scanner_a_terminal_or_a_viewer(site, monkeypatch, name, attempts):
    hold(monkeypatch, site / name, attempts)
    write_site(NEW, site)
    assert contents(site) == NEW
    assert not (site / "gone").exists()
    assert [path.name for path in site.parent.iterdir()] == ["site"]
    check_output(site, site.parent / "book", site.parent / "book/content")


def test_an_open_file_that_must_change_is_named_and_nothing_changes(site, monkeypatch):
    hold(monkeypatch, site / "z.html")
    with pytest.raises(TizaError, match=r"close any program that has .*z\.html open"):
        write_site(NEW, site)
    assert contents(site) == OLD
    check_output(site, site.parent / "book", site.parent / "book/content")


@pytest.mark.parametrize(
    ("status", "message"),
    [(0, "node_modules/needed is missing"), (3, "nothing, and ended with the status 3")],
)
def test_a_silent_failure_of_npm_is_reported(tmp_path, monkeypatch, status, message):
    locked = {
        "node_modules/other": {"optional": True, "os": ["aix"]},
        "node_modules/needed": {"optional": True},
    }
    write_files(tmp_path, {"package-lock.json": json.dumps({"packages": {"": {}, **locked}})})
    run = subprocess.run

    def silent(command, **options):
        return (
            subprocess.CompletedProcess(command, status, b"", b"")
            if "ci" in command
            else run(command, **options)
        )

    monkeypatch.setattr(subprocess, "run", silent)
    with pytest.raises(TizaError, match=message):
        node.npm_ci(tmp_path)
