"""Wheels for the browser from the package index. A requirement gives the same one while it is cached."""

import datetime
import time
from pathlib import Path

from tiza.pyodide import fetch
from tiza.pyodide.packages.wheel import Wheel, read_wheel
from tiza.pyodide.versions import PLATFORMS
from tiza.system import cache, spinner

_RETRY_AFTER = 120
"""Seconds for which an index that did not answer is left alone."""
_silent: list[tuple[float, fetch.PipError]] = []


def browser_wheel(requirement: str, *, insist: bool) -> Wheel:
    """Raises `PipError`. Unless told to `insist`, it does not ask again for what was absent earlier today."""
    key = cache.digest(requirement, *PLATFORMS)
    absent = cache.home() / "absent-wheels" / key
    today = datetime.date.today().isoformat()

    def fill(folder: Path) -> None:
        if not insist:
            day, _, said = (absent.read_text("utf-8") if absent.exists() else "").partition("\n")
            if day == today:
                raise fetch.PipError(said)
            if _silent and time.monotonic() < _silent[-1][0]:
                raise _silent[-1][1]
        try:
            with spinner.step(f"Downloading {requirement}"):
                fetch.browser_wheel(requirement, folder)
        except fetch.PipError as error:
            if error.reached_index:
                absent.parent.mkdir(exist_ok=True)
                absent.write_text(f"{today}\n{error}", "utf-8")
            else:
                _silent.append((time.monotonic() + _RETRY_AFTER, error))
            raise

    return read_wheel(next(cache.folder("wheels", key, fill).glob("*.whl")))
