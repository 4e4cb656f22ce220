"""Pixels as a PNG image in a `data:` address. The browser's Python has no imaging library."""

from __future__ import annotations

import binascii
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

_INDEXED = 3
_COLOR_TYPES = {(): 0, (3,): 2, (4,): 6}
_DIFFERENCE_FROM_ABOVE = 2


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{binascii.b2a_base64(data, newline=False).decode()}"


def indexed_images(indices: Any, palettes: Sequence[Sequence[str]]) -> list[str]:
    """The same bytes under each palette of `#rrggbb` colours. Index 0 is clear; 1 is a palette's first."""
    header, pixels = _header(indices, _INDEXED), _pixels(indices)
    tables = (bytes.fromhex("000000" + "".join(color[1:] for color in palette)) for palette in palettes)
    return [_image(header + _chunk(b"PLTE", table) + _chunk(b"tRNS", b"\0") + pixels) for table in tables]


def direct_image(levels: Any) -> str:
    """From bytes of shape (rows, columns) in grey, (rows, columns, 3) in colour, or 4 with opacity."""
    return _image(_header(levels, _COLOR_TYPES[levels.shape[2:]]) + _pixels(levels))


def _image(chunks: bytes) -> str:
    return data_address("image/png", b"\x89PNG\r\n\x1a\n" + chunks + _chunk(b"IEND", b""))


def _header(pixels: Any, color_type: int) -> bytes:
    height, width = pixels.shape[:2]
    return _chunk(b"IHDR", width.to_bytes(4) + height.to_bytes(4) + bytes([8, color_type, 0, 0, 0]))


def _pixels(pixels: Any) -> bytes:
    rows = pixels.reshape(len(pixels), -1)
    lines = np.full((len(rows), 1 + rows.shape[1]), _DIFFERENCE_FROM_ABOVE, dtype=np.uint8)
    lines[:, 1:] = rows
    lines[1:, 1:] -= rows[:-1]
    # Looking only for runs is several times faster than the usual search, and packs such differences as well.
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return _chunk(b"IDAT", packer.compress(lines.tobytes()) + packer.flush())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
