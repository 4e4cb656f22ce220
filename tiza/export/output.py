"""Writes an export whole or not at all."""

import contextlib
import glob
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO

from tiza.diagnostics import TizaError
from tiza.system import cache
from tiza.system.moves import move
from tiza.system.site_files import Content, read

_FIXED_TIME = (1980, 1, 1, 0, 0, 0)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The export is made in a file with no name, which the system removes if this process is killed.

    It has a name only while it is copied into place. What a kill leaves even so, the next export removes.
    """
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=path.parent) as nameless:
            yield nameless
            nameless.seek(0)
            with cache.lock(str(path.resolve())):
                try:
                    for leftover in path.parent.glob(f".{glob.escape(path.name)}.*partial"):
                        leftover.unlink()
                    with partial.open("wb") as stream:
                        shutil.copyfileobj(nameless, stream)
                        stream.flush()
                        os.fsync(stream.fileno())
                    move(partial, path)
                finally:
                    partial.unlink(missing_ok=True)
    except PermissionError as error:
        fix = "close any program that has it open, and check that you may write there"
        raise TizaError(f"cannot write {path}: {fix}; any earlier file is untouched") from error
    except OSError as error:
        raise TizaError(f"cannot write {path}: {error.strerror}; any earlier file is untouched") from error


def write_file(path: Path, data: bytes) -> Path:
    with replacing(path) as stream:
        stream.write(data)
    return path


def write_zip(path: Path, files: Mapping[str, Content]) -> Path:
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, _FIXED_TIME)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, read(content), zipfile.ZIP_DEFLATED)
    return path
