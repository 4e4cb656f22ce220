"""The output folder and the cache: nothing is lost, whatever goes wrong."""

import json
import os
import subprocess
import sys
import time

import pytest

from tests.support import read_tree
from tiza.system import cache


def test_folders_that_are_not_ours_are_refused(build):
    first = build({"content/a.md": "a", "content/b.md": "b", "papers/thesis.txt": "mine"})
    for target in (".", "..", "content", "papers", "papers/thesis.txt"):
        before = read_tree(first.book)
        result = build({}, "-o", target)
        assert (result.returncode, read_tree(first.book)) == (1, before), target
        assert result.stderr.startswith("tiza: error: the output")
    assert "holds 'CNAME', which Tiza did not write" in build({"site/CNAME": "mine"}).stderr
    (first.site / "CNAME").unlink()
    (first.book / "content/b.md").unlink()
    assert build({"site/.DS_Store": ""}).returncode == 0
    assert [(first.site / name).exists() for name in ("a.html", "b.html", ".nojekyll")] == [True, False, True]


def test_an_error_leaves_the_last_good_site(build):
    good = read_tree(build({"a.md": "good"}).site)
    result = build({"a.md": "```{include} a.md\n```\n"})
    assert result.returncode == 1
    assert read_tree(result.site) == good
    # A build that was killed between its two renames left the site aside.
    result.site.rename(result.book / ".site.tiza-old")
    assert read_tree(build({}).site) == good


@pytest.mark.skipif(os.name == "nt", reason="limits a process's file size, which Windows cannot")
def test_a_disk_that_fills_leaves_the_last_good_site(build):
    first = build({"a.md": "good"})
    good = read_tree(first.site)
    (first.book / "a.md").write_text("newer")
    limited = "import resource as r, tiza.cli; r.setrlimit(r.RLIMIT_FSIZE, (20_000, 20_000)); tiza.cli.main()"
    result = subprocess.run(
        [sys.executable, "-c", limited, "build"], cwd=first.book, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "the previous site is untouched" in result.stderr
    assert read_tree(first.site) == good
    assert sorted(path.name for path in first.book.iterdir()) == ["a.md", "site"]


def test_a_killed_build_leaves_the_last_good_site(build):
    first = build({"a.md": "good"})
    good = read_tree(first.site)
    for number in range(400):
        (first.book / f"{number}.md").write_text("text")
    with subprocess.Popen([sys.executable, "-m", "tiza", "build"], cwd=first.book) as process:
        while not (first.book / ".site.tiza-new").exists():
            assert process.poll() is None
            time.sleep(0.002)
        process.kill()
    assert read_tree(first.site) == good
    assert build({}).returncode == 0
    assert not list(first.book.glob(".site*"))


def test_a_damaged_cache_is_mended_and_gives_the_same_bytes(build):
    files = {"a.md": "$x$", "theme/css/book.css": f"/* {os.getpid()}: a bundle that no other test shares */"}
    before = set((cache.home() / "bundle").glob("*.seal"))
    clean = read_tree(build(files).site)
    fresh = set((cache.home() / "bundle").glob("*.seal")) - before
    assert fresh
    for seal in fresh:
        entries = json.loads((seal.with_suffix("") / "bundle.json").read_bytes())["entries"]
        (seal.with_suffix("") / entries["main"]).write_text("damaged")
    assert read_tree(build({}).site) == clean


def test_no_network_and_no_cache_says_what_is_missing(build, tmp_path):
    offline = {
        "TIZA_CACHE": str(tmp_path / "cache"),
        "npm_config_cache": str(tmp_path / "npm"),
        "npm_config_offline": "1",
    }
    result = build({"a.md": "$x$"}, env=offline)
    assert result.returncode == 1
    assert "npm packages are not in the cache and could not be downloaded" in result.stderr
    assert [
        path for path in (tmp_path / "cache").rglob("*") if path.is_file() and "locks" not in path.parts
    ] == []
