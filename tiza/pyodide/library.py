"""The standard library and NumPy's Python, divided by how soon a reader needs them.

`lean` is what `import numpy` runs and `extras` what widgets often reach for: bytecode without docstrings.
`library` is everything, for readers' own code: bytecode with docstrings for the usual modules, else source.
"""

import json
import re
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tiza.pyodide import bytecode, fetch, pyodide
from tiza.pyodide.archive import Files, Parts, archive, cached_parts
from tiza.pyodide.inside import CATALOGUES, SITE, STDLIB
from tiza.system import cache, spinner

_LEAN = ["numpy", "json"]
_EXTRAS = [
    *("numpy.random", "numpy.ma", "numpy.polynomial", "numpy.fft", "numpy.typing", "numpy.rec"),
    *("bz2", "gzip", "lzma", "urllib.parse"),  # numpy.loadtxt
    *("ctypes", "pickle", "platform", "textwrap", "weakref"),
    *("csv", "dataclasses", "fractions", "heapq", "statistics", "string", "traceback"),
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "utf_16", "utf_8_sig")),
]
_USUAL = ["pyodide", "pyodide.code", "pyodide.ffi", "pyodide._package_loader", "difflib", "html", "pprint"]
_BUILT_BY_PYODIDE = ["js", "pyodide_js"]
_ONLY_DOCSTRINGS = [f"{SITE}/numpy/_core/_add_newdocs.py", f"{SITE}/numpy/_core/_add_newdocs_scalars.py"]
_RARELY_USED = re.compile(rb"\bimport (ast|ctypes|inspect|pickle|platform|textwrap|weakref)$", re.MULTILINE)
_SIGNATURES = re.compile(rb"public_api\.__signature__ = .*|doc = inspect\.cleandoc\(doc\)")
_DEFERRED = Path(__file__).parent / "inside" / "deferred_imports.py"
_UNUSED_SUFFIXES = (".pyi", ".pxd", ".h", ".c", ".a", ".pyx", ".pc", ".ini", ".build", ".cfg")


def _key() -> str:
    recipe = (path.read_bytes() for path in (Path(__file__), bytecode.COMPILER, _DEFERRED))
    return cache.digest(pyodide.VERSION, fetch.NUMPY, *recipe)


def sources() -> Files:
    with zipfile.ZipFile(fetch.numpy_wheel()) as wheel:
        names = (item.filename for item in wheel.infolist() if not item.is_dir())
        return pyodide.stdlib() | {f"{SITE}/{name}": wheel.read(name) for name in names if _is_used(name)}


def _is_used(name: str) -> bool:
    if ".dist-info/" in name:
        return name.endswith("/METADATA")
    return "/tests/" not in name and not name.endswith(_UNUSED_SUFFIXES)


def is_start_binary(path: str) -> bool:
    return path.endswith(".so") and ("/_multiarray_umath." in path or "/_umath_linalg." in path)


def is_random_binary(path: str) -> bool:
    return path.endswith(".so") and path.startswith(f"{SITE}/numpy/random/")


def library_parts() -> Parts:
    def make() -> dict[str, bytes]:
        files = sources()
        with spinner.step("Compiling Python and NumPy for the browser (first run only)"):
            return {name: archive(part) for name, part in _divide(files).items()}

    return cached_parts("library", _key(), make)


def imports_part(modules: Iterable[str]) -> Parts:
    """What a book's code imports from the library as it loads, beyond `lean`."""
    names = sorted(modules)

    def make() -> dict[str, bytes]:
        files = _for_widgets(sources())
        with spinner.step("Finding what the book's Python imports"):
            lean, needed = bytecode.trace(files, [_LEAN, names])
            return {"imports": archive(bytecode.compiled(files, needed - lean, docstrings=False))}

    return cached_parts("imports", cache.digest(_key(), *names), make)


def _for_widgets(files: Files) -> Files:
    """NumPy without the work that only serves `help()`, and with its rarely used imports put off."""
    later = rb"from deferred_imports import \1"
    changed = {
        path: _SIGNATURES.sub(b"pass", _RARELY_USED.sub(later, source))
        for path, source in files.items()
        if path.startswith(f"{SITE}/numpy/") and path.endswith(".py")
    }
    helper = {f"{SITE}/deferred_imports.py": _DEFERRED.read_bytes()}
    return files | changed | helper | dict.fromkeys(_ONLY_DOCSTRINGS, b"")


def _divide(files: Files) -> dict[str, Files]:
    bare = _for_widgets(files)
    lean, extras, usual = bytecode.trace(bare, [_LEAN, _EXTRAS, _USUAL])
    apart = {path for path in files if is_start_binary(path) or is_random_binary(path)}
    with ThreadPoolExecutor() as pool:
        documented = pool.submit(bytecode.compiled, files, (usual & files.keys()) - apart, docstrings=True)
        stripped = bytecode.compiled(bare, extras - apart, docstrings=False)
    first = {path: code for path, code in stripped.items() if path.removesuffix("c") in lean}
    random = {path for path in extras if path.startswith(f"{SITE}/numpy/random/")}
    catalogue = [
        (["extras"], _modules(extras - lean - random)),
        (["extras", "random"], _modules(random)),
        (["library", "random"], " ".join([_modules(files.keys() - extras), *_BUILT_BY_PYODIDE])),
    ]
    return {
        "lean": first | {f"{CATALOGUES}/library.json": json.dumps({"modules": catalogue}).encode()},
        "extras": {path: code for path, code in stripped.items() if path not in first},
        "library": {path: files[path] for path in files.keys() - usual - apart} | documented.result(),
    }


def _modules(paths: Iterable[str]) -> str:
    inner = (
        p.removeprefix(f"{SITE}/").removeprefix(f"{STDLIB}/") for p in paths if p.endswith((".py", ".so"))
    )
    return " ".join(
        sorted(path.partition(".")[0].removesuffix("/__init__").replace("/", ".") for path in inner)
    )
