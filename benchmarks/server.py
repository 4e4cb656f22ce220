"""A loopback server like GitHub Pages: ten minutes of caching, usually gzip, and perhaps a slow line."""

import contextlib
import functools
import gzip
import math
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript"}
_TYPES |= {".wasm": "application/wasm", ".json": "application/json", ".svg": "image/svg+xml"}
_CHUNK = 16_384


@functools.cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, megabits: float | None, compresses: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.megabits, self.compresses = folder, megabits, compresses
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[tuple[float, str, int]] = []
        """When each request came, for what, and the size of its answer."""
        self._line, self._free_at = threading.Lock(), 0.0

    def wait_for_line(self, size: int) -> None:
        """All connections share the line."""
        if self.megabits:
            with self._line:
                self._free_at = max(self._free_at, time.monotonic() - 0.005) + size * 8 / (
                    self.megabits * 1e6
                )
                until = self._free_at
            time.sleep(max(0, until - time.monotonic()))

    def megabytes(self, since: float = 0, until: float = math.inf) -> float:
        """Sent for the requests of that span, in milliseconds since 1970."""
        return sum(size for at, _, size in self.sent if since <= at * 1e3 < until) / 1e6

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that closes hangs up."""


class _Handler(BaseHTTPRequestHandler):
    server: Host
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path)[1:]
        path = self.server.folder / name
        if not path.is_file():
            self.send_error(404)
            return
        body = _packed(path) if self.server.compresses else path.read_bytes()
        self.server.sent.append((time.time(), name, len(body)))
        self.send_response(200)
        self.send_header("Content-Type", _TYPES.get(path.suffix, "application/octet-stream"))
        if self.server.compresses:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        step = _CHUNK if self.server.megabits else len(body)
        for start in range(0, len(body), step):
            self.server.wait_for_line(len(body[start : start + step]))
            self.wfile.write(body[start : start + step])

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextlib.contextmanager
def hosting(folder: Path, megabits: float | None = None, *, compresses: bool = True) -> Iterator[Host]:
    for path in filter(Path.is_file, folder.rglob("*")):
        _packed(path)
    with Host(folder, megabits, compresses) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        yield host
        host.shutdown()
