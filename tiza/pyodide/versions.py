"""The versions of the browser's Python. Pyodide's own is in `theme/package.json`, since npm fetches it.

`docs/runtime.md` tells how to move to others.
"""

import json

from tiza.system.theme_files import THEME

PYODIDE: str = json.loads((THEME / "package.json").read_bytes())["dependencies"]["pyodide"]
PYTHON = "3.14"
ABI = "2026_0"
NUMPY = "2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"

PLATFORMS = (f"pyemscripten_{ABI}_wasm32", f"pyodide_{ABI}_wasm32")
PYTHON_TAG = PYTHON.replace(".", "")
STDLIB = f"/lib/python{PYTHON}"
SITE = f"{STDLIB}/site-packages"
