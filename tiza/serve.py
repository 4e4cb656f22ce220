"""`tiza serve`: the site from memory, on loopback, rebuilt as its sources change."""

import contextlib
import errno
import json
import queue
import sys
import threading
import time
import webbrowser
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit

import click
import watchfiles

from tiza.build import Builder
from tiza.diagnostics import Report, TizaError, explain
from tiza.render.script_data import folder_digest
from tiza.render.site import render_site
from tiza.system.files import SITE_MARKER
from tiza.system.pipes import OutdatedError, outdated
from tiza.system.site_files import Content, media_type, read
from tiza.system.theme_files import THEME

_USUAL_PORT = 8000
_LONG_POLL = 20
_SAMPLE = 20
_HEAD_START = 0.2
_BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Tiza</title><body></body></html>'


@dataclass(frozen=True, slots=True)
class State:
    files: Mapping[str, Content] = field(default_factory=dict)
    """The last good site."""
    built: str = ""
    """Names that site."""
    attempt: str = ""
    """Names the last build, good or not."""
    messages: list[str] = field(default_factory=list)
    failed: bool = False
    behind: frozenset[str] = frozenset()
    """Pages whose Python has yet to run again. A request for one waits."""


class Preview(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this would let two previews share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, root: Path) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.source = f"/{quote(root.name)}-{folder_digest(root)}/"
        """Stands for the book's address in readers' storage, as other books take the real one in turn."""
        self.state = State()
        self.changed = threading.Condition()
        self.viewed = ""
        """The page that was last asked for. After a save, it is brought up to date before the others."""

    def publish(self, state: State) -> None:
        with self.changed:
            self.state = state
            self.changed.notify_all()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser hangs up whenever its reader moves on."""
        if not isinstance(error := sys.exception(), ConnectionError) and isinstance(error, Exception):
            click.echo(f"tiza: error: {explain(error)}", err=True)


class Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        # Another site could otherwise read the draft by pointing a name of its own at this machine.
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        address = urlsplit(self.path)
        name, seen = unquote(address.path)[1:], parse_qs(address.query).get("seen", [""])[0]
        if name.endswith("/") or not name:
            name += "index.html"
        if name.endswith(".html") and not name.startswith("assets/"):
            self.server.viewed = name

        def can_answer() -> bool:
            return self.server.state.attempt not in ("", seen) and name not in self.server.state.behind

        with self.server.changed:
            self.server.changed.wait_for(can_answer, _LONG_POLL if name == ".tiza/state" else None)
            state = self.server.state
        if name == ".tiza/state":
            news = {key: getattr(state, key) for key in ("built", "attempt", "messages", "failed")}
            self._send(HTTPStatus.OK, "state.json", json.dumps(news).encode())
        elif name == ".tiza/reload.js":
            self._send(HTTPStatus.OK, name, (THEME / "js/preview/reload.js").read_bytes())
        else:
            self._send_file(state, name)

    def _send_file(self, state: State, name: str) -> None:
        status = HTTPStatus.OK
        if name not in state.files:
            status, name = HTTPStatus.NOT_FOUND, "404.html"
        data = read(state.files.get(name, _BLANK))
        if name.endswith(".html") and not name.startswith("assets/"):
            facts = f'data-built="{state.built}" data-book-source="{self.server.source}"'
            data += f'<script src="/.tiza/reload.js" {facts}></script>'.encode()
        self._send(status, name, data)

    def _send(self, status: HTTPStatus, name: str, data: bytes) -> None:
        hashed = name.startswith("assets/")
        self.send_response(status)
        self.send_header("Content-Type", media_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-store")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        pass


def serve(root: Path, port: int | None, show: bool, *, teacher: bool = False) -> None:
    with _listen(port, root) as server, Builder(root, teacher=teacher) as builder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        click.echo(f"Serving {root.name} at {address} (Ctrl+C stops it)")
        if show:
            webbrowser.open(address)
        closing = threading.Event()
        saves: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()
        watcher = threading.Thread(target=_watch, args=(root, saves, closing), daemon=True)
        watcher.start()
        try:
            while True:
                _wait_for_save(saves)
                with contextlib.suppress(OutdatedError):
                    _bring_up_to_date(root, builder, server)
        finally:
            closing.set()
            watcher.join()


def _watch(root: Path, saves: queue.SimpleQueue[Exception | None], closing: threading.Event) -> None:
    """In a thread of its own, so that a save is seen during a build. It queues None, or a fault."""
    turns = watchfiles.watch(
        root,
        watch_filter=lambda _, path: _matters(root, Path(path)),
        step=15,
        rust_timeout=200,
        yield_on_timeout=True,
        ignore_permission_denied=True,
        stop_event=closing,
    )
    try:
        # The first, empty, turn comes once the watcher is running, so no save can slip past the first build.
        for turn, changes in enumerate(turns):
            if changes or turn == 0:
                outdated.set()
                saves.put(None)
    except Exception as error:
        saves.put(error)


def _wait_for_save(saves: queue.SimpleQueue[Exception | None]) -> None:
    """One build serves all the saves so far."""
    seen = False
    while not (seen and saves.empty()):
        # With no timeout, Ctrl+C could not interrupt the wait on Windows.
        with contextlib.suppress(queue.Empty):
            if fault := saves.get(timeout=0.2):
                raise fault
            seen = True
            outdated.clear()


def _listen(port: int | None, root: Path) -> Preview:
    try:
        return Preview(_USUAL_PORT if port is None else port, root)
    except OSError as error:
        if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return Preview(0, root)
        raise TizaError(f"cannot use port {port}: {error.strerror}; choose another with --port") from error


def _matters(root: Path, path: Path) -> bool:
    parts = path.relative_to(root).parts
    if any(
        part.startswith(".") or part in ("__pycache__", "node_modules") or part.endswith("~")
        for part in parts
    ):
        return False
    return not (parts and (root / parts[0] / SITE_MARKER).exists())


def _bring_up_to_date(root: Path, builder: Builder, server: Preview) -> None:
    started, viewed = time.perf_counter(), server.viewed
    server.publish(state := _rebuild(root, builder, server.state, viewed))
    if state.behind:
        early = state
        # The browser fetches the first page meanwhile, and would wait for this thread.
        if outdated.wait(_HEAD_START):
            return
        state = _rebuild(root, builder, early, "")
        # That page has been reloaded already. Only if it shows another page's result need it be again.
        if read(state.files.get(viewed, b"")) == read(early.files.get(viewed, b"")):
            state = replace(state, built=early.built)
        server.publish(state)
    for line in state.messages:
        click.echo(line, err=True)
    click.echo("Waiting for a fix" if state.failed else f"Built in {time.perf_counter() - started:.2f} s")


def _rebuild(root: Path, builder: Builder, last: State, first: str) -> State:
    report, fatal = Report(), []
    state = replace(last, attempt=str(time.time_ns()), failed=True, behind=frozenset())
    try:
        compiled = builder.compile(report, first=first)
        if not report.failed:
            site = render_site(compiled, keepable=True, preview=True)
            # Pages are drawn when asked for, which is too late to report a fault in the book's own templates.
            if site.shared.templates.replaced:
                for page in compiled.book.pages[:_SAMPLE]:
                    read(site.files[page.url])
            state = State(site.files, state.attempt, state.attempt, behind=compiled.behind)
    except OutdatedError:
        raise
    except Exception as error:
        if isinstance(error, TizaError) and error.place:
            report.error(error.place, error.message)
        else:
            fatal.append(f"tiza: error: {explain(error)}")
    return replace(state, messages=report.lines(root) + fatal)
