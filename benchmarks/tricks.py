"""What each change made for speed earns alone: lesson 1 with all of them, and without that one."""

import os
import statistics
from collections.abc import Callable
from pathlib import Path

from benchmarks import visits
from benchmarks.bench import ROOT, TIZA, Bench, show, timed
from tiza.pyodide import changes

_MOST_RUNS = 3
_Measure = Callable[[Path], dict[str, float]]


def _first_visit(site: Path) -> dict[str, float]:
    cost = visits.first(site, visits.LESSON)
    return {"s to live": cost.seconds, "MB before live": cost.megabytes}


def _return(site: Path) -> dict[str, float]:
    return {"s to live on a return": visits.returning(site)}


def _first_cell(site: Path) -> dict[str, float]:
    cost = visits.first_cell(site, 0)
    return {"s to run a cell": cost.seconds, "MB to run a cell": cost.megabytes}


_JUDGED_BY: dict[str, _Measure] = {"snapshot": _return, "gradual": _first_cell}
"""The others are judged by the first visit."""


def run(bench: Bench) -> None:
    names = [change.name for change in changes.TABLE if change.for_speed]
    cases = {(name, _JUDGED_BY.get(name, _first_visit)): bench.folder / f"without-{name}" for name in names}
    for (name, _), site in cases.items():
        timed(*TIZA, "build", ROOT, "-o", site, env={**os.environ, changes.WITHOUT: name})
    cases |= {("", measure): bench.site for _, measure in cases}
    samples: dict[tuple[str, _Measure], list[dict[str, float]]] = {case: [] for case in cases}
    for _ in range(min(bench.runs, _MOST_RUNS)):
        for (name, measure), site in cases.items():
            samples[name, measure].append(measure(site))
    for (name, measure), runs in samples.items():
        for unit in runs[0] if name else ():
            without = statistics.median(one[unit] for one in runs)
            with_all = statistics.median(one[unit] for one in samples["", measure])
            show(
                f"{name}: {unit}",
                f"{without:.3g} without, {with_all:.3g} with: earns {1 - with_all / without:.0%}",
            )
