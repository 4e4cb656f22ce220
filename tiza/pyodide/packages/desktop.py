"""A copy of each package for the Python that runs the build."""

import importlib.metadata
import platform
import shutil
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from packaging.tags import sys_tags

from tiza.diagnostics import TizaError
from tiza.pyodide import fetch
from tiza.pyodide.inside import SITE
from tiza.pyodide.packages.wheel import Wheel, installed
from tiza.system import spinner

INTERPRETER = f"{sysconfig.get_python_version()} {sysconfig.get_platform()}"
"""What a compiled copy depends on."""


def install(wheel: Wheel, own: Sequence[Wheel], target: Path) -> None:
    """`own` are the wheels in the book's folder, for any platform."""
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
        fetch.pip("install", f"--target={apart}", "--no-compile", f"{wheel.name}<={wheel.version}")
    shutil.copytree(apart, target, dirs_exist_ok=True)
    shutil.rmtree(apart)


def _require_installed(wheel: Wheel, otherwise: str) -> None:
    if not any(importlib.metadata.distributions(name=wheel.name)):
        raise TizaError(
            f"the build runs the book's Python too, and found no {wheel.name} for this computer; "
            f"install it beside Tiza, {otherwise}"
        )
