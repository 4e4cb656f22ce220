"""What an author waits for, beside Zensical."""

import contextlib
import functools
import itertools
import re
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks import peers
from benchmarks.bench import ROOT, TIZA, Bench, show, target, timed
from benchmarks.visits import LESSON

_ZENSICAL_CONFIG = '[project]\nsite_name = "Corpus"\ndocs_dir = "content"\n'
_ONLY_WHAT_IS_USED = """
[project.markdown_extensions.tables]
[project.markdown_extensions.pymdownx.highlight]
[project.markdown_extensions.pymdownx.superfences]
[project.markdown_extensions.pymdownx.arithmatex]
generic = true
"""
_edits = itertools.count()


def _cold(book: Path, *command: object) -> float:
    for made in ("site", ".cache"):
        shutil.rmtree(book / made, ignore_errors=True)
    return timed(*command, "build", cwd=book)


def _edit_prose(lesson: Path) -> str:
    """Adds a sentence and a formula that no build has seen."""
    word = f"edit{next(_edits)}x"
    with lesson.open("a", encoding="utf-8") as text:
        text.write(f"\nOtra frase, {word}, con $x_{{{word}}}$.\n")
    return word


def _edit_widget(module: Path) -> str:
    word, source = f"edit{next(_edits)}x", module.read_text(encoding="utf-8")
    module.write_text(re.sub(r'(title = T\(\s*es=")', rf"\1{word} ", source, count=1), encoding="utf-8")
    return word


@contextlib.contextmanager
def _serving(book: Path) -> Iterator[str]:
    with subprocess.Popen(
        [*TIZA, "serve", "--port", "0"], cwd=book, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout
        try:
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            urllib.request.urlopen(address).read()
            yield address
        finally:
            server.terminate()


def _save_to_served(edit: Callable[[Path], str], file: Path, address: str, page: str) -> float:
    """Until the edited page, with the edit in it, has been received."""
    time.sleep(2)  # The other edition's page is brought up to date after the last edit.
    seen = re.findall(r'"attempt": "(\d+)"', urllib.request.urlopen(f"{address}.tiza/state").read().decode())[
        0
    ]
    started, word = time.perf_counter(), edit(file)
    urllib.request.urlopen(f"{address}.tiza/state?seen={seen}").read()
    assert word.encode() in urllib.request.urlopen(address + page).read()
    return time.perf_counter() - started


def _peak_memory(book: Path) -> float:
    """In GB, of the build and its Node processes together."""
    peak = 0
    with subprocess.Popen([*TIZA, "build"], cwd=book, stdout=subprocess.DEVNULL) as build:
        process = psutil.Process(build.pid)
        while build.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                )
            time.sleep(0.1)
    return peak / 1e9


def _size(book: Path) -> int:
    return sum(path.stat().st_size for path in (book / "site").rglob("*") if path.is_file())


def run(bench: Bench) -> None:
    zensical, ours, large = peers.zensical(), bench.corpus(200, 7), bench.corpus(2000, 7)
    theirs = Path(shutil.copytree(ours, bench.folder / "zensical"))
    (theirs / "zensical.toml").write_text(_ZENSICAL_CONFIG)
    lean = Path(shutil.copytree(ours, bench.folder / "zensical-lean"))
    (lean / "zensical.toml").write_text(_ZENSICAL_CONFIG + _ONLY_WHAT_IS_USED)
    show("Zensical", subprocess.check_output([zensical, "--version"], text=True).strip())
    _cold(ours, *TIZA)
    cold = bench.compare(
        {
            "200 lessons, Zensical": lambda: _cold(theirs, zensical),
            "200 lessons, Zensical with only what they use": lambda: _cold(lean, zensical),
            "200 lessons, Tiza": lambda: _cold(ours, *TIZA),
            "2,000 lessons, Tiza": lambda: _cold(large, *TIZA),
        }
    )
    faster = min(seconds for name, seconds in cold.items() if "Zensical" in name)
    target("200 lessons, share of the faster Zensical", cold["200 lessons, Tiza"] / faster, 1 / 2)
    target(
        "2,000 lessons, times the time of 200", cold["2,000 lessons, Tiza"] / cold["200 lessons, Tiza"], 11
    )
    show("Output of 200 and of 2,000 lessons", f"{_size(ours) / 1e6:.0f} MB, {_size(large) / 1e6:.0f} MB")
    target("2,000 lessons, times the size of 200", _size(large) / _size(ours), 11)
    target("2,000 lessons, GB of memory", _peak_memory(large), 1)

    def rebuild() -> float:
        _edit_prose(theirs / "content/0100-leccion.md")
        return timed(zensical, "build", cwd=theirs)

    with _serving(ours) as address:
        edit = bench.compare(
            {
                "One edit, Zensical": rebuild,
                "One edit, Tiza": lambda: _save_to_served(
                    _edit_prose, ours / "content/0100-leccion.md", address, "0100-leccion.html"
                ),
            }
        )
    target("one edit, share of Zensical", edit["One edit, Tiza"] / edit["One edit, Zensical"], 1 / 5)
    _edits_to_this_book(bench)


def _edits_to_this_book(bench: Bench) -> None:
    book = bench.folder / "edited"
    for name in ("content", "py"):
        shutil.copytree(ROOT / name, book / name)
    edits = {
        "prose": (_edit_prose, book / "content/minimos-cuadrados.md", 0.15),
        "a widget": (_edit_widget, book / "py/widgets/least_squares.py", 0.5),
    }
    with _serving(book) as address:
        urllib.request.urlopen(address + LESSON).read()
        for name, (edit, file, limit) in edits.items():
            case = functools.partial(_save_to_served, edit, file, address, LESSON)
            (seconds,) = bench.compare({f"One edit to {name} of lesson 1": case}).values()
            target(f"one edit to {name}, s", seconds, limit)
