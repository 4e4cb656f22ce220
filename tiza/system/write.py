"""Puts a site on disk: whole or not at all, and never over files that the build did not write."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tiza.diagnostics import TizaError
from tiza.system import cache
from tiza.system.files import SITE_MARKER
from tiza.system.moves import move, replace_folder
from tiza.system.site_files import Content, read

_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".ipynb_checkpoints"}
"""What file managers, Python and Jupyter leave in any folder that they look at."""


def check_output(output: Path, root: Path, content: Path, *, teacher: bool = False) -> None:
    """Refuse a folder that is not ours to replace."""
    output = output.resolve()
    if root.is_relative_to(output) or output in (content, root / "py", root / "theme"):
        raise TizaError(f"the output folder {output} is the book itself, or holds it; choose another with -o")
    if output.exists() and not output.is_dir():
        raise TizaError(f"the output {output} is a file; name a folder with -o")
    if teacher:
        keep_from_students(output, root)
    ours = {SITE_MARKER: None, **_marker(output).get("files", {})}
    fix = "move it away, or choose another folder with -o"
    for path in output.rglob("*"):
        name = path.relative_to(output).as_posix()
        if (
            name not in ours
            and _LITTER.isdisjoint(name.split("/"))
            and (path.is_symlink() or not path.is_dir())
        ):
            raise TizaError(f"the output folder {output} holds '{name}', which Tiza did not write; {fix}")
        if ours.get(name) and ours[name] != cache.digest(path.read_bytes()):
            raise TizaError(f"the output folder {output} holds '{name}', which has been edited; {fix}")


def keep_from_students(output: Path, root: Path) -> None:
    """Refuse to put a teacher's copy where the students' one is published from."""
    output = output.resolve()
    for folder in (output, *output.parents):
        marker = _marker(folder)
        if folder == (root / "site").resolve() or (marker and not marker.get("teacher")):
            fix = "choose another place with -o, such as site-teacher"
            raise TizaError(f"{folder} is for the students' copy, so the teacher's cannot go there; {fix}")


def _marker(folder: Path) -> dict[str, Any]:
    """Empty unless Tiza wrote the folder."""
    try:
        marker = json.loads((folder / SITE_MARKER).read_bytes())
    except (OSError, ValueError):
        return {}
    return marker if isinstance(marker, dict) and isinstance(marker.get("files"), dict) else {}


def recover(output: Path) -> None:
    """Put the last good site back, if a build was killed between its two renames."""
    output = output.resolve()
    with cache.lock(str(output)):
        if _beside(output, "old").is_dir() and not output.exists():
            move(_beside(output, "old"), output)


def write_site(
    files: Mapping[str, Content], output: Path, *, editable: bool = False, teacher: bool = False
) -> None:
    """Files that people are meant to work in are `editable`: once changed, they are no longer ours."""
    output = output.resolve()
    if teacher:
        # Git ignores the whole folder, so it cannot be pushed to a public repository with the sources.
        files = {**files, ".gitignore": b"*\n"}
    listed = {name: cache.digest(read(files[name])) if editable else None for name in sorted(files)}
    new, old = _beside(output, "new"), _beside(output, "old")
    with cache.lock(str(output)):
        try:
            for leftover in (new, old):
                shutil.rmtree(leftover, ignore_errors=True)
            for folder in {(new / name).parent for name in files}:
                folder.mkdir(parents=True, exist_ok=True)
            (new / SITE_MARKER).write_bytes(
                json.dumps({"version": 1, "teacher": teacher, "files": listed}).encode()
            )
            for name, content in files.items():
                if isinstance(content, Path):
                    shutil.copyfile(content, new / name)
                else:
                    (new / name).write_bytes(read(content))
            replace_folder(output, new, old)
        except PermissionError as error:
            fix = f"close any program that has {error.filename} open, and check that you may write there"
            raise TizaError(f"cannot write {output}: {fix}; the previous site is untouched") from error
        except OSError as error:
            raise TizaError(
                f"cannot write {output}: {error.strerror}; the previous site is untouched"
            ) from error
        finally:
            shutil.rmtree(new, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def _beside(output: Path, role: str) -> Path:
    return output.with_name(f".{output.name}.tiza-{role}")
