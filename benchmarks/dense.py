"""Frames a second of a large heat map and a large scatter as they follow a slider, and their weights."""

from pathlib import Path

from benchmarks.bench import LIVE, TIZA, Bench, fresh_page, target, timed

_WIDGET = """# {name}

:::{{widget}} {name}
```{{widget-code}}
import numpy as np
from tiza.kit import *

X, Y = np.meshgrid(np.linspace(-4, 4, 256), np.linspace(-4, 4, 256))
R = np.hypot(X, Y)
NOISE = np.random.default_rng(0).normal(size=(256, 256))
U, V = np.random.default_rng(1).normal(size=(2, 10_000))

class Dense(Widget):
    k = Slider(0, 1, value=0.5)

    def view(self):
        return {plot}
```
:::
"""
PLOTS = {
    "heat-map": "Plot(Heatmap(np.sin(8 * self.k * R) + X / 4))",
    "noisy-heat-map": 'Plot(Heatmap(self.k * X + NOISE), color="diverging")',
    "scatter": "Plot(Dots(U, self.k * U + V), x=(-4, 4), y=(-5, 5))",
    "coloured-scatter": "Plot(Dots(U, self.k * U + V, color=U * V), x=(-4, 4), y=(-5, 5))",
}
_FRAMES = 120
_FOLLOW = """async (root, count) => {
  const slider = root.querySelector("input[name=k]");
  const painted = () => new Promise(requestAnimationFrame);
  let frames = 0;
  new MutationObserver(() => { frames += 1; }).observe(root.querySelector(".plot-drawing"), {
    subtree: true, childList: true, attributes: true,
  });
  // As under a finger, the slider moves once for each frame of the screen. Only changed frames count.
  const began = await painted();
  let shown = 0;
  for (let step = 0; shown < count; step++) {
    slider.value = (step % 97) / 100;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    frames = 0;
    await painted();
    if (frames) shown += 1;
  }
  return (performance.now() - began) / count;
}"""


def build(folder: Path) -> Path:
    (folder / "content").mkdir(parents=True)
    pages = {name: _WIDGET.format(name=name, plot=plot) for name, plot in PLOTS.items()}
    for name, text in {"index": "# Dense plots", **pages}.items():
        (folder / "content" / f"{name}.md").write_text(text, encoding="utf-8")
    timed(*TIZA, "build", folder)
    return folder / "site"


def run(bench: Bench) -> None:
    site = build(bench.folder / "dense")
    for name in PLOTS:
        file = site / f"{name}.html"
        with fresh_page() as page:
            page.goto(file.as_uri())
            milliseconds = page.locator(LIVE).evaluate(_FOLLOW, _FRAMES)
        target(f"{name}: ms between frames ({1000 / milliseconds:.0f} a second)", milliseconds, 1000 / 30)
        target(f"{name}: the page in kB", file.stat().st_size / 1000, 200)
