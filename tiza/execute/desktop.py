"""The author's own Python, in a child process that works on a copy of the book."""

import contextlib
import functools
import json
import os
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

import tiza
from tiza.execute.transcript import Answer
from tiza.execute.workspace import Workspace
from tiza.handlers.dispatch import Json
from tiza.system import cache
from tiza.system.pipes import OutdatedError, converse, end_all

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PLOTLY_RENDERER": "plotly_mimetype",
}
"""With these, the same code gives the same bytes, and opens no window."""


class DesktopPython:
    """A step has a `request`, folders for the import `path`, and perhaps a time `limit`."""

    def __init__(self, root: Path, content: Path) -> None:
        self._root, self._content = root, content
        self._workspace: Workspace | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self.copy_is_stale = True
        # Even where Python or Tiza is installed inside the book, its files are not the author's.
        folders = (
            sys.prefix,
            sys.base_prefix,
            site.getusersitepackages(),
            Path(tiza.__file__).parent,
            cache.home(),
        )
        self._installed = [Path(folder) for folder in folders if not root.is_relative_to(folder)]

    def new_page(self) -> None:
        self._workspace = self._workspace or Workspace(self._root)
        if self.copy_is_stale:
            self._workspace.refresh()
            self.copy_is_stale = False

    def perform(self, step: Json) -> Answer:
        workspace = self._workspace
        assert workspace
        lines: list[object] = [step]
        if not self._process:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "tiza.execute.child"],
                cwd=workspace.base,
                env={**os.environ, **_ENVIRONMENT},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            places = {
                "copy": workspace.base,
                "root": workspace.root,
                "content": workspace.copy_of(self._content),
            }
            setup = {name: str(path) for name, path in (places | {"book": self._root.resolve()}).items()}
            lines.insert(0, setup | {"spared": [str(folder.resolve()) for folder in self._installed]})
        try:
            line = converse(self._process, lines, step["limit"], gives_way=True)
            answer = self._read(line, workspace) if line else Answer(ended="crash")
        except OutdatedError:
            self.close()
            raise
        except TimeoutError:
            answer = Answer(ended="timeout")
        if answer.ended:
            self.stop()
        # Compiled code writes files without Python's knowing.
        self.copy_is_stale |= answer.wrote or not {*sys.stdlib_module_names, "numpy", "tiza"}.issuperset(
            answer.imports
        )
        return answer

    def stop(self) -> None:
        """End the process, and all that the book's code has started."""
        if self._process:
            end_all(self._process)
            with contextlib.suppress(OSError):
                self._process.communicate()
            self._process, self.copy_is_stale = None, True

    def close(self) -> None:
        self.stop()
        if self._workspace:
            self._workspace.close()
            self._workspace = None

    def _read(self, line: bytes, workspace: Workspace) -> Answer:
        """With each path in the copy turned into the original's."""
        copy, original = (
            json.dumps(str(path).rstrip(os.sep))[1:-1] for path in (workspace.base, workspace.original_base)
        )
        # JSON can hold half of a surrogate pair, which no file can.
        data = json.dumps(json.loads(line.decode().replace(copy, original)), ensure_ascii=False)
        answer = msgspec.json.decode(data.encode(errors="replace"), type=Answer)
        answer.opened = [path for path in answer.opened if self._is_input(Path(path))]
        answer.listed = [
            path
            for path in answer.listed
            if Path(path).is_relative_to(self._root) and self._is_input(Path(path))
        ]
        return answer

    def _is_input(self, path: Path) -> bool:
        if any(map(path.is_relative_to, self._installed)):
            return False
        if path.is_relative_to(self._root):
            return True
        # Libraries keep their caches in hidden folders.
        hidden = any(part.startswith(".") or part == "__pycache__" for part in path.parts)
        passing = (
            "/proc",
            "/sys",
            "/dev",
            *([] if self._root.is_relative_to(tempfile.gettempdir()) else [tempfile.gettempdir()]),
        )
        return not hidden and not any(map(path.is_relative_to, passing))


@functools.cache
def tiza_version() -> str:
    """Changes with any of Tiza's own code that a result depends on."""
    home = Path(tiza.__file__).parent
    files = (
        file
        for part in ("execute", "handlers", "kit", "tex", "pyodide")
        for file in (home / part).rglob("*.py")
    )
    return cache.digest(*(file.read_bytes() for file in sorted(files)))


def installed_version() -> str:
    """Changes when Python does, or a package is installed, upgraded or removed."""
    records = (record.name for folder in sys.path for record in Path(folder).glob("*.*-info"))
    return cache.digest(sys.version, sys.prefix, os.environ.get("PYTHONPATH", ""), *sorted(records))
