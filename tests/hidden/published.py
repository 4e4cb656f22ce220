"""Every byte that a site or an export gives away, with whatever is packed inside it unpacked."""

import base64
import gzip
import io
import json
import lzma
import re
import zipfile

from pypdf import PdfReader

from tests.support import read_tree

_PACKED = re.compile(rb'tizaDeliver\("([A-Za-z0-9+/=]+)"\)')
_EMBEDDED = re.compile(rb'(?:;base64,|encoding="base64"[^>]*>)([A-Za-z0-9+/=]{8,})')
_MARK = re.compile(rb"(?:secret|public)[a-z]*\d+", re.IGNORECASE)


def unpacked(data):
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield name.encode()
                yield from unpacked(archive.read(name))
        return
    if data.startswith(b"%PDF"):
        yield from (page.extract_text().encode() for page in PdfReader(io.BytesIO(data)).pages)
    yield data
    for found in _PACKED.finditer(data):
        packed = base64.b64decode(found[1])
        yield gzip.decompress(packed) if packed.startswith(b"\x1f\x8b") else lzma.decompress(packed)
    yield from (
        base64.b64decode(found[1] + b"==") for found in _EMBEDDED.finditer(data) if len(found[1]) % 4 != 1
    )


def marks(path):
    """The words like SECRET1 and PUBLIC2 in a file, or in the names and contents of a folder's files."""
    files = read_tree(path) if path.is_dir() else {"": path.read_bytes()}
    found = set()
    for name, data in files.items():
        for piece in (name.encode(), *unpacked(data)):
            lowered = piece.lower()
            if b"secret" in lowered or b"public" in lowered:
                found.update(mark.decode().upper() for mark in _MARK.findall(lowered))
    return found


def written(files, word):
    """The marks in a book's sources that start with `word`."""
    text = " ".join(f"{name} {content}" for name, content in files.items())
    return set(re.findall(rf"{word}\d+", text))


def notebook(*cells, **metadata):
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1)


def text_cell(source, **metadata):
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code_cell(source, *outputs, **metadata):
    """Each output is a MIME bundle, or text that was printed."""
    stored = [
        {"output_type": "stream", "name": "stdout", "text": each}
        if isinstance(each, str)
        else {"output_type": "display_data", "data": each, "metadata": {}}
        for each in outputs
    ]
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": source,
        "outputs": stored,
        "execution_count": 1,
    }
