"""The form in which the runtime travels. `theme/js/python/archive.js` reads it.

A part is one run of bytes, most often an archive of files. It is cut into chunks, each of them xz as base64
in a classic script: nothing else loads from `file://`, in a sandboxed frame and with any server's MIME types.
"""

import base64
import json
import lzma
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tiza.model.names import slug
from tiza.pyodide import changes
from tiza.system import cache

CHUNK_BYTES = 3_000_000
"""Before compression: reading one is a short task for the page, and one step of its progress bar."""

_TIGHT = {"id": lzma.FILTER_LZMA2, "dict_size": CHUNK_BYTES, "preset": 6, "lc": 4, "pb": 0}
_QUICK = {**_TIGHT, "preset": 0}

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


def archive(files: Mapping[str, bytes], later: Mapping[str, Mapping[str, bytes]] | None = None) -> bytes:
    """`later` has the files of other parts, by part. They get stand-ins, which fetch the part when opened."""
    paths = sorted(files)
    present = [[path, len(files[path])] for path in paths]
    absent = [[path, len(data), part] for part, held in (later or {}).items() for path, data in held.items()]
    index = json.dumps(present + absent, separators=(",", ":"))
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def cached_parts(
    kind: str, key: str, make: Callable[[], Mapping[str, bytes]], *, tight: Collection[str] = ()
) -> Parts:
    """The chunks of the parts that `make` gives, which is called only if they are not in the cache."""
    key = cache.digest(key, changes.cache_key(__file__))
    return read_parts(cache.folder(kind, key, lambda folder: write_parts(folder, make(), tight=tight)))


def write_parts(folder: Path, parts: Mapping[str, bytes], *, tight: Collection[str] = ()) -> None:
    """The `tight` parts, which readers wait for, come out a sixth smaller and take five times as long."""

    def write(part: str, start: int) -> tuple[str, int]:
        method = _TIGHT if part in tight and changes.uses("xz") else _QUICK
        piece = parts[part][start : start + CHUNK_BYTES]
        packed = lzma.compress(piece, check=lzma.CHECK_CRC32, filters=[method])
        script = b'tizaDeliver("%s")\n' % base64.b64encode(packed)
        name = f"python-{slug(part)}-{cache.digest(script, str(start))[:10]}.js"
        (folder / name).write_bytes(script)
        return name, len(packed)

    with ThreadPoolExecutor() as pool:
        jobs = {
            part: [pool.submit(write, part, start) for start in range(0, len(content), CHUNK_BYTES)]
            for part, content in parts.items()
        }
    index = {part: [job.result() for job in chunks] for part, chunks in jobs.items()}
    (folder / "parts.json").write_text(json.dumps(index), encoding="ascii")


def unpacked(script: Path) -> Path:
    """A file with a chunk's content. Node would spend a third of Python's start on this, each time."""

    def fill(folder: Path) -> None:
        packed = base64.b64decode(script.read_bytes().split(b'"')[1])
        (folder / "content").write_bytes(lzma.decompress(packed))

    return cache.folder("unpacked", script.stem, fill) / "content"


def read_parts(folder: Path) -> Parts:
    index = json.loads((folder / "parts.json").read_bytes())
    return {part: [Chunk(folder / name, size) for name, size in chunks] for part, chunks in index.items()}
