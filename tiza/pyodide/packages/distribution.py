"""The Pyodide project's own builds of compiled packages, as its lock file lists them."""

import http.client
import json
import shutil
import tempfile
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch, pyodide
from tiza.pyodide.packages.wheel import Wheel
from tiza.system import cache, spinner

_HELP = "connect to the network, or set 'pyodide_url' in book.toml to a mirror"


class Distribution:
    def __init__(self, url: str | None) -> None:
        self._url = (
            f"{url.rstrip('/')}/" if url else f"https://cdn.jsdelivr.net/pyodide/v{pyodide.VERSION}/full/"
        )
        packages = (self._own_lock() if url else pyodide.lock())["packages"]
        self._packages = {canonicalize_name(name): entry for name, entry in packages.items()}

    def has(self, name: str, versions: SpecifierSet, *, pure: bool) -> bool:
        """Whether it has a build that will do. Pure-Python ones count only if `pure`."""
        entry = self._packages.get(canonicalize_name(name))
        if entry is None or (entry["file_name"].endswith("-any.whl") and not pure):
            return False
        return not versions or versions.contains(entry["version"], prereleases=True)

    def wheel(self, name: str) -> Wheel:
        entry = self._packages[canonicalize_name(name)]
        url, file = urljoin(self._url, entry["file_name"]), Path(entry["file_name"]).name

        def fill(folder: Path) -> None:
            try:
                with spinner.step(f"Downloading {file}"):
                    _download(url, folder / file)
            except OSError as error:
                raise TizaError(
                    f"{name} is not in the cache and {url} did not load ({error}); {_HELP}"
                ) from error
            fetch.verify(folder / file, entry["sha256"])

        path = cache.folder("pyodide-builds", cache.digest(file, entry["sha256"]), fill) / file
        return Wheel(name, entry["version"], path, tuple(map(Requirement, entry["depends"])))

    def _own_lock(self) -> dict[str, Any]:
        """A mirror's lock file. One that has none serves the files of the official distribution."""
        url = f"{self._url}pyodide-lock.json"
        with tempfile.TemporaryDirectory() as folder:
            try:
                _download(url, Path(folder, "lock"))
                lock: dict[str, Any] = json.loads(Path(folder, "lock").read_bytes())
                abi, _ = lock["info"]["abi_version"], lock["packages"]
            except OSError as error:
                if isinstance(error, urllib.error.HTTPError) and error.code == 404:
                    return pyodide.lock()
                raise TizaError(f"{url} did not load ({error}); {_HELP}") from error
            except (ValueError, KeyError, TypeError) as error:
                raise TizaError(f"{url} is not a Pyodide lock file; check 'pyodide_url'") from error
        if abi != fetch.ABI:
            raise TizaError(f"{url} is for another Pyodide (ABI {abi}); use a mirror of {pyodide.VERSION}")
        return lock


def _download(url: str, target: Path) -> None:
    """Raises `OSError`, also for a transfer that is cut short."""
    try:
        with urllib.request.urlopen(url, timeout=60) as response, target.open("wb") as file:
            shutil.copyfileobj(response, file)
    except http.client.HTTPException as error:
        raise OSError(repr(error)) from error
