"""A site's own runtime, running under Node."""

import contextlib
import json
import subprocess
import threading
from collections.abc import Iterator
from typing import Any

from tiza.diagnostics import TizaError
from tiza.pyodide import Pack
from tiza.pyodide.archive import unpacked
from tiza.pyodide.library import REST
from tiza.system import node
from tiza.system.pipes import converse

START_LIMIT = 300.0
_ALWAYS_THE_SAME = "script", "wasm", "core", "numpy", *REST
"""The large parts, which every book shares."""


class Ended(Exception):
    """The interpreter is gone. The message says why, to follow "this code"."""


class Replay:
    def __init__(self, process: subprocess.Popen[bytes], pack: Pack) -> None:
        self._process, self._pack = process, pack

    def turn_to(self, page: str, *, complete: bool = True) -> None:
        """Start as the page would, or if already started, forget the modules that earlier pages ran."""
        data, files = self._pack.pages[page], self._pack.files
        start = data["complete" if complete else "lean"]
        parts = {
            name: [
                str(unpacked(files[address]) if name in _ALWAYS_THE_SAME else files[address])
                for address, _ in chunks
            ]
            for name, chunks in data["parts"].items()
        }
        try:
            self._exchange({"page": {**data, "parts": parts, "start": start}}, START_LIMIT)
        except Ended as error:
            raise TizaError(f"Pyodide did not start under Node: it {error}") from error

    def ask(self, request: dict[str, Any], limit: float) -> dict[str, Any]:
        """The reply, with the messages sent ahead of it under `emitted`."""
        reply, emitted = self._exchange({"request": request}, limit)
        return {**reply, "emitted": emitted}

    @contextlib.contextmanager
    def working_at_most(self, seconds: float) -> Iterator[None]:
        """A limit on the processor's time, which unlike the clock's is the same on a busy computer."""
        import psutil

        process, done, overdue = psutil.Process(self._process.pid), threading.Event(), threading.Event()

        def watch() -> None:
            with contextlib.suppress(psutil.Error):
                deadline = process.cpu_times().user + seconds
                while not done.wait(1):
                    if process.cpu_times().user > deadline:
                        overdue.set()
                        process.kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()
            if overdue.is_set():
                raise Ended(f"takes more than the {seconds:g} seconds that a reader's run may")

    def _exchange(self, message: dict[str, Any], limit: float) -> Any:
        try:
            line = converse(self._process, [message], limit)
        except TimeoutError:
            raise Ended(f"did not finish in {limit:g} seconds") from None
        if not line:
            raise Ended("crashed the interpreter")
        return json.loads(line)


@contextlib.contextmanager
def replaying(pack: Pack, page: str, *, complete: bool) -> Iterator[Replay]:
    """A new interpreter: complete, as for cells, or lean, as for widgets."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(node.command("replay"), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    try:
        replay = Replay(process, pack)
        replay.turn_to(page, complete=complete)
        yield replay
    finally:
        process.kill()
        with contextlib.suppress(OSError):
            process.communicate()
