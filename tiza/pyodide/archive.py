"""The form in which the runtime travels. `theme/js/python/archive.js` reads it.

A part is one run of bytes, most often an archive of files. It is cut into chunks, each of them gzip as base64
in a classic script: nothing else loads from `file://`, in a sandboxed frame and with any server's MIME types.
"""

import base64
import gzip
import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tiza.model.names import slug
from tiza.system import cache

CHUNK_BYTES = 1_000_000
"""Before compression: reading one is a short task for the page, and one step of its progress bar."""

Files = dict[str, bytes]
"""Contents by absolute path in Pyodide's file system."""


@dataclass(frozen=True, slots=True)
class Chunk:
    path: Path
    size: int

    @property
    def address(self) -> str:
        return f"assets/{self.path.name}"


Parts = dict[str, list[Chunk]]


def archive(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths], separators=(",", ":"))
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def cached_parts(kind: str, key: str, make: Callable[[], Mapping[str, bytes]]) -> Parts:
    """The chunks of the parts that `make` gives, which is called only if they are not in the cache."""
    key = cache.digest(key, Path(__file__).read_bytes())
    return read_parts(cache.folder(kind, key, lambda folder: write_parts(folder, make())))


def write_parts(folder: Path, parts: Mapping[str, bytes]) -> None:
    with ThreadPoolExecutor() as pool:
        index = {part: _write(folder, part, content, pool) for part, content in parts.items()}
    (folder / "parts.json").write_text(json.dumps(index), encoding="ascii")


def read_parts(folder: Path) -> Parts:
    index = json.loads((folder / "parts.json").read_bytes())
    return {part: [Chunk(folder / name, size) for name, size in chunks] for part, chunks in index.items()}


def _write(folder: Path, part: str, content: bytes, pool: ThreadPoolExecutor) -> list[tuple[str, int]]:
    def write(start: int) -> tuple[str, int]:
        packed = gzip.compress(content[start : start + CHUNK_BYTES], mtime=0)
        # The tenth byte names the operating system.
        script = b'tizaDeliver("%s")\n' % base64.b64encode(packed[:9] + b"\xff" + packed[10:])
        name = f"python-{slug(part)}-{cache.digest(script, str(start))[:10]}.js"
        (folder / name).write_bytes(script)
        return name, len(packed)

    return list(pool.map(write, range(0, len(content), CHUNK_BYTES)))
