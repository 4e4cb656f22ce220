"""Talking with a child process that may hang or die."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading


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


def converse(process: subprocess.Popen[bytes], messages: list[object], limit: float | None) -> bytes:
    """Send each message as a line of JSON, and return the next line of output: b"" if the process ended.

    After `limit` seconds, kills the process and raises `TimeoutError`.
    """
    assert process.stdin and process.stdout
    overdue = threading.Event()

    def give_up() -> None:
        overdue.set()
        end_all(process)

    timer = threading.Timer(limit or 0, give_up)
    if limit:
        timer.start()
    try:
        with contextlib.suppress(OSError):
            process.stdin.write("".join(f"{json.dumps(message)}\n" for message in messages).encode())
            process.stdin.flush()
        line = process.stdout.readline()
    finally:
        timer.cancel()
    if overdue.is_set():
        raise TimeoutError
    return line
