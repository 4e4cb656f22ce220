"""Pyodide's npm package, and what the build reads from it."""

import json
import re
import zipfile
from pathlib import Path
from typing import Any

from tiza.pyodide.archive import Files
from tiza.pyodide.fetch import ABI
from tiza.pyodide.inside import STDLIB
from tiza.system import node
from tiza.system.theme_files import THEME

VERSION: str = json.loads((THEME / "package.json").read_bytes())["dependencies"]["pyodide"]


def file(name: str) -> Path:
    return node.modules() / "node_modules" / "pyodide" / name


def script() -> bytes:
    """Pyodide's two modules as the body of a function: a worker from a `data:` URL can import no file."""
    loader = re.sub(
        r"export\{(\w+) as loadPyodide,.*", r"return \1", file("pyodide.mjs").read_text("utf-8"), flags=re.S
    )
    module = file("pyodide.asm.mjs").read_text("utf-8")
    module = module.replace("import.meta.url", "location.href").replace("export default ", "return ")
    # In parentheses, the function is compiled at once instead of being read twice.
    module = module.replace("async function _createPyodideModule", "return (async function", 1)
    module = module.replace("return _createPyodideModule;", ")")
    notice = f"// Pyodide {VERSION}, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/"
    values = f'abi:"{ABI}",loadPyodide:(()=>{{{loader}\n}})(),createModule:(()=>{{{module}\n}})()'
    return f'{notice}\n"use strict";return {{{values}}}'.encode()


def stdlib() -> Files:
    with zipfile.ZipFile(file("python_stdlib.zip")) as zipped:
        return {
            f"{STDLIB}/{item.filename}": zipped.read(item) for item in zipped.infolist() if not item.is_dir()
        }


def lock() -> dict[str, Any]:
    """The list of the packages that the Pyodide project builds for this version."""
    listed: dict[str, Any] = json.loads(file("pyodide-lock.json").read_bytes())
    return listed
