"""Shows that long work is under way."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

PATIENCE = 1.0
"""Seconds that a step may take before it is worth a mention."""
REPEAT = 5.0
"""Seconds between two lines about one step, where there is no terminal."""

_spinning = threading.Lock()


@contextlib.contextmanager
def step(text: str) -> Iterator[Callable[[str], None]]:
    """Name the work if it lasts: with a spinner and a clock on a terminal, with a line elsewhere.

    Yields a function that renames the work as it goes on.
    """
    done, names = threading.Event(), [text]
    watcher = threading.Thread(target=_show, args=(names, done), daemon=True)
    watcher.start()
    try:
        yield names.append
    finally:
        done.set()
        watcher.join()


def _show(names: list[str], done: threading.Event) -> None:
    if done.wait(PATIENCE):
        return
    if not sys.stdout.isatty():
        said = ""
        while not said or not done.wait(REPEAT):
            if said != names[-1]:
                print(f"{(said := names[-1])}...", flush=True)
        return
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    while not _spinning.acquire(timeout=0.1):
        if done.is_set():
            return
    try:
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, transient=True) as display:
            task = display.add_task(names[-1])
            while not done.wait(0.1):
                display.update(task, description=names[-1])
    finally:
        _spinning.release()
