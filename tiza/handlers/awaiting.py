"""Runs a cell that has `await` outside any function."""

import asyncio
import sys
import time
from collections.abc import Coroutine
from typing import Any


class _TimerLoop(asyncio.BaseEventLoop):
    """For the browser, where a cell cannot hand control back to JavaScript and there are no sockets."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("this awaits something that cannot happen while the cell runs")
        time.sleep(timeout)
        return []

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


_loop = _TimerLoop() if sys.platform == "emscripten" else asyncio.new_event_loop()
"""One for all cells, so that a task that one starts can be awaited by the next."""


def complete(coroutine: Coroutine[Any, Any, Any]) -> Any:
    # Pyodide's own loop counts as running at all times.
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return _loop.run_until_complete(coroutine)
    finally:
        asyncio._set_running_loop(outer)
