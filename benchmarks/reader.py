"""What a reader waits for and downloads, beside stock Pyodide."""

import functools
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import peers, visits
from benchmarks.bench import LIVE, Bench, fresh_page, show, target
from benchmarks.server import hosting
from benchmarks.visits import LESSON

LABORATORY = "laboratorio.html"


def _next_lesson(site: Path) -> float:
    """By script, so that no hover has fetched the page beforehand."""
    with hosting(site) as host, fresh_page() as page:
        page.goto(host.address + LESSON)
        page.wait_for_selector(LIVE)
        page.wait_for_timeout(3000)
        follow = """async () => {
          const began = performance.timeOrigin + performance.now();
          document.querySelector("a[rel=next]").click();
          return (await probe.when("[data-widget=three-lines][data-state=live]") - began) / 1000;
        }"""
        return float(page.evaluate(follow))


def _load(site: Path) -> dict[str, float]:
    """What one visit to lesson 1 costs, apart from time."""
    with hosting(site) as host, fresh_page() as page:
        page.goto(host.address + LESSON, wait_until="commit")
        live = page.evaluate("probe.live")
        page.wait_for_timeout(3000)
        main = page.evaluate("document.querySelector('script[src][defer]').getAttribute('src')")
        text = [(at, size) for at, file, size in host.sent if file == main or not file.endswith(".js")]
        on_page = live - page.evaluate("performance.timeOrigin")
        return {
            "MB before live": host.megabytes(until=live),
            "kB of page, style, script and fonts before live": sum(n for at, n in text if at < live / 1e3)
            / 1e3,
            "kB of the same, with the fonts of the whole lesson": sum(n for _, n in text) / 1e3,
            "layout shift": page.evaluate("probe.shift"),
            "longest task while Python starts, ms": page.evaluate(f"probe.longest(probe.painted, {on_page})"),
            "longest task in the next 3 s, ms": page.evaluate(f"probe.longest({on_page}, Infinity)"),
        }


def _weights(bench: Bench, stock: Path) -> None:
    show("Transferred before live, stock", f"{visits.first(stock, 'index.html').megabytes:.2f} MB")
    show("The same, the laboratory", f"{visits.first(bench.site, LABORATORY).megabytes:.2f} MB")
    loads = [_load(bench.site) for _ in range(bench.runs)]
    for name, limit in zip(loads[0], (4.5, 250, 250, 0.02, 50, 50), strict=True):
        values = [load[name] for load in loads]
        target(f"{name} (worst {max(values):.3g})", statistics.median(values), limit)


def run(bench: Bench) -> None:
    stock, compiled = peers.stock_page(bench.folder / "stock"), peers.compiled_page(bench.folder / "compiled")
    pages = {"stock": (stock, "index.html"), "Tiza": (bench.site, LESSON)}
    if compiled:
        pages["stock, py-compiled"] = compiled, "index.html"
    conditions: dict[str, dict[str, Any]] = {
        "loopback": {},
        "20 Mbit/s": {"megabits": 20},
        "20 Mbit/s, not compressed": {"megabits": 20, "compresses": False},
    }
    cases: dict[str, Callable[[], float]] = {
        f"To live, {line}, {name}": functools.partial(_seconds, folder, path, **options)
        for line, options in conditions.items()
        for name, (folder, path) in pages.items()
        if name != "stock, py-compiled" or not options
    }
    cases["To live, file://, Tiza"] = functools.partial(visits.to_live, (bench.site / LESSON).as_uri())
    cases["Return in a new tab, Tiza"] = functools.partial(visits.returning, bench.site)
    cases["Next lesson to live, Tiza"] = functools.partial(_next_lesson, bench.site)
    times = bench.compare(cases)
    baseline = times["To live, loopback, stock"]
    for line in conditions:
        share = times[f"To live, {line}, Tiza"] / times[f"To live, {line}, stock"]
        target(f"{line}, share of stock", share, 1 / 3)
    target("file://, share of stock over loopback", times["To live, file://, Tiza"] / baseline, 1 / 3)
    target("return, share of stock's first visit", times["Return in a new tab, Tiza"] / baseline, 1 / 5)
    target("next lesson, share of stock", times["Next lesson to live, Tiza"] / baseline, 1 / 10)
    for name in ("stock", "Tiza"):
        slow = visits.first(*pages[name], megabits=5, slower=4)
        show(f"To live, a quarter of the processor, 5 Mbit/s, {name}", f"{slow.seconds:.3g} s (one run)")
    for reading, how in ((3000, "after 3 s in view"), (0, "at once")):
        runs = [visits.first_cell(bench.site, reading) for _ in range(bench.runs)]
        target(f"first cell, run {how}, s", statistics.median(run.seconds for run in runs), 0.3)
        target(f"first cell, run {how}, MB since live", statistics.median(run.megabytes for run in runs), 1.5)
    _weights(bench, stock)


def _seconds(folder: Path, name: str, **conditions: Any) -> float:
    return visits.first(folder, name, **conditions).seconds
