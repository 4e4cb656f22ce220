"""The files of a site before they are written, packed or served."""

import functools
import mimetypes
from collections.abc import Callable
from pathlib import Path

Content = bytes | Path | Callable[[], bytes]
"""A file of the site: its bytes, a file to copy, or what makes it, so that no book is all in memory."""


def read(content: Content) -> bytes:
    if isinstance(content, bytes):
        return content
    return content.read_bytes() if isinstance(content, Path) else content()


@functools.cache
def _types() -> mimetypes.MimeTypes:
    """Python's own table: the one in the Windows registry may call a script plain text."""
    return mimetypes.MimeTypes()


def media_type(name: str) -> str:
    return _types().guess_type(name)[0] or "application/octet-stream"
