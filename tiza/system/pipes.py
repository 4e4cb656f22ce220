"""Talking with a child process that may hang or die."""

import contextlib
import json
import subprocess
import threading


def converse(process: subprocess.Popen[bytes], messages: list[object], limit: float | None) -> bytes:
    """Send each message as a line of JSON, and return the next line of output: b"" if the process ended.

    After `limit` seconds, kills the process and raises `TimeoutError`.
    """
    assert process.stdin and process.stdout
    overdue = threading.Event()

    def give_up() -> None:
        overdue.set()
        process.kill()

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
