"""Writes an export whole or not at all."""

import contextlib
import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from tiza.diagnostics import TizaError
from tiza.system.site_files import Content, read

_FIXED_TIME = (1980, 1, 1, 0, 0, 0)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[io.BufferedWriter]:
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    except OSError as error:
        raise TizaError(f"cannot write {path}: {error.strerror}; any earlier file is untouched") from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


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
