"""Everything else that people wait for, on small and large inputs."""

import functools
import os
import random
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.bench import LIVE, ROOT, TIZA, Bench, fresh_page, show, timed
from benchmarks.visits import LESSON
from tests.browser.drivers import drive, missing_programs

_EXPORTS = {"zip": ".zip", "scorm": ".zip", "pdf": ".pdf", "ipynb": "", "moodle-xml": ".xml", "html": ".html"}


def _first_build(bench: Bench) -> float:
    """With Tiza's, npm's and pip's caches empty. It depends on the network."""
    with tempfile.TemporaryDirectory() as cache:
        empty = {"TIZA_CACHE": f"{cache}/tiza", "npm_config_cache": f"{cache}/npm", "PIP_NO_CACHE_DIR": "1"}
        return timed(*TIZA, "build", ROOT, "-o", bench.folder / "first", env=os.environ | empty)


def _commands(bench: Bench) -> None:
    starter = bench.folder / "starter"
    timed(*TIZA, "new", starter)
    books = {"a new book": (starter, "1-waves"), "this book": (ROOT, "least-squares")}
    books["200 lessons"] = bench.corpus(200, 3), "0001-leccion"
    for name, (book, lesson) in books.items():
        commands: dict[str, list[object]] = {
            "build": ["build", book, "-o", bench.folder / "out"],
            "check": ["check", book],
        }
        for kind, suffix in _EXPORTS.items():
            if not (kind == "moodle-xml" and name == "200 lessons"):
                only = ["--page", lesson] if kind == "html" else []
                commands[f"export {kind}"] = [
                    "export",
                    kind,
                    book,
                    "-o",
                    bench.folder / f"{kind}{suffix}",
                    *only,
                ]
        for label, command in commands.items():
            show(f"{label}, {name} (one run)", f"{timed(*TIZA, *command):.3g} s")


def _search(site: Path, words: str) -> float:
    with fresh_page() as page:
        page.goto((site / "0001-leccion.html").as_uri())
        page.wait_for_timeout(1000)
        started = time.perf_counter()
        page.keyboard.press("/")
        page.keyboard.type(words)
        page.wait_for_selector("dialog a mark")
        return time.perf_counter() - started


def _first_cell(site: Path) -> float:
    with fresh_page() as page:
        page.goto((site / LESSON).as_uri())
        page.wait_for_timeout(5000)
        run = """async () => {
          const began = performance.timeOrigin + performance.now();
          document.querySelector("[data-cell] [data-action=run]").click();
          return (await probe.when("[data-cell][data-state=done]") - began) / 1000;
        }"""
        return float(page.evaluate(run))


def _laboratory(site: Path, table: Path) -> float:
    with fresh_page() as page:
        page.goto((site / "laboratorio.html").as_uri())
        page.wait_for_selector(LIVE)
        page.wait_for_timeout(1000)
        started = time.perf_counter()
        page.set_input_files("[data-widget] input[type=file]", table)
        page.wait_for_selector("[data-widget]:not([data-busy]):has-text('superficie_x')")
        return time.perf_counter() - started


def _table(path: Path, rows: int) -> Path:
    chance = random.Random(rows)
    lines = (
        ";".join(f"{chance.gauss(100, 30):.2f}".replace(".", ",") for _ in range(6)) for _ in range(rows)
    )
    path.write_text("\n".join(["superficie_x;b;c;d;e;precio", *lines]))
    return path


def _many_widgets(bench: Bench) -> Path:
    book = bench.folder / "many"
    shutil.copytree(ROOT / "py", book / "py")
    (book / "content").mkdir()
    names = ("least-squares", "likelihood", "gradient-descent") * 10
    (book / "content/index.md").write_text("".join(f":::{{widget}} {name}\n:::\n\n" for name in names))
    timed(*TIZA, "build", book)
    return book / "site/index.html"


def _all_live(file: Path) -> float:
    with fresh_page() as page:
        page.goto(file.as_uri(), wait_until="commit")
        wait = "probe.when('main:has([data-state=live]):not(:has([data-widget][data-state=static]))')"
        return float(page.evaluate(f"{wait}.then((at) => (at - performance.timeOrigin) / 1000)"))


def _other_browser(name: str, site: Path) -> float:
    with drive(name) as driver:
        time.sleep(2)
        driver.get((site / LESSON).as_uri())
        wait = f"""const done = arguments[0];
          setInterval(() => document.querySelector("{LIVE}") && done(performance.now() / 1000), 10);"""
        return float(driver.execute_async_script(wait))


def run(bench: Bench) -> None:
    site, partial = bench.site, functools.partial
    show("First build of this book, caches empty (one run)", f"{_first_build(bench):.3g} s")
    _commands(bench)
    cases = {"First run of a cell": partial(_first_cell, site)}
    for lessons in (200, 2000):
        timed(*TIZA, "build", book := bench.corpus(lessons, 3))
        cases[f"First search, {lessons} lessons"] = partial(_search, book / "site", "proyeccion varianza")
    for rows in (50, 50_000):
        cases[f"Laboratory, {rows} rows of 6"] = partial(
            _laboratory, site, _table(bench.folder / f"{rows}.csv", rows)
        )
    cases["30 widgets, all live"] = partial(_all_live, _many_widgets(bench))
    for name in ("firefox", "webkit"):
        if not missing_programs(name):
            cases[f"To live, file://, {name}"] = partial(_other_browser, name, site)
    bench.compare(cases)
