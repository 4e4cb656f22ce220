"""Installs the peers from their registries, once, into Tiza's cache."""

import shutil
import sys
from pathlib import Path

from benchmarks.bench import timed
from tiza.pyodide.fetch import numpy_wheel
from tiza.system import cache, node

_PAGE = """<!doctype html><link rel="icon" href="data:,"><p data-widget data-state="static">Pyodide</p>
<script>
const worker = new Worker("worker.mjs", {type: "module"});
worker.onmessage = () => document.querySelector("p").dataset.state = "live";
</script>"""
_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const python = await loadPyodide({packages: [new URL("%s", location).href]});
postMessage(python.runPython(
  "import numpy as np; float(np.linalg.lstsq([[1., 0], [1, 1], [1, 2]], [1., 2, 2])[0][1])"));
"""


def _environment(name: str, python: str | Path, package: str) -> Path:
    """The `bin` folder of a virtual environment that has `package`."""
    folder = cache.home() / "peers" / name
    if not (folder / "installed").exists():
        timed(python, "-m", "venv", "--clear", folder)
        timed(folder / "bin/python", "-m", "pip", "install", package)
        (folder / "installed").touch()
    return folder / "bin"


def zensical() -> Path:
    return _environment("zensical", sys.executable, "zensical") / "zensical"


def stock_page(folder: Path) -> Path:
    """The least that a page can do with stock Pyodide: load it and NumPy in a worker, and solve once."""
    shutil.copytree(node.modules() / "node_modules/pyodide", folder)
    wheel = Path(shutil.copy(numpy_wheel(), folder))
    (folder / "index.html").write_text(_PAGE)
    (folder / "worker.mjs").write_text(_WORKER % wheel.name)
    return folder


def compiled_page(folder: Path) -> Path | None:
    """The same page after `pyodide py-compile`; None without Python 3.14, or micromamba to fetch it."""
    prefix = cache.home() / "peers/python-3.14"
    python = shutil.which("python3.14", path=prefix / "bin") or shutil.which("python3.14")
    if not python:
        if not shutil.which("micromamba"):
            return None
        timed("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "python=3.14")
        python = str(prefix / "bin/python3.14")
    pyodide = _environment("pyodide-build", python, "pyodide-build") / "pyodide"
    stock_page(folder)
    for archive in (folder / "python_stdlib.zip", *folder.glob("*.whl")):
        timed(pyodide, "py-compile", archive)
    (wheel,) = folder.glob("*.whl")
    (folder / "worker.mjs").write_text(_WORKER % wheel.name)
    return folder
