"""A reader's visits, each in a new browser."""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Page

from benchmarks.bench import fresh_page
from benchmarks.server import hosting

LESSON = "minimos-cuadrados.html"
_SINCE_NAVIGATION = "probe.live.then((at) => (at - performance.timeOrigin) / 1000)"
_RUN_FIRST_CELL = """async () => {
  const began = performance.timeOrigin + performance.now();
  document.querySelector("[data-cell] [data-action=run]").click();
  return (await probe.when("[data-cell][data-state=done]") - began) / 1000;
}"""
_SLICE = 0.005
"""Seconds for which a slowed browser runs at a time."""


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    megabytes: float


def _open(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return float(page.evaluate(_SINCE_NAVIGATION))


def to_live(address: str) -> float:
    with fresh_page() as page:
        return _open(page, address)


def first(
    folder: Path, name: str, *, megabits: float | None = None, compresses: bool = True, slower: int = 1
) -> Cost:
    """Until the first widget is live, with an empty cache."""
    with hosting(folder, megabits, compresses=compresses) as host, fresh_page() as page, _slowed(slower):
        seconds = _open(page, host.address + name)
        return Cost(seconds, host.megabytes(until=page.evaluate("probe.live")))


def returning(site: Path) -> float:
    """Lesson 1 in a new tab, after the first one has been read for a moment and closed."""
    with hosting(site) as host, fresh_page() as page:
        _open(page, host.address + LESSON)
        page.wait_for_timeout(3000)
        with page.expect_popup() as opened:
            page.evaluate("open('about:blank', '', 'noopener')")
        page.goto("about:blank")
        opened.value.add_init_script(path=Path(__file__).with_name("probe.js"))
        opened.value.wait_for_timeout(500)
        return _open(opened.value, host.address + LESSON)


def first_cell(site: Path, reading: int) -> Cost:
    """With lesson 1's widgets live, scroll to its first cell, read for some milliseconds, and run it."""
    with hosting(site) as host, fresh_page() as page:
        _open(page, host.address + LESSON)
        page.wait_for_timeout(2000)
        since = time.time() * 1e3
        page.evaluate("document.querySelector('[data-cell]').scrollIntoView({block: 'center'})")
        page.wait_for_timeout(reading)
        return Cost(run_first_cell(page), host.megabytes(since))


def run_first_cell(page: Page) -> float:
    seconds = float(page.evaluate(_RUN_FIRST_CELL))
    if page.locator("[data-cell][data-state=done] :is(.traceback, .outcome)").count():
        raise RuntimeError(f"the cell failed: {page.locator('[data-output]').first.inner_text()}")
    return seconds


@contextlib.contextmanager
def _slowed(times: int) -> Iterator[None]:
    """Stops and resumes the browser that this process started. DevTools' own throttling spares workers."""
    done = threading.Event()

    def interrupt() -> None:
        while times > 1 and not done.wait(_SLICE):
            for action, pause in ((psutil.Process.suspend, _SLICE * (times - 1)), (psutil.Process.resume, 0)):
                for process in browser:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        action(process)
                time.sleep(pause)

    browser = [
        child for child in psutil.Process().children(recursive=True) if "chrom" in child.name().lower()
    ]
    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
