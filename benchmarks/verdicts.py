"""From Enter to the verdict on screen, for each typed kind of question, once the marker has loaded."""

import functools

from benchmarks.bench import ROOT, TIZA, Bench, fresh_page, target, timed

_ANSWERS = {
    "perimeter": "sqrt(39.48)",
    "speed": "90 km/h",
    "derivative": "2x (cos²(x²/2) - sin²(x²/2))",
    "root": "5/(1+2i)",
    "eigenvector": "1/√2 (1; -1)",
    "curve": "Parabola",
}
_UNTIL_PAINTED = """async (field) => {
  const began = performance.now();
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  while (!field.closest("[data-question]").dataset.result);
  return performance.now() - began;
}"""


def run(bench: Bench) -> None:
    site = bench.folder / "kinds"
    timed(*TIZA, "build", ROOT / "tests/browser/questions/book", "-o", site)

    def verdict(name: str) -> float:
        """In a new browser, so that it is this kind's first answer."""
        with fresh_page() as page:
            page.goto((site / "index.html").as_uri())
            page.wait_for_selector("[data-marked]")
            field = page.locator(f"input[name=question-{name}]")
            field.fill(_ANSWERS[name])
            # The preview and its fonts arrive while a reader types.
            page.wait_for_timeout(1000)
            return float(field.evaluate(_UNTIL_PAINTED))

    medians = bench.compare({name: functools.partial(verdict, name) for name in _ANSWERS}, "ms")
    target("The slowest kind's verdict, ms", max(medians.values()), 100)
