"""Installs the peers from their registries, once, into Tiza's cache."""

import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.bench import timed
from tiza.pyodide.fetch import numpy_wheel
from tiza.pyodide.versions import PYTHON
from tiza.system import cache, node

_PAGE = """<!doctype html><link rel="icon" href="data:,"><p data-widget data-state="static">Pyodide</p>
<script>
const worker = new Worker("worker.mjs", {type: "module"});
worker.onmessage = () => document.querySelector("p").dataset.state = "live";
</script>"""
_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const python = await loadPyodide({packages: %s.map((name) => new URL(name, location).href)});
python.runPython(%s);
postMessage("done");
"""
_SOLVE = "import numpy as np; np.linalg.lstsq([[1., 0], [1, 1], [1, 2]], [1., 2, 2])"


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


def stock_page(folder: Path, code: str = _SOLVE, wheels: Sequence[Path] = ()) -> Path:
    """The least that stock Pyodide allows: load it and the wheels in a worker, and run the code."""
    shutil.copytree(node.modules() / "node_modules/pyodide", folder)
    names = [Path(shutil.copy(wheel, folder)).name for wheel in (numpy_wheel(), *wheels)]
    (folder / "index.html").write_text(_PAGE)
    (folder / "worker.mjs").write_text(_WORKER % (json.dumps(names), json.dumps(code)))
    return folder


def compiled_page(folder: Path) -> Path | None:
    """The same page after `pyodide py-compile`; None without that Python, or micromamba to fetch it."""
    prefix = cache.home() / f"peers/python-{PYTHON}"
    python = shutil.which(f"python{PYTHON}", path=prefix / "bin") or shutil.which(f"python{PYTHON}")
    if not python:
        if not shutil.which("micromamba"):
            return None
        timed("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", f"python={PYTHON}")
        python = str(prefix / f"bin/python{PYTHON}")
    pyodide = _environment("pyodide-build", python, "pyodide-build") / "pyodide"
    stock_page(folder)
    for archive in (folder / "python_stdlib.zip", *folder.glob("*.whl")):
        timed(pyodide, "py-compile", archive)
    (wheel,) = folder.glob("*.whl")
    (folder / "worker.mjs").write_text(_WORKER % (json.dumps([wheel.name]), json.dumps(_SOLVE)))
    return folder
