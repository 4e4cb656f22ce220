"""What a class waits for: slides, keeping a book offline, and the teacher's report."""

import functools
import json
import time
from pathlib import Path

from benchmarks.bench import LIVE, ROOT, TIZA, Bench, fresh_page, timed
from benchmarks.server import hosting
from benchmarks.visits import LESSON

_CLASS_BOOK = ROOT / "tests/browser/classroom/book"
_UNTIL_PAINTED = """async ([action, shown]) => {
  const began = performance.now();
  if (action === "present") document.querySelector("[data-action=present]").click();
  else document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: action, bubbles: true }));
  do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  while (location.hash === shown);
  return (performance.now() - began) / 1000;
}"""


def _slides(lesson: Path, turns: int) -> float:
    """From the button to the first slide; or, with `turns`, the slowest of so many moves to the next."""
    with fresh_page() as page:
        page.goto(lesson.as_uri())
        page.wait_for_timeout(3000)
        times = [
            float(page.evaluate(_UNTIL_PAINTED, [action, page.evaluate("location.hash")]))
            for action in ("present", *["PageDown"] * turns)
        ]
    return max(times[1:] or times)


def _keeping(site: Path) -> float:
    with hosting(site) as host, fresh_page() as page:
        page.goto(f"{host.address}index.html")
        page.wait_for_timeout(2000)
        started = time.perf_counter()
        page.click("[data-action=keep-offline]")
        page.wait_for_selector("[data-action=keep-offline][data-state=done]")
        return time.perf_counter() - started


def _handed_in(bench: Bench) -> str:
    """One student's file, with typed answers, a drill and a task in a figure."""
    timed(*TIZA, "build", _CLASS_BOOK, "-o", site := bench.folder / "class")
    with fresh_page() as page:
        page.goto((site / "questions.html").as_uri())
        for name, text in {"number": "3/2", "quantity": "90 km/h", "formula": "2x cos(x²)"}.items():
            page.fill(f"input[name=question-{name}]", text)
            page.click(f"#question-{name} [data-action=check]")
            page.wait_for_selector(f"#question-{name}[data-result=right]")
        page.goto((site / "exercises.html").as_uri())
        page.wait_for_selector(LIVE)
        for item, field, text in (
            ("#drill-square", "input", "9"),
            ("#task-tune", "input[type=range]", "440"),
        ):
            page.fill(f"{item} {field}", text)
            page.click(f"{item} :is([data-action=check], [data-check])")
            page.wait_for_selector(f"{item}[data-result=right]")
        page.goto((site / "progress.html").as_uri())
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        return download.value.path().read_text(encoding="utf-8")


def _report(bench: Bench, work: str, students: int) -> float:
    folder = bench.folder / f"students-{students}"
    folder.mkdir(exist_ok=True)
    for number in range(1, students + 1):
        file = json.loads(work.replace("90 km/h", f"{number} km/h")) | {"student": f"Student {number}"}
        for entry in file["entries"]:
            if solved := entry["item"] == "drill-square" and entry["work"]["solved"]:
                # Each has drawn other numbers, which the report must draw again.
                solved["seed"] = number
                del solved["numbers"]
        (folder / f"{number}.json").write_text(json.dumps(file), encoding="utf-8")
    return timed(*TIZA, "report", folder, "--book", _CLASS_BOOK, "-o", bench.folder / "grades.csv")


def run(bench: Bench) -> None:
    partial, work = functools.partial, _handed_in(bench)
    timed(*TIZA, "build", large := bench.corpus(200, 3))
    cases = {f"tiza report, {count} students": partial(_report, bench, work, count) for count in (30, 1000)}
    for name, lesson in (
        ("a synthetic lesson", large / "site/0001-leccion.html"),
        ("lesson 1", bench.site / LESSON),
    ):
        cases[f"First slide, {name}"] = partial(_slides, lesson, 0)
        cases[f"Slowest of 15 next slides, {name}"] = partial(_slides, lesson, 15)
    cases["Keeping this book offline"] = partial(_keeping, bench.site)
    cases["Keeping 200 lessons offline"] = partial(_keeping, large / "site")
    bench.compare(cases)
