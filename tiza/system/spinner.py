"""Shows that long work is under way."""

import contextlib
import sys
import threading
from collections.abc import Iterator

PATIENCE = 1.0
"""Seconds that a step may take before it is worth a mention."""

_spinning = threading.Lock()


@contextlib.contextmanager
def step(text: str) -> Iterator[None]:
    """Name the work if it lasts: with a spinner and a clock on a terminal, with one line elsewhere."""
    done = threading.Event()
    watcher = threading.Thread(target=_show, args=(text, done), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _show(text: str, done: threading.Event) -> None:
    if done.wait(PATIENCE):
        return
    if not sys.stdout.isatty():
        print(f"{text}...", flush=True)
        return
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    while not _spinning.acquire(timeout=0.1):
        if done.is_set():
            return
    try:
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, transient=True) as display:
            display.add_task(text)
            done.wait()
    finally:
        _spinning.release()
