"""Pyodide's npm package, and what the build reads from it."""

import functools
import json
import zipfile
from pathlib import Path
from typing import Any

from tiza.diagnostics import TizaError
from tiza.pyodide import changes
from tiza.pyodide.archive import Files
from tiza.pyodide.versions import ABI, PYODIDE, PYTHON, STDLIB
from tiza.system import node


def file(name: str) -> Path:
    return node.modules() / "node_modules" / "pyodide" / name


def modules() -> Files:
    """Pyodide's JavaScript, as it is published."""
    return {name: file(name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}


def script() -> bytes:
    """The body of a function that returns what `theme/js/python/engine.js` needs to start Pyodide."""
    info = lock()["info"]
    if info["abi_version"] != ABI or not info["python"].startswith(f"{PYTHON}."):
        raise TizaError(
            f"Pyodide {PYODIDE} has Python {info['python']} and the ABI {info['abi_version']}; "
            "write those in tiza/pyodide/versions.py"
        )
    edited = changes.applied(modules(), "one-script", "supplied-files", "file-names", "gradual", "snapshot")
    loader, module = (f"(()=>{{{source.decode()}\n}})()" for source in edited.values())
    notice = f"// Pyodide {PYODIDE}, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/"
    values = f'abi:"{ABI}",stdlib:"{STDLIB}",loadPyodide:{loader},createModule:{module}'
    return f'{notice}\n"use strict";return {{{values}}}'.encode()


def stdlib() -> Files:
    with zipfile.ZipFile(file("python_stdlib.zip")) as zipped:
        return {
            f"{STDLIB}/{item.filename}": zipped.read(item) for item in zipped.infolist() if not item.is_dir()
        }


@functools.cache
def lock() -> dict[str, Any]:
    """The list of the packages that the Pyodide project builds for this version."""
    listed: dict[str, Any] = json.loads(file("pyodide-lock.json").read_bytes())
    return listed
