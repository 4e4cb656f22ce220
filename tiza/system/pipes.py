"""Talking with a child process that may hang or die."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time

outdated = threading.Event()
"""Set by the preview when a source has changed since the present build began."""

_PATIENCE = 1.0
"""Seconds that outdated code is given to finish, since a new process would cost about as much."""
_POLL = 0.05


class OutdatedError(Exception):
    """The process was ended, because what it was working on has been changed."""


def end_all(process: subprocess.Popen[bytes]) -> None:
    """Kill a process and all that it has started."""
    import psutil

    if process.returncode is not None:
        return
    family = []
    with contextlib.suppress(psutil.Error):
        family = psutil.Process(process.pid).children(recursive=True)
    # If it leads a group, that has the processes whose parents have ended.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()


def converse(
    process: subprocess.Popen[bytes], messages: list[object], limit: float | None, *, gives_way: bool = False
) -> bytes:
    """Send each message as a line of JSON, and return the next line of output: b"" if the process ended.

    After `limit` seconds, kills the process and raises `TimeoutError`.
    If it `gives_way`, does the same sooner once the build is `outdated`, and raises `OutdatedError`.
    """
    assert process.stdin and process.stdout
    answered, began = threading.Event(), time.monotonic()
    reasons: list[Exception] = []

    def watch(seconds: float) -> None:
        while not reasons and not answered.wait(_POLL):
            waited = time.monotonic() - began
            if gives_way and outdated.is_set() and waited > _PATIENCE:
                reasons.append(OutdatedError())
            elif waited > seconds:
                reasons.append(TimeoutError())
        if reasons:
            end_all(process)

    if limit:
        threading.Thread(target=watch, args=(limit,), daemon=True).start()
    try:
        with contextlib.suppress(OSError):
            process.stdin.write("".join(f"{json.dumps(message)}\n" for message in messages).encode())
            process.stdin.flush()
        line = process.stdout.readline()
    finally:
        answered.set()
    if reasons:
        raise reasons[0]
    return line
