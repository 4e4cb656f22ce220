"""Shows where each row of the table of changes falls in the versions that are now named.

Run it as `python -m tiza.pyodide.upgrade`, after changing a version. `docs/runtime.md` has the whole recipe.
"""

import dataclasses
import hashlib
import posixpath
import sys
import tempfile
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.pyodide import changes, fetch, interpreter, library, versions
from tiza.pyodide.binaries import binary_parts


def _check_numpy_hash() -> None:
    with tempfile.TemporaryDirectory() as folder:
        wheel = fetch.browser_wheel(f"numpy=={versions.NUMPY}", Path(folder))
        found = hashlib.sha256(wheel.read_bytes()).hexdigest()
    if found != versions.NUMPY_SHA256:
        raise TizaError(f'{wheel.name} has another hash; check it, and write NUMPY_SHA256 = "{found}"')


def _show_places() -> int:
    """Returns how many edits found no place, or too many."""
    files = library.published() | interpreter.modules()
    faults = 0
    for change in changes.TABLE:
        print(f"{change.name}: {change.reason}")
        for edit in change.edits:
            try:
                places = list(dataclasses.replace(change, edits=(edit,)).places(files))
            except TizaError as error:
                print(f"  MISMATCH: {error.message}")
                faults += 1
                continue
            for _, path, match in places:
                print(f"  {posixpath.basename(path)} at {match.start(1):#x}: {match[1][:50]!r}")
    return faults


def main() -> None:
    try:
        _check_numpy_hash()
        if faults := _show_places():
            raise TizaError(f"{faults} edit(s) do not fit")
        binary_parts()
        library.library_parts()
    except TizaError as error:
        sys.exit(f"error: {error.message}")
    except fetch.PipError as error:
        sys.exit(f"error: the index has no NumPy {versions.NUMPY} for {versions.PLATFORMS[0]} ({error})")
    print(f"Pyodide {versions.PYODIDE} and NumPy {versions.NUMPY} are packed, and integers have 64 bits.")


if __name__ == "__main__":
    main()
