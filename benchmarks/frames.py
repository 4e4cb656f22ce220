"""From input to patched DOM in each widget of the book, and memory over a long drag."""

import math
import statistics

import psutil
from playwright.sync_api import Locator, Page, Worker

from benchmarks import dense
from benchmarks.bench import LIVE, Bench, fresh_page, target
from benchmarks.visits import LESSON

_STEPS = 30
_RECORD = """(root) => {
  const times = (root.times = []);
  let began;
  for (const type of ["input", "click", "pointermove", "keydown"]) {
    addEventListener(type, () => { if (!("busy" in root.dataset)) began = performance.now(); }, true);
  }
  new MutationObserver(() => {
    if ("busy" in root.dataset) return;
    times.push(performance.now() - began);
    root.done?.();
  }).observe(root, { attributeFilter: ["data-busy"] });
}"""
_LONG_DRAG = """async (point, count) => {
  const root = point.closest("[data-widget]"), { x, y } = window.grip;
  for (let step = 0; step < count; step++) {
    const at = { clientX: x + 60 * Math.cos(step / 7), clientY: y + 60 * Math.sin(step / 11) };
    const drawn = new Promise((done) => {
      const watcher = new MutationObserver(() => "busy" in root.dataset || done(watcher.disconnect()));
      watcher.observe(root, { attributeFilter: ["data-busy"] });
    });
    point.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerId: 1, buttons: 1, bubbles: true }));
    await drawn;
  }
}"""


def _grip(page: Page, handle: Locator, share: float = 0.5) -> tuple[float, float]:
    handle.evaluate("(node) => node.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = handle.bounding_box()
    assert box
    x, y = box["x"] + box["width"] * share, box["y"] + box["height"] * share
    page.mouse.move(x, y)
    page.mouse.down()
    return x, y


def _work(page: Page, widget: Locator) -> None:
    """Every slider across its range, a point, a 3-D view, each option and each button, an input at a time."""

    # A locator would search the whole page each time, on the very thread that is being timed.
    root = widget.element_handle()

    def settle() -> None:
        root.evaluate("(root) => 'busy' in root.dataset && new Promise((done) => { root.done = done })")

    for slider in widget.locator("input[type=range]:visible").all():
        box, (_, y) = slider.bounding_box(), _grip(page, slider)
        assert box
        for step in range(_STEPS):
            page.mouse.move(box["x"] + box["width"] * (0.5 + 0.48 * math.sin(step * math.tau / _STEPS)), y)
            settle()
        page.mouse.up()
    for selector, share in (("[data-point]", 0.5), ("[data-camera]", 0.06)):
        for handle in widget.locator(f"{selector}:visible").all()[:1]:
            x, y = _grip(page, handle, share)
            for step in range(2 * _STEPS):
                page.mouse.move(x + 50 * math.sin(step / 5), y + 40 * math.sin(step / 3))
                settle()
            page.mouse.up()
    for selector in ("input[type=radio]", "input[type=checkbox]", "[data-action]:not([data-action=play])"):
        for index in [*range(widget.locator(selector).count())] * 3:
            root.evaluate(
                "(root, [selector, n]) => root.querySelectorAll(selector)[n]?.click()", [selector, index]
            )
            settle()


def _renderer_memory(page: Page) -> float:
    """In MB, after collecting garbage in the page and in its worker."""
    scopes: list[Page | Worker] = [page, *page.workers]
    for scope in scopes:
        scope.evaluate("gc({type: 'major', execution: 'sync', flavor: 'last-resort'})")
    page.wait_for_timeout(2000)
    renderers = [
        p for p in psutil.Process().children(recursive=True) if "--type=renderer" in " ".join(p.cmdline())
    ]
    return float(max(process.memory_info().rss for process in renderers)) / 1e6


def latency(bench: Bench, pages: str = "*.html") -> None:
    seen = set()
    for lesson in sorted(bench.site.glob(pages), reverse=True):
        if b"data-widget=" not in lesson.read_bytes():
            continue
        with fresh_page() as page:
            page.goto(lesson.as_uri())
            page.wait_for_selector(LIVE, state="attached")
            page.wait_for_timeout(3000)
            for widget in page.locator("[data-widget]").all():
                if (name := widget.get_attribute("data-widget")) not in seen:
                    seen.add(name)
                    widget.evaluate(_RECORD)
                    for turn in ("first use", "second use"):
                        _work(page, widget)
                        times = widget.evaluate("(root) => root.times.splice(0)")
                        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
                        about = f"{len(times)} inputs, median {statistics.median(times):.1f}"
                        target(f"{name}, {turn}: p95 in ms ({about})", p95, 16)


def memory(bench: Bench) -> None:
    with fresh_page("--js-flags=--expose-gc") as page:
        page.goto((bench.site / LESSON).as_uri())
        page.wait_for_timeout(5000)
        point = page.locator(f"{LIVE} [data-point]").first
        page.evaluate("([x, y]) => { window.grip = {x, y} }", _grip(page, point))
        point.evaluate(_LONG_DRAG, 1000)
        early = _renderer_memory(page)
        point.evaluate(_LONG_DRAG, 19_000)
        late = _renderer_memory(page)
    target(f"memory after 20,000 drags over that after 1,000 ({late:.0f}/{early:.0f} MB)", late / early, 1.1)


def run(bench: Bench) -> None:
    latency(bench)
    dense.run(bench)
    memory(bench)
