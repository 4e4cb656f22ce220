"""KaTeX for the build: Node processes that work in the background while Python goes on parsing."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Literal

from tiza.diagnostics import TizaError
from tiza.system import node

TexJob = tuple[Literal["inline", "display", "html"], str, tuple[str, ...]]
"""What to typeset, as theme/tools/typeset.js takes it: a mode, the source, and earlier definitions."""

_BATCH = 200
_MAX_PROCESSES = 4


class Typesetter:
    """Each job is done once. Results stay as UTF-8, which halves the memory that a large book takes."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self.macros = macros
        self._command = node.command("typeset")
        # One core is Python's, and each further process must compile KaTeX anew.
        self._pool = ThreadPoolExecutor(min(_MAX_PROCESSES, max(1, (os.cpu_count() or 1) - 1)))
        # While Python parses, Node would otherwise stand idle for each 5 ms that our threads wait their turn.
        sys.setswitchinterval(0.0005)
        self._local = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._waiting: dict[TexJob, None] = {}
        self._sent: dict[TexJob, tuple[Future[list[bytes]], int]] = {}

    def expect(self, jobs: Iterable[TexJob]) -> None:
        """Start on jobs whose results will be asked for."""
        self._waiting.update((job, None) for job in jobs if job not in self._sent)
        if len(self._waiting) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        jobs = iter(self._waiting)
        while batch := list(islice(jobs, 2 * _BATCH)):
            future = self._pool.submit(self._typeset, batch)
            self._sent.update((job, (future, 2 * index)) for index, job in enumerate(batch))
        self._waiting = {}

    def html(self, job: TexJob) -> str:
        return self._result(job, 0)

    def problem(self, job: TexJob) -> str:
        """What is wrong with the TeX, or ""."""
        return self._result(job, 1)

    def close(self) -> None:
        """Results that are already known stay available."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._pool.shutdown()
        for process in self._processes:
            process.kill()
            process.communicate()

    def _result(self, job: TexJob, offset: int) -> str:
        if job not in self._sent:
            self._waiting[job] = None
            self.flush()
        future, index = self._sent[job]
        return future.result()[index + offset].decode()

    def _typeset(self, batch: list[TexJob]) -> list[bytes]:
        request = json.dumps(batch) + "\n"
        if not hasattr(self._local, "process"):
            pipe = subprocess.PIPE
            self._local.process = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, pipesize=1 << 20
            )
            self._processes.append(self._local.process)
            request = f"{json.dumps(self.macros)}\n{request}"
        process = self._local.process
        process.stdin.write(request.encode())
        process.stdin.flush()
        size = process.stdout.readline()
        if not size:
            del self._local.process
            raise TizaError("KaTeX stopped while typesetting; the machine may be out of memory")
        reply: bytes = process.stdout.read(int(size))
        return reply.split(b"\0")
