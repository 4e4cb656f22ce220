"""The Pyodide project's own builds of packages, as its lock file lists them."""

import functools
import http.client
import json
import shutil
import socket
import ssl
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import truststore
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch, interpreter
from tiza.pyodide.packages.wheel import Wheel
from tiza.pyodide.versions import ABI, PYODIDE
from tiza.system import cache, spinner

OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_HELP = "connect to the network, or set 'pyodide_url' in book.toml to a mirror"
_RETRY_AFTER = 120
"""Seconds for which a host that did not answer is left alone: every page would wait for it again."""
_silent: dict[str, tuple[float, OSError]] = {}


class Distribution:
    def __init__(self, url: str | None) -> None:
        self._url = f"{url.rstrip('/')}/" if url else OFFICIAL

    @functools.cached_property
    def _packages(self) -> dict[str, Any]:
        lock = interpreter.lock() if self._url == OFFICIAL else self._own_lock()
        return {canonicalize_name(name): entry for name, entry in lock["packages"].items()}

    def providing(self, module: str) -> str | None:
        """The name of the package that has this top-level module."""
        names = [name for name, entry in self._packages.items() if module in entry.get("imports", ())]
        # A package's tests are listed apart, with the same modules and a longer name.
        return min(names, key=len, default=None)

    def version(self, name: str) -> str:
        return str(self._packages[canonicalize_name(name)]["version"])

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

        def fill(folder: Path) -> None:
            try:
                _download(url, folder / "lock.json")
                lock = json.loads((folder / "lock.json").read_bytes())
                abi, _ = lock["info"]["abi_version"], lock["packages"]
            except OSError as error:
                if not isinstance(error, urllib.error.HTTPError) or error.code != 404:
                    raise TizaError(f"{url} did not load ({error}); {_HELP}") from error
                shutil.copyfile(interpreter.file("pyodide-lock.json"), folder / "lock.json")
                return
            except (ValueError, KeyError, TypeError) as error:
                raise TizaError(f"{url} is not a Pyodide lock file; check 'pyodide_url'") from error
            if abi != ABI:
                raise TizaError(f"{url} is for another Pyodide (ABI {abi}); use a mirror of {PYODIDE}")

        kept = cache.folder("mirrors", cache.digest(url, PYODIDE), fill) / "lock.json"
        stored: dict[str, Any] = json.loads(kept.read_bytes())
        return stored


def _download(url: str, target: Path) -> None:
    """Raises `OSError`, also for a transfer that is cut short."""
    host = urlsplit(url).netloc
    if host in _silent and time.monotonic() < _silent[host][0]:
        raise _silent[host][1]
    # The system's certificates: python.org's Python for macOS comes with none of its own.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        response = urllib.request.urlopen(url, timeout=20, context=context)
        with response, spinner.step(f"Downloading {url.rpartition('/')[2]}"), target.open("wb") as file:
            shutil.copyfileobj(response, file)
    except http.client.HTTPException as error:
        raise OSError(repr(error)) from error
    except urllib.error.URLError as error:
        if isinstance(error.reason, TimeoutError | socket.gaierror):
            _silent[host] = time.monotonic() + _RETRY_AFTER, error
        raise
