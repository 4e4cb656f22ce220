"""Moves files and folders as Windows requires: it refuses to move what any program has open."""

import contextlib
import filecmp
import time
from pathlib import Path

_PAUSES = 0.02, 0.05, 0.1, 0.2, 0.4, 0.8
"""Seconds. A virus scanner, the search index or a sync client holds a new file for a moment."""


def move(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def replace_folder(folder: Path, new: Path, aside: Path) -> None:
    """Put `new` in the place of `folder`, whose content goes `aside`. After an error, all is as it was."""
    try:
        if folder.exists():
            move(folder, aside)
    except PermissionError:
        # A terminal or a server is working in it, or a viewer has one of its files open.
        _replace_files(folder, new, aside)
        return
    try:
        move(new, folder)
    finally:
        if aside.exists() and not folder.exists():
            move(aside, folder)


def _replace_files(folder: Path, new: Path, aside: Path) -> None:
    """Files that stay the same are left alone, so they may be open."""
    before, after = ({p.relative_to(top) for p in top.rglob("*") if p.is_file()} for top in (folder, new))
    same = {name for name in before & after if filecmp.cmp(folder / name, new / name, shallow=False)}
    moves = [(folder / name, aside / name) for name in sorted(before - same)]
    moves += [(new / name, folder / name) for name in sorted(after - same)]
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            move(source, target)
            undo.callback(move, target, source)
        undo.pop_all()
    for inner in sorted(filter(Path.is_dir, folder.rglob("*")), reverse=True):
        # Only an empty one can be removed.
        with contextlib.suppress(OSError):
            inner.rmdir()
