"""A copy of the book's folder for its Python to work in, so that no build changes the author's files."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from tiza.system.files import SITE_MARKER, stamp

MAX_COPIED_BYTES = 200_000_000
"""A larger file is linked instead, and `child.py` refuses to write through a link."""
_LEVELS_ABOVE = 3
"""How far a path such as `../../data/marks.csv` may lead out of the book."""


class Workspace:
    def __init__(self, root: Path) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="tiza-", ignore_cleanup_errors=True)
        self.base = Path(self._temporary.name).resolve()
        self.original_base = root.parents[:_LEVELS_ABOVE][-1] if root.parents else root
        self._root = root
        self.root = self.copy_of(root)
        self._copied: dict[Path, tuple[object, object]] = {}
        """For each file, its stamp and its copy's, when the copy was made."""

    def copy_of(self, path: Path) -> Path:
        return self.base / path.relative_to(self.original_base)

    def refresh(self) -> None:
        """Take in what the author has changed, and undo what the code has."""
        self._mirror(self.original_base, self.base)

    def close(self) -> None:
        self._temporary.cleanup()

    def _mirror(self, folder: Path, copy: Path) -> None:
        copy.mkdir(exist_ok=True)
        names = set()
        with contextlib.suppress(OSError):
            names = {entry.name for entry in folder.iterdir()}
        if folder in self._root.parents:
            names.add(self._root.relative_to(folder).parts[0])
        for entry in copy.iterdir():
            if entry.name not in names:
                _remove(entry)
        for name in names:
            # What cannot be read or linked is absent for the code too.
            with contextlib.suppress(OSError):
                self._mirror_entry(folder / name, copy / name)

    def _mirror_entry(self, original: Path, copy: Path) -> None:
        inside = original.is_relative_to(self._root) and original != self.base
        if self._root.is_relative_to(original) or (inside and _is_own_folder(original)):
            if copy.is_symlink() or not copy.is_dir():
                _remove(copy)
            self._mirror(original, copy)
        elif inside and original.is_file() and original.stat().st_size <= MAX_COPIED_BYTES:
            if self._copied.get(original) != (stamp(original), stamp(copy)):
                _remove(copy)
                before = stamp(original)
                shutil.copy2(original, copy)
                self._copied[original] = before, stamp(copy)
        elif not copy.is_symlink():
            _remove(copy)
            copy.symlink_to(original, target_is_directory=original.is_dir())


def _is_own_folder(path: Path) -> bool:
    """Whether it is the author's, rather than a link or something that a tool has made."""
    if not path.is_dir() or path.is_symlink() or path.name.startswith(".") or path.name == "node_modules":
        return False
    return not any(os.path.lexists(path / marker) for marker in (SITE_MARKER, "pyvenv.cfg", "conda-meta"))


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
