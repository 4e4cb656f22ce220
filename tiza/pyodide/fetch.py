"""Downloads through pip, so that the user's index and proxy settings apply."""

import hashlib
import subprocess
import sys
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.system import cache, spinner

PYTHON = "3.14"
ABI = "2026_0"
PLATFORMS = (f"pyemscripten_{ABI}_wasm32", f"pyodide_{ABI}_wasm32")
NUMPY = "2.6.0"
_NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


class PipError(Exception):
    """Holds the last thing that pip said."""


def pip(*arguments: str) -> None:
    options = "--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check", "--retries=1"
    result = subprocess.run(
        [sys.executable, "-m", "pip", *arguments, *options], capture_output=True, check=False
    )
    if result.returncode:
        said = result.stderr.decode(errors="replace").strip().splitlines() or ["nothing"]
        raise PipError(said[-1].removeprefix("ERROR: "))


def browser_wheel(requirement: str, folder: Path) -> Path:
    """Download, into an empty folder, the newest wheel that meets the requirement and runs in Pyodide."""
    platforms = (f"--platform={platform}" for platform in PLATFORMS)
    pip(
        "download",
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
                verify(browser_wheel(f"numpy=={NUMPY}", folder), _NUMPY_SHA256)
        except PipError as error:
            raise TizaError(
                f"NumPy {NUMPY} for the browser is not in the cache and could not be downloaded; "
                f"the first build needs a network connection (pip said: {error})"
            ) from error

    return next(cache.folder("numpy", _NUMPY_SHA256[:16], fill).glob("*.whl"))


def verify(path: Path, sha256: str) -> None:
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise TizaError(
            f"the download of {path.name} does not have the expected hash, and was discarded; "
            "try again, and if it persists check your mirror or proxy"
        )
