"""The worker and its client, in a site whose only script hands the client to the test."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.pyodide.support import wheel
from tests.support import QuietHandler, axe_violations, run_tiza, watched_page, write_files

MAIN = """\
import { Python, shared } from "../python/client.js";
async function run(python, code, options = {}) {
  const parts = [];
  const onEmit = (part) => parts.push(part.text ?? part.html);
  try {
    const reply = await python.request({ op: "cell", code, number: 1 }, { onEmit, ...options });
    return reply.failure?.message ?? parts.join("").trim();
  } catch (error) {
    return `rejected: ${error.reason}`;
  }
}
Object.assign(window, { Python, shared, run });
"""
FORMULA = """\
from IPython.display import Math, display
display(Math(r"\\R^2"))
print(" and then")"""
BOOK = {
    "content/book.toml": """\
title = "Book"
language = "en"
packages = ["extra-1.0-py3-none-any.whl"]
macros = {R = '\\mathbb{R}'}
""",
    "content/a.md": "# A\n\n```{code-cell} python\n1\n```\n",
    "content/b.md": "# B\n\n```{code-cell} python\nimport extra\n```\n",
    "theme/js/entries/main.js": MAIN,
    **wheel("extra"),
}
SQUARES = "import numpy as np; print((np.arange(2000, 2600)**2).sum())"


def run(page, code, python="shared()", **options):
    return page.evaluate(f"([code, options]) => run({python}, code, options)", [code, options])


@pytest.fixture(scope="module")
def site(make_site):
    return make_site(BOOK)


@pytest.fixture(scope="module")
def offline(site, browser):
    with watched_page(browser, offline=True) as page:
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto((site / "a.html").as_uri())
        yield page


def fetched(page):
    return {match[1] for url in page.requested if (match := re.search(r"assets/(katex|python-[a-z]+)", url))}


def test_the_rest_of_python_and_katex_load_only_when_asked_for(offline):
    assert fetched(offline) == set()
    assert run(offline, SQUARES) == "3190620100"
    first = fetched(offline)
    assert first.isdisjoint({"katex", "python-random", "python-library", "python-package"})

    html = run(offline, FORMULA)
    assert '<span class="math' in html
    assert 'mathvariant="double-struck"' in html
    assert html.endswith("and then")
    assert fetched(offline) - first == {"katex"}

    assert run(offline, "import xml.dom.minidom as m; print(m.parseString('<a/>').firstChild.tagName)") == "a"
    assert "python-library" in fetched(offline)
    expect(offline.locator(".python-progress")).to_have_count(0)


def test_a_running_worker_takes_the_packages_of_the_next_page(offline, site):
    assert run(offline, "kept = 7; import extra") == "ModuleNotFoundError: No module named 'extra'"
    turn_to(offline, site / "b.html")
    assert run(offline, "import extra; print(extra.VERSION, kept)") == "1.0 7"


def turn_to(page, file, **changes):
    """Replace the page's data, as following a link does."""
    page.evaluate(
        """([html, changes]) => {
          const data = new DOMParser().parseFromString(html, "text/html").getElementById("tiza-page");
          data.textContent = JSON.stringify({...JSON.parse(data.textContent), ...changes});
          document.getElementById("tiza-page").replaceWith(data);
        }""",
        [file.read_text(encoding="utf-8"), changes],
    )


def test_a_new_edition_gets_a_new_worker_with_new_chance_and_the_readers_files(offline, site):
    chance = "import random, numpy.random as r; print(random.random(), r.rand(), r.default_rng().random())"
    offline.evaluate("shared().putFile('/tmp/up/año.txt', new TextEncoder().encode('añadido'))")
    before = run(offline, f"kept = 7; {chance}").split()
    turn_to(offline, site / "a.html", build="another")
    assert run(offline, "kept") == "NameError: name 'kept' is not defined"
    assert len({*before, *run(offline, chance).split()}) == 6
    assert run(offline, "print(open('/tmp/up/año.txt').read())") == "añadido"


def test_ending_one_interpreter_leaves_the_other_alive(offline):
    offline.evaluate("window.own = new Python({complete: true}), null")
    run(offline, "kept = 8")
    both = "Promise.all([run(own, 'while True: pass', {timeout: 300}), run(own, 'print(1)')])"
    assert offline.evaluate(both) == ["rejected: timeout", "rejected: stopped"]
    assert run(offline, "import os; os.abort()", "own") == "rejected: crashed"
    assert offline.evaluate("own.state") == "failed"
    early = "(() => { const result = run(own, 'print(1)'); own.stop(); return result })()"
    assert offline.evaluate(early) == "rejected: stopped"
    assert run(offline, "print(kept)") == "8"
    assert offline.problems == []


class NoTypes(QuietHandler):
    """As a learning platform serves what it does not know."""

    def guess_type(self, path):
        return (
            "text/html" if path.endswith(".html") else "text/css" if path.endswith(".css") else "text/plain"
        )


def test_it_runs_in_a_sandboxed_frame_under_a_sub_path_with_wrong_types(site, serve, page):
    frame = (
        f'<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="{site.name}/a.html"></iframe>'
    )
    page.goto(serve(write_files(site.parent, {"host.html": frame}), NoTypes) + "host.html")
    assert run(page.frames[1], SQUARES) == "3190620100"
    # Fonts are the theme's concern, and this site's own main script does not see to them.
    page.problems[:] = [text for text in page.problems if "woff2" not in text and "ERR_FAILED" not in text]


def test_each_way_of_failing_to_load_is_reported_and_can_be_retried(site, serve, page):
    fault, release = {}, threading.Event()

    class Faulty(QuietHandler):
        def do_GET(self):
            if not fault or fault["file"] not in self.path:
                return super().do_GET()
            if fault["body"] is None:
                return release.wait()
            self.send_response(200)
            self.end_headers(keep=fault["body"].startswith(b"<html>"))
            return self.wfile.write(fault["body"])

        def end_headers(self, keep=False):
            """The browser keeps only the notices: the worst case for a retry."""
            self.send_header("Cache-Control", "max-age=600" if keep else "no-store")
            super().end_headers()

    page.clock.install()
    page.goto(serve(site, Faulty) + "a.html")
    another_part = next(site.glob("assets/python-data-*")).read_bytes()
    for file, body in [
        ("assets/worker", b"<html>Please sign in</html>"),
        ("python-numpy", b"<html>Please sign in</html>"),
        ("python-lean", another_part[:40] + b'")'),
        ("python-wasm", another_part),
        ("python-lean", another_part),
    ]:
        fault.update(file=file, body=body)
        assert run(page, "print(1)") == "rejected: unavailable", file
        assert page.evaluate("shared().state") == "failed"
        expect(page.locator(".python-progress")).to_have_count(0)

    fault.update(file="python-book", body=None)
    page.evaluate("run(shared(), 'print(1)').then((text) => { window.outcome = text }), null")
    bar = page.get_by_role("progressbar", name="Loading Python")
    expect(bar).to_have_attribute("value", re.compile(r"0\.8"))
    assert [line for line in axe_violations(page) if "python-progress" in line] == []
    while not page.evaluate("window.outcome"):
        page.clock.fast_forward(61_000)
    assert page.evaluate("outcome") == "rejected: unavailable"

    fault.update(file="python-random", body=b"")
    assert run(page, SQUARES) == "3190620100"
    assert run(page, "np.random") == "rejected: unavailable"
    release.set()
    page.problems.clear()


def test_it_runs_from_a_single_file(site, page, tmp_path):
    single = tmp_path / "lesson.html"
    result = run_tiza("export", "html", site.parent, "--page", "b", "-o", single)
    assert result.returncode == 0, result.stderr
    page.goto(single.as_uri())
    assert run(page, f"import extra, fractions; {SQUARES}") == "3190620100"
    assert 'class="katex"' in run(page, FORMULA)
