"""A copy of each package for the Python that runs the build."""

import importlib.metadata
import json
import platform
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from packaging.tags import sys_tags

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch
from tiza.pyodide.packages.wheel import Wheel, installed
from tiza.pyodide.versions import SITE
from tiza.system import cache, spinner

INTERPRETER = f"{sysconfig.get_python_version()} {sysconfig.get_platform()}"
"""What a compiled copy depends on."""


def copies(wheels: Sequence[Wheel], own: Sequence[Wheel]) -> Path:
    """A folder with the versions that the browser gets. `own` are the book's wheels, for any platform."""

    def fill(folder: Path) -> None:
        (folder / "packages").mkdir()
        for wheel in wheels:
            _install(wheel, own, folder / "packages")

    key = cache.digest(INTERPRETER, *(wheel.key for wheel in (*wheels, *own)))
    return cache.folder("desktop", key, fill) / "packages"


def completing(requirement: str) -> Path:
    """A folder with what the author's Python lacks of a package and its dependencies. Raises `PipError`."""

    def fill(folder: Path) -> None:
        with spinner.step(f"Installing {requirement} for the build"):
            report = folder / "report.json"
            fetch.pip("install", "--dry-run", "--break-system-packages", f"--report={report}", requirement)
            lacking = [item["metadata"] for item in json.loads(report.read_bytes())["install"]]
            pins = [f"{item['name']}=={item['version']}" for item in lacking]
            if pins:
                fetch.pip("install", "--no-deps", f"--target={folder / 'packages'}", *pins)

    return cache.folder("desktop", cache.digest(INTERPRETER, sys.prefix, requirement), fill) / "packages"


def _install(wheel: Wheel, own: Sequence[Wheel], target: Path) -> None:
    if wheel.is_library:
        return
    suitable = [other for other in own if other.name == wheel.name and not other.tags.isdisjoint(sys_tags())]
    if suitable:
        _unpack(suitable[0], target)
    elif wheel.is_pure and wheel.pythons.contains(platform.python_version(), prereleases=True):
        _unpack(wheel, target)
    elif wheel.local:
        # It is never looked for on the index, where its name may be a stranger's.
        _require_installed(wheel, "or list a wheel for this computer as well")
    else:
        try:
            _from_index(wheel, target)
        except fetch.PipError as error:
            _require_installed(wheel, f"or check the network (pip said: {error})")


def _unpack(wheel: Wheel, target: Path) -> None:
    for path, content in installed(wheel).items():
        if path.startswith(f"{SITE}/"):
            file = target / path.removeprefix(f"{SITE}/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def _from_index(wheel: Wheel, target: Path) -> None:
    apart = target.with_name("installing")
    with spinner.step(f"Installing {wheel.name} for the build"):
        # The same version may have no wheel for this Python.
        fetch.pip(
            "install", "--no-deps", f"--target={apart}", "--no-compile", f"{wheel.name}<={wheel.version}"
        )
    shutil.copytree(apart, target, dirs_exist_ok=True)
    shutil.rmtree(apart)


def _require_installed(wheel: Wheel, otherwise: str) -> None:
    if not any(importlib.metadata.distributions(name=wheel.name)):
        raise TizaError(
            f"the build runs the book's Python too, and found no {wheel.name} for this computer; "
            f"install it beside Tiza, {otherwise}"
        )
