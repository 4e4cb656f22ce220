"""Typesets the build's formulas, in Node processes that work while Python goes on parsing.

KaTeX does nearly all. What it refuses goes to MathJax, which is downloaded only then.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Literal

from tiza.diagnostics import TizaError
from tiza.system import node, toolsets

TexJob = tuple[Literal["inline", "display", "html"], str, tuple[str, ...]]
"""What to typeset, as theme/tools/jobs.js takes it: a mode, the source, and earlier definitions."""

_BATCH = 200
_MAX_PROCESSES = 4
_BEYOND_HELP = (
    b"Expected '}', got 'EOF'",
    b"Expected 'EOF', got '}'",
    b"Unexpected end",
    b"Too many",
    b"it is",
)
"""KaTeX's messages for unbalanced braces and endless macros, which MathJax would refuse too."""
_UNKNOWN = (b"Undefined control sequence", b"No such environment")


class _Process:
    def __init__(self, command: list[str], macros: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self.child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, pipesize=1 << 20
        )
        self._greeting = json.dumps(macros) + "\n"

    def ask(self, batch: list[TexJob]) -> list[bytes]:
        """Each job's HTML and its error, in turn."""
        assert self.child.stdin and self.child.stdout
        request, self._greeting = f"{self._greeting}{json.dumps(batch)}\n", ""
        self.child.stdin.write(request.encode())
        self.child.stdin.flush()
        size = self.child.stdout.readline()
        if not size:
            self.child.wait()
            raise TizaError("Node stopped while typesetting; the machine may be out of memory")
        return self.child.stdout.read(int(size)).split(b"\0")


class Typesetter:
    """Each job is done once. Results stay as UTF-8, which halves the memory that a large book takes."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self.macros = macros
        self._command = node.command("typeset")
        # One core is Python's, and each further process must compile KaTeX anew.
        self._pool = ThreadPoolExecutor(min(_MAX_PROCESSES, max(1, (os.cpu_count() or 1) - 1)))
        # While Python parses, Node would otherwise stand idle for each 5 ms that our threads wait their turn.
        sys.setswitchinterval(0.0005)
        self._processes: dict[tuple[int, str], _Process] = {}
        """By thread and tool."""
        self._no_mathjax = ""
        """Why it could not be had. It is not tried twice."""
        self._sound: set[TexJob] = set()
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

    def faulty(self, jobs: set[TexJob]) -> set[TexJob]:
        """Those that have a problem."""
        new = jobs - self._sound
        self.expect(new)
        self._sound.update(job for job in new if not self.problem(job))
        return new - self._sound

    def close(self) -> None:
        """Results that are already known stay available."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes.values()):
            process.child.kill()
        self._pool.shutdown()
        for process in self._processes.values():
            process.child.kill()
            process.child.communicate()

    def _result(self, job: TexJob, offset: int) -> str:
        if job not in self._sent:
            self._waiting[job] = None
            self.flush()
        future, index = self._sent[job]
        return future.result()[index + offset].decode()

    def _typeset(self, batch: list[TexJob]) -> list[bytes]:
        results = self._process("katex", lambda: self._command).ask(batch)
        for index, problem in enumerate(results[1::2]):
            if problem and batch[index][0] != "html" and not problem.startswith(_BEYOND_HELP):
                results[2 * index : 2 * index + 2] = self._with_mathjax(batch[index], problem)
        return results

    def _with_mathjax(self, job: TexJob, problem: bytes) -> list[bytes]:
        """`problem` is KaTeX's, whose wording is kept unless it only says that KaTeX lacks something."""
        if not self._no_mathjax:
            try:
                process = self._process("mathjax", _mathjax_command)
            except TizaError:
                self._no_mathjax = "MathJax, which takes more, could not be downloaded"
            else:
                html, other = process.ask([job])
                return [html, other if html or problem.startswith(_UNKNOWN) else problem]
        return [b"", b"%s; %s" % (problem, self._no_mathjax.encode())]

    def _process(self, tool: str, command: Callable[[], list[str]]) -> _Process:
        key = threading.get_ident(), tool
        if key not in self._processes or self._processes[key].child.returncode is not None:
            self._processes[key] = _Process(command(), self.macros)
        return self._processes[key]


def _mathjax_command() -> list[str]:
    return [*node.command("mathjax"), str(toolsets.folder("mathjax"))]
