"""What the benchmarks share: a folder to work in, books to time, and how runs are repeated and shown."""

import contextlib
import functools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.corpus import write_corpus
from tiza.system.chromium import QUIET_FLAGS, find_chromium

ROOT = Path(__file__).parent.parent
TIZA = [sys.executable, "-m", "tiza"]
LIVE = "[data-widget][data-state=live]"


@dataclass(frozen=True)
class Bench:
    folder: Path
    runs: int
    pyodide_url: str | None = None

    @functools.cached_property
    def site(self) -> Path:
        """This repository's book."""
        timed(*TIZA, "build", ROOT, "-o", self.folder / "site")
        return self.folder / "site"

    def corpus(self, lessons: int, seed: int = 0) -> Path:
        """A book whose `content/` holds that many synthetic lessons."""
        book = self.folder / f"corpus-{lessons}-{seed}"
        if not book.exists():
            write_corpus(book / "content", lessons, seed)
        return book

    def compare(self, cases: Mapping[str, Callable[[], float]], unit: str = "s") -> dict[str, float]:
        """Run the cases in turn, again and again, and show and return each one's median."""
        samples: dict[str, list[float]] = {name: [] for name in cases}
        for _ in range(self.runs):
            for name, case in cases.items():
                samples[name].append(case())
        for name, values in samples.items():
            show(name, f"{statistics.median(values):.3g} {unit} ({min(values):.3g} to {max(values):.3g})")
        return {name: statistics.median(values) for name, values in samples.items()}


def show(name: str, figure: str) -> None:
    print(f"{name:<70} {figure}", flush=True)


def target(name: str, value: float, limit: float) -> None:
    show(f"  => {name}", f"{value:.3g}, target {limit:.3g}: {'met' if value <= limit else 'MISSED'}")


def timed(*command: object, **options: Any) -> float:
    started = time.perf_counter()
    result = subprocess.run([str(part) for part in command], capture_output=True, check=False, **options)
    if result.returncode:
        raise click.ClickException(f"{command} failed:\n{result.stderr.decode(errors='replace')}")
    return time.perf_counter() - started


@contextlib.contextmanager
def fresh_page(*flags: str) -> Iterator[Page]:
    """A page of a new browser, so that nothing is cached or already compiled."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET_FLAGS, *flags])
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(180_000)
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        # The browser's own start goes on for a moment after it answers.
        page.wait_for_timeout(1000)
        yield page
        browser.close()
