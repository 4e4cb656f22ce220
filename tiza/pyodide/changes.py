"""Every way in which the browser's Python differs from Pyodide and NumPy as they are published.

Packing applies the edits, and stops if a file is not as a row expects. A row without edits is carried out by
the module that it names. `python -m tiza.pyodide.upgrade` shows where each edit falls.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from tiza.pyodide import edits, versions, wasm
from tiza.pyodide.edits import Change, Edit, code, sized_class_address, sized_class_global, text
from tiza.system import cache

WITHOUT = "TIZA_WITHOUT"
"""An environment variable that names changes made for speed, to be left out."""

_MADE_BY_PACKING = "bytecode", "codec-tables", "sqlite-code", "xz"
"""Leaving out any other only changes what the page does with the same parts."""

_MACHINERY = edits.__file__, versions.__file__, wasm.__file__
_LOADER, _MODULE, _NUMPY = "pyodide.mjs", "pyodide.asm.mjs", "/_multiarray_umath.*.so"
_LONG_LONG = b"\x09"  # NPY_LONGLONG, in the place of NPY_LONG, which is 7
_SUMS_TABLE = (
    "23 00 41 .. 6a 23 00 41 {unsigned} 6a 22 00 36 02 00"
    "23 00 41 .. 6a 23 00 41 {signed} 6a 22 .. 36 02 00"
    + "23 00 41 .. 6a 20 00 36 02 00 23 00 41 .. 6a 20 .. 36 02 00"
    * 3
)

TABLE = (
    Change(
        "one-script",
        "A worker from a data: URL can import no file, so Pyodide's two modules become bodies of functions.",
        (
            Edit(_LOADER, rb"(?s)(export\{)\w+ as loadPyodide,", b"return "),
            Edit(_LOADER, rb"(?s)( as loadPyodide,.*)", b""),
            Edit(_MODULE, text("import.meta.url"), b"location.href", times=None),
            Edit(_MODULE, text("export default "), b"return "),
        ),
    ),
    Change(
        "supplied-files",
        "Nothing can be fetched from file://, so engine.js hands Pyodide its WebAssembly and its library.",
        (
            Edit(_LOADER, text("await WebAssembly.instantiateStreaming(")),
            Edit(_LOADER, rb"(\.createPyodideModule\)return)"),
            Edit(_LOADER, rb"(FS\.writeFile\(`/lib/python\$\{\w+\}\$\{\w+\}\.zip`)"),
        ),
    ),
    Change(
        "file-names",
        "A data file opens under any spelling that Windows or macOS accepts: files.js wraps two functions.",
        (Edit(_MODULE, text("lookupPath(path,opts={}){")), Edit(_MODULE, text(",open(path,flags,mode"))),
    ),
    Change(
        "integers",
        "NumPy's default integer has 32 bits in WebAssembly, and wraps in silence. This makes it 64, as on a "
        "desktop, at each place where NumPy's C code chooses it. inside/integers.py does the rest.",
        (
            # The type of a Python int in an array: -1, and any other that fits in 32 bits.
            Edit(_NUMPY, code("42 7f 51 04 40 10 .. 45 04 40 41 (07) 21 .. 0c 02"), _LONG_LONG),
            Edit(_NUMPY, code("41 (07) 41 09 20 .. 42 80 80 80 80 08 7c"), _LONG_LONG),
            # The default type of a Python int, and its type together with a bool.
            Edit(_NUMPY, code("1b 21 .. 0b 20 .. 10 .. 0b 07 00 41 (07) 10 .. 0b"), _LONG_LONG),
            Edit(_NUMPY, code("41 17 4a 0d 00 20 00 0d 01 23 (..) 28 02 00"), sized_class_global),
            # arange, and dtype=int.
            Edit(_NUMPY, code("0c 01 0b 20 00 41 (07) 10 .. 22 .. 10 .. 21 .. 02 40"), _LONG_LONG),
            Edit(
                _NUMPY, code("46 04 40 41 (07) 10 .. 21 .. 0c .. 0b 23 .. 20 .. 46 04 40 41 0c"), _LONG_LONG
            ),
            # A ufunc's Python int operand: the shared stand-in, and the operand itself.
            Edit(_NUMPY, code("10 .. 1a 20 .. 41 00 41 00 41 (07) 10 .. 41 00 10 .. 22 .. 36"), _LONG_LONG),
            Edit(_NUMPY, code("6a 20 .. 6a 41 00 41 00 41 (07) 10 .. 41 00 10 .. 22 .. 36"), _LONG_LONG),
            # The ufunc short cut for one scalar takes an int as a C long. Its test is made never to hold.
            Edit(_NUMPY, code("0c 01 0b 23 .. (20 ..) 46 04 40 41 7e 21"), b"\x41\x00"),
            # Sums and products: of bools, of int8, and of any integer narrower than 8 bytes instead of 4.
            Edit(_NUMPY, code("02 7f 23 (..) 20 .. 45 0d 00 1a 20 .. 28 02 20 41 03 4d"), sized_class_global),
            Edit(_NUMPY, code("28 02 20 41 03 4d 04 40 23 (..) 20 .. 41 02 6b"), sized_class_global),
            Edit(_NUMPY, code("28 02 20 41 (03) 4d 04 40 23 .. 20 .. 41 02 6b"), b"\x07"),
            # The table by which those sums choose between the unsigned and the signed class, as it is filled.
            Edit(_NUMPY, code(_SUMS_TABLE.format(unsigned="(..)", signed="..")), sized_class_address),
            Edit(_NUMPY, code(_SUMS_TABLE.format(unsigned="..", signed="(..)")), sized_class_address),
        ),
    ),
    Change("bytecode", "Compiling is most of an import, so the build does it: bytecode.py.", for_speed=True),
    Change("xz", "A quarter smaller than gzip: archive.py. Without it, only lightly packed.", for_speed=True),
    Change(
        "lean",
        "Widgets start with only the modules that they import, without docstrings: library.py. numpy.ma "
        "comes later, with its docstrings, and must not insist on finding the others'.",
        (
            Edit(
                "/numpy/ma/core.py",
                rb"if (func\.__doc__ is not None):\s+assert np_ret in func\.__doc__",
                b"func.__doc__",
            ),
            Edit("/numpy/ma/extras.py", rb"if ()apply_over_axes\.__doc__ is not None:", b"np."),
        ),
        for_speed=True,
    ),
    Change(
        "codec-tables",
        "The tables of the East Asian encodings leave the interpreter, and load with those: codec_tables.py.",
        for_speed=True,
    ),
    Change(
        "sqlite-code",
        "SQLite's functions leave the interpreter, and load with that module: sqlite_code.py.",
        for_speed=True,
    ),
    Change(
        "held-layer",
        "Pyodide's own Python layer starts only when code imports js, pyodide or asyncio: engine.js.",
        for_speed=True,
    ),
    Change("unpacker", "A second worker unpacks while the first starts Python: supplier.js.", for_speed=True),
    Change(
        "gradual",
        "Cells and packages start with the files that are usually needed. Where the browser can suspend "
        "WebAssembly, Python waits for any other in an advisory system call that does nothing: engine.js.",
        (Edit(_MODULE, text("var ___syscall_fadvise64=(fd,offset,len,advice)=>0;")),),
        for_speed=True,
    ),
    Change(
        "snapshot",
        "The browser keeps Python's memory as it is after importing NumPy, for the next visit: snapshot.js. "
        "Compiled modules must then be loaded again at the addresses that they had.",
        (
            Edit(
                _MODULE,
                rb"var memoryBase=()metadata\.memorySize\?",
                b"Module.formerBase?Module.formerBase(handle):",
            ),
            Edit(_MODULE, text("HEAPU32[handle+12>>>2>>>0]=memoryBase")),
            Edit(_MODULE, text("var data=HEAPU32[handle+28>>>2>>>0]")),
        ),
        for_speed=True,
    ),
)

INTEGER_PROBE = """
import numpy as np
small, flags = np.ones(1, "i4"), np.ones(1, bool)
signed = np.array(-1), np.array(1), np.arange(1), np.zeros(1, int), np.square(2), np.add(1, 1), flags * 2
sums = flags.sum(), small.sum(), small.astype("i1").sum(), small.astype("u4").sum()
assert [a.dtype.name for a in (*signed, *sums)] == ["int64"] * 10 + ["uint64"]
"""
"""Run on the edited binary, since a pattern may match in the wrong place."""


def left_out() -> list[str]:
    named = os.environ.get(WITHOUT, "").split()
    return [change.name for change in TABLE if change.for_speed and change.name in named]


def uses(name: str) -> bool:
    return name not in left_out()


def applied(files: Mapping[str, bytes], *names: str) -> dict[str, bytes]:
    rows = {change.name: change for change in TABLE}
    for name in names:
        files = rows[name].applied(files)
    return dict(files)


def cache_key(*modules: str) -> str:
    """Changes whenever the versions, the table or the source of one of these modules does."""
    sources = (Path(file).read_bytes() for file in (__file__, *_MACHINERY, *modules))
    packed_without = (name for name in left_out() if name in _MADE_BY_PACKING)
    return cache.digest(versions.PYODIDE, *packed_without, *sources)
