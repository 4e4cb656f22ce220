"""Downloads through pip, so that the user's index and proxy settings apply."""

import hashlib
import subprocess
import sys
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide.versions import NUMPY, NUMPY_SHA256, PLATFORMS, PYTHON
from tiza.system import cache, spinner


class PipError(Exception):
    """Holds the last thing that pip said."""

    def __init__(self, said: str) -> None:
        super().__init__((said.strip().splitlines() or ["nothing"])[-1].removeprefix("ERROR: "))
        self.reached_index = "Retrying (" not in said and "Could not fetch URL" not in said


def pip(*arguments: str) -> None:
    options = "--only-binary=:all:", "--no-input", "--disable-pip-version-check", "--retries=1"
    result = subprocess.run(
        [sys.executable, "-m", "pip", *arguments, *options], capture_output=True, check=False
    )
    if result.returncode:
        raise PipError(result.stderr.decode(errors="replace"))


def browser_wheel(requirement: str, folder: Path) -> Path:
    """Download, into an empty folder, the newest wheel that meets the requirement and runs in Pyodide."""
    platforms = (f"--platform={platform}" for platform in PLATFORMS)
    pip(
        "download",
        "--no-deps",
        f"--python-version={PYTHON}",
        "--implementation=cp",
        *platforms,
        f"--dest={folder}",
        requirement,
    )
    return next(folder.glob("*.whl"))


def numpy_wheel() -> Path:
    def fill(folder: Path) -> None:
        try:
            with spinner.step(f"Downloading NumPy {NUMPY} for the browser (first run only)"):
                verify(browser_wheel(f"numpy=={NUMPY}", folder), NUMPY_SHA256)
        except PipError as error:
            raise TizaError(
                f"NumPy {NUMPY} for the browser is not in the cache and could not be downloaded; "
                f"the first build needs a network connection (pip said: {error})"
            ) from error

    return next(cache.folder("numpy", NUMPY_SHA256[:16], fill).glob("*.whl"))


def verify(path: Path, sha256: str) -> None:
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise TizaError(
            f"the download of {path.name} does not have the expected hash, and was discarded; "
            "try again, and if it persists check your mirror or proxy"
        )
