"""What tests share besides fixtures."""

import contextlib
import functools
import http.server
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parent.parent


def shared_data(name):
    """A folder of other people's reference files; docs/contributing.md says where they are published."""
    if not (folder := os.environ.get("TIZA_REFERENCE_FILES")):
        pytest.skip("TIZA_REFERENCE_FILES names no folder of reference files")
    path = ROOT / folder / name
    assert path.is_dir(), f"TIZA_REFERENCE_FILES is set, but {path} is missing"
    return path


def run_tiza(*args, cwd=ROOT, env=None, timeout=900):
    return subprocess.run(
        [sys.executable, "-m", "tiza", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
    )


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_tree(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class QuietServer(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """A browser hangs up on downloads when its page closes."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextlib.contextmanager
def serving(folder, handler=QuietHandler):
    """Serve a folder on loopback, and yield its address with a final slash."""
    server = QuietServer(("127.0.0.1", 0), functools.partial(handler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


@contextlib.contextmanager
def watched_page(browser, **options):
    """A page in a new context. On leaving, `page.problems` must be empty: clear those that a test expects."""
    context = browser.new_context(**options)
    context.set_default_timeout(120_000)
    problems = []
    local = ("http://127.0.0.1:", "http://localhost:", "file:", "data:", "blob:", "about:")
    context.on("console", lambda message: message.type == "error" and problems.append(message.text))
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
    page = context.new_page()
    page.problems = problems
    try:
        yield page
    finally:
        seen = list(problems)
        context.close()
    assert seen == [], seen


def axe_violations(page, within="html", rules=None):
    """What axe-core finds against WCAG 2.2 AA and its own best practices, or against `rules`, a line each."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate((ROOT / "theme/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    chosen = {"runOnly": rules} if rules else {"rules": {"target-size": {"enabled": True}}}
    found = page.evaluate(
        "([within, options]) => axe.run(within, options).then(({ violations }) => ({ violations }))",
        [within, {**chosen, "resultTypes": ["violations"], "preload": False}],
    )
    return [
        f"{rule['id']}: {node['target']}: {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
    ]


def read_page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")
