"""The quick ways of starting Python give what the plain way gives, and fall back to it."""

import re

import pytest

from tests.browser.test_runtime import MAIN, SQUARES, run
from tests.pyodide.support import wheel
from tests.support import watched_page

LARGE = {
    "large/__init__.py": "",
    "large/rare.py": "def answer():\n    return 42\n" + "# padding\n" * 120_000,
    "large/table.txt": "7" * 1_100_000,
}
BOOK = {
    "content/book.toml": 'title = "Book"\nlanguage = "en"\npackages = ["large-1.0-py3-none-any.whl"]\n',
    "content/a.md": "# A\n\n```{code-cell} python\nimport large\n```\n",
    "theme/js/entries/main.js": MAIN,
    **wheel("large", files=LARGE),
}
LATE = """\
runs = globals().get("runs", 0) + 1
import importlib.resources, inspect, sqlite3, large.rare
table = importlib.resources.files("large") / "table.txt"
print(runs, large.rare.answer(), table.stat().st_size, table.read_text()[:2], "あ".encode("euc_jp").hex())
print(inspect.getsource(large.rare.answer).split()[1])
import asyncio, js
print(sqlite3.connect(":memory:").execute("select 6 * 7").fetchone()[0], js.Math.floor(2.5), end=" ")
print(type(asyncio.get_event_loop()).__name__)"""
LATE_PRINTS = "1 42 1100000 77 a4a2\nanswer():\n42 2 WebLoop"
CHANCE = "import random, numpy.random as r; print(random.random(), r.rand(), r.default_rng().random())"
# Each of these is another function of the compiled module that is linked last.
ALGEBRA = """import numpy as np, numpy.linalg as L
A = np.array([[4.0, 1], [1, 3]])
found = L.det(A), L.solve(A, [1, 2]), L.inv(A), L.svd(A)[1], L.qr(A)[1], L.eigh(A)[0], L.lstsq(A, [1, 2])[0]
print([np.round(each, 8).tolist() for each in (*found, L.cholesky(A), L.slogdet(A), L.eigvals(A).real)])"""
STORED = """async (damage) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
  const database = await done(indexedDB.open("tiza-python"));
  const store = database.transaction("starts", "readwrite").objectStore("starts");
  const keys = await done(store.getAllKeys());
  for (const key of damage ? keys : [])
    await done(store.put({ ...(await done(store.get(key))), memory: new Blob(["damaged"]) }, key));
  database.close();
  return keys.length;
}"""


@pytest.fixture(scope="module")
def address(make_site):
    return (make_site(BOOK) / "a.html").as_uri()


def visit(page, address):
    """Returns the names of the parts that this visit fetches, as it does."""
    parts = set()
    page.on("request", lambda request: parts.update(re.findall(r"python-([a-z]+)", request.url)))
    page.goto(address)
    page.evaluate("window.own = new Python({complete: true}), null")
    return parts


def test_a_cell_waits_for_what_it_lacks_and_a_return_starts_from_a_snapshot(browser, address):
    with watched_page(browser, offline=True) as page:
        parts = visit(page, address)
        assert run(page, f"import large; {SQUARES}", "own") == "3190620100"
        assert parts.isdisjoint({"more", "library", "pyodide", "tables"})
        assert run(page, LATE, "own") == LATE_PRINTS
        first = run(page, CHANCE, "own").split()
        algebra = run(page, ALGEBRA, "own")
        assert algebra.startswith("[11.0, [0.09090909, 0.63636364]")
        while not page.evaluate(STORED, False):
            page.wait_for_timeout(200)

        draws = set(first)
        for _ in range(2):
            parts = visit(page, address)
            draws.update(run(page, CHANCE, "own").split())
            assert parts.isdisjoint({"wasm", "numpy", "core"})
        assert len(draws) == 9
        assert run(page, ALGEBRA, "own") == algebra
        assert run(page, SQUARES, "own") == "3190620100"
        assert run(page, LATE, "own") == LATE_PRINTS

        page.evaluate(STORED, True)
        parts = visit(page, address)
        assert run(page, SQUARES, "own") == "3190620100"
        assert "wasm" in parts
        page.problems.clear()


def test_a_browser_that_can_neither_wait_nor_store_loads_everything_first(browser, address):
    with watched_page(browser, offline=True) as page:
        page.add_init_script("delete WebAssembly.Suspending")
        page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('refused') }")
        parts = visit(page, address)
        assert run(page, "print(1)", "own") == "1"
        assert {"more", "library", "pyodide", "tables"} <= parts
        assert run(page, LATE, "own") == LATE_PRINTS
