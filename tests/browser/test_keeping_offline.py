"""A book that a reader keeps in the browser, read with its server stopped."""

import contextlib
import functools
import threading

from playwright.sync_api import expect

from tests.browser.sample_book import FILES
from tests.support import QuietHandler, QuietServer, run_tiza, write_files

KEEP = "[data-action=keep-offline]"
QUESTION = ":::{question} sum\nTwo and two?\n\n- [x] Four\n- [ ] Five\n:::\n"
KEPT = "async (text) => (await (await caches.match('offline.json'))?.text())?.includes(text)"


class Host:
    """A web host that can be stopped, and started again at the same address."""

    def __init__(self, folder):
        self.folder, self.port, self.asked, self.broken = folder, 0, [], ""

    @contextlib.contextmanager
    def running(self):
        host = self

        class Handler(QuietHandler):
            def do_GET(self):
                host.asked.append(self.path)
                return self.send_error(503) if host.broken and host.broken in self.path else super().do_GET()

            def end_headers(self):
                # Nothing may come from the browser's ordinary cache.
                self.send_header("Cache-Control", "no-store")
                super().end_headers()

        server = QuietServer(("127.0.0.1", self.port), functools.partial(Handler, directory=str(self.folder)))
        self.port = server.server_port
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{self.port}/"
        finally:
            server.shutdown()
            server.server_close()


def publish(book, output, files):
    result = run_tiza("build", write_files(book, files), "-o", output)
    assert result.returncode == 0, result.stderr


def keep(page, address):
    page.goto(address)
    page.click(KEEP)
    expect(page.locator(KEEP)).to_have_attribute("data-state", "done")


def wait_until_kept(page, site):
    listing = (site / "offline.json").read_text(encoding="utf-8")
    for _ in range(600):
        if page.evaluate(KEPT, listing):
            return
        page.wait_for_timeout(100)
    raise AssertionError("the new edition was not stored")


def test_the_whole_book_is_kept_and_a_new_edition_replaces_it(tmp_path, page):
    widget, site = FILES["py/widgets/double.py"], tmp_path / "www/mis cursos"
    lesson = f"# Año\n\n```{{widget}} double\n```\n\n```{{code-cell}} python\nprint(6 * 7)\n```\n\n{QUESTION}"
    publish(tmp_path / "book", site, {"content/año.md": lesson, "py/widgets/double.py": widget})
    (name,) = {path.name for path in site.glob("a*.html")}
    host = Host(tmp_path / "www")

    def use(result):
        page.goto(f"{address}mis cursos/{name}")
        expect(page.locator("[data-widget]")).to_have_attribute("data-state", "live")
        page.locator("input[name=x]").press("End")
        expect(page.locator("[data-readout=double]")).to_have_attribute("data-value", result)

    with host.running() as address:
        page.goto(f"{address}mis cursos/")
        said = int(page.inner_text(KEEP).split("about ")[1].split()[0])
        assert [path for path in host.asked if "offline" in path or "manifest" in path] == []
        assert page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
        keep(page, f"{address}mis cursos/")
        assert 0.8 < page.evaluate("navigator.storage.estimate()")["usage"] / (said * 1e6) < 1.2
        tools = page.context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        refusals = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {refusal["errorId"] for refusal in refusals} <= {"in-incognito"}
    use("20")
    page.click("[data-action=run]")
    expect(page.locator("[data-cell]")).to_have_attribute("data-state", "done")
    page.get_by_label("Four").check()
    page.click("[data-action=check]")
    expect(page.locator(KEEP)).to_have_attribute("data-state", "done")

    publish(tmp_path / "book", site, {"py/widgets/double.py": widget.replace("2 * self.x", "3 * self.x")})
    with host.running():
        use("30")
        wait_until_kept(page, site)
    use("30")
    expect(page.locator("#question-sum")).to_have_attribute("data-result", "right")
    page.problems.clear()  # The browser logs each look for a new edition that finds no server.


def test_books_on_one_origin_and_a_download_that_fails(tmp_path, page):
    publish(tmp_path / "outer", tmp_path / "www", {"index.md": "# Outer", "one.md": "# Outer lesson"})
    publish(tmp_path / "inner", tmp_path / "built", {"index.md": "# Inner", "one.md": "# Inner lesson"})
    (tmp_path / "built").rename(tmp_path / "www/inner")
    host = Host(tmp_path / "www")
    with host.running() as address:
        keep(page, address)
        page.goto(f"{address}inner/")
        expect(page.locator(KEEP)).to_have_attribute("data-state", "absent")
        host.broken = "one.html"
        page.click(KEEP)
        expect(page.locator(KEEP)).to_have_attribute("data-state", "failed")
        host.broken, host.asked[:] = "", []
        page.click(KEEP)
        expect(page.locator(KEEP)).to_have_attribute("data-state", "done")
        assert [path for path in host.asked if path.endswith(".woff2")] == []
        page.goto(address)
        page.click("[data-action=remove-offline]")
        expect(page.locator(KEEP)).to_have_attribute("data-state", "absent")
    page.goto(f"{address}inner/one.html")
    expect(page.locator("h1")).to_have_text("Inner lesson")
    assert page.evaluate("caches.keys()") == [f"tiza-offline {address}inner/"]
    page.problems.clear()  # The refused download.
