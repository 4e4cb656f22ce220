"""The per-user cache: folders that are made once, whole or not at all, and checked before each use."""

import contextlib
import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from tiza.system.moves import move

UNUSED_FOR = 60 * 24 * 3600
"""Seconds after which an unused entry is removed, when a newer one of its kind is made."""


def home() -> Path:
    return Path(os.environ.get("TIZA_CACHE") or platformdirs.user_cache_dir("tiza")).absolute()


def digest(*parts: str | bytes) -> str:
    state = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()[:16]


def lock(name: str) -> FileLock:
    """Keeps other Tiza processes of this user away from whatever `name` stands for."""
    return FileLock(home() / "locks" / digest(name))


def folder(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The entry `key` of the kind `name`. If it is absent or damaged, `fill` makes it in an empty folder."""
    entry = home() / name / key
    seal = entry.with_name(f"{key}.seal")
    with lock(str(entry)):
        if _intact(entry, seal):
            seal.touch()
            return entry
        partial = entry.with_name(f"{key}.partial")
        seal.unlink(missing_ok=True)
        for leftover in (entry, partial):
            shutil.rmtree(leftover, ignore_errors=True)
        partial.mkdir(parents=True)
        try:
            fill(partial)
            move(partial, entry)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
        files = (path for path in entry.rglob("*") if path.is_file())
        record = {
            str(path.relative_to(entry)): [_stamp(str(path)), digest(path.read_bytes())] for path in files
        }
        seal.write_text(json.dumps(record), encoding="ascii")
    _prune(entry.parent)
    return entry


def has(name: str, key: str) -> bool:
    """Whether `folder` would find this entry, and not have to make it."""
    entry = home() / name / key
    return _intact(entry, entry.with_name(f"{key}.seal"))


def _stamp(path: str) -> str:
    status = os.stat(path)  # noqa: PTH116 (thousands of these run in each build, and Path doubles their cost)
    return f"{status.st_size}/{status.st_mtime_ns}"


def _intact(entry: Path, seal: Path) -> bool:
    try:
        record = json.loads(seal.read_bytes())
        return entry.is_dir() and all(
            _stamp(f"{entry}{os.sep}{name}") == stamp or digest((entry / name).read_bytes()) == content
            for name, (stamp, content) in record.items()
        )
    except (OSError, ValueError, TypeError, AttributeError):
        return False


def _prune(kind: Path) -> None:
    for seal in kind.glob("*.seal"):
        with contextlib.suppress(OSError):
            if time.time() - seal.stat().st_mtime > UNUSED_FOR:
                seal.unlink()
                shutil.rmtree(seal.with_suffix(""))
