import numpy as np

from tiza.kit import ColorScale, Heatmap, Paint, Plot, Readout, Simulation, Slider, View, Widget

ROWS, COLUMNS = np.ogrid[:40, :64]
RING = np.abs(np.hypot(ROWS - 20, COLUMNS - 22) - 10) < 2.5
BAR = (np.abs(COLUMNS - 48) < 3) & (np.abs(ROWS - 20) < 12)


class Heat(Widget):
    title = "The heat equation"
    start = Paint(100.0 * (RING | BAR), brush=100, radius=2, toggle=False, label="hot spots")
    alpha = Slider(0.01, 0.25, value=0.2, step=0.01, label=r"diffusivity $\alpha$")

    def diffuse(self, u: np.ndarray, step: int) -> np.ndarray:
        edged = np.pad(u, 1, mode="edge")  # No heat leaves the plate.
        around = edged[:-2, 1:-1] + edged[2:, 1:-1] + edged[1:-1, :-2] + edged[1:-1, 2:]
        return np.asarray(u + self.alpha * (around - 4 * u))

    plate = Simulation(lambda self: self.start, diffuse, rate=40)

    def changed(self, name: str) -> None:
        if name == "start":
            self.restore("plate")

    def view(self) -> View:
        u = self.plate.value
        scale = ColorScale(0, 100, scheme="heat", label="temperature (°C)")
        return [
            Plot(Heatmap(u, x=(0, 1.6), y=(0, 1), smooth=True), color=scale, equal=True, pointer="start"),
            Readout("hottest", u.max(), digits=1, unit="°C"),
            Readout("mean", u.mean(), digits=1, unit="°C"),
        ]
