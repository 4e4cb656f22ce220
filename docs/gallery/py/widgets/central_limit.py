import numpy as np

from tiza.kit import Area, Axis, Curve, Histogram, IntSlider, Line, Plot, Row, Seed, Sketch, View, Widget

X = np.linspace(0, 10, 51)


class CentralLimit(Widget):
    title = "The central limit theorem"
    shape = Sketch(X, np.exp(-X) + 0.7 * np.exp(-((X - 8) ** 2)), low=0.001, high=1, label="population")
    n = IntSlider(1, 40, value=8, label="sample size $n$")
    seed = Seed()

    def view(self) -> View:
        chances = self.shape / self.shape.sum()
        mean = chances @ X
        spread = np.sqrt(chances @ (X - mean) ** 2 / self.n)
        means = np.random.default_rng(self.seed).choice(X, (2000, self.n), p=chances).mean(axis=1)

        def normal(x: np.ndarray) -> np.ndarray:
            return np.asarray(np.exp(-0.5 * ((x - mean) / spread) ** 2) / (spread * np.sqrt(2 * np.pi)))

        population = [Area(X, self.shape, color="teal"), Line(X, self.shape, color="teal")]
        bars = Histogram(means, bins=np.linspace(-0.1, 10.3, 27), density=True)
        unmarked = Axis(0, 1, hidden=True)
        return Row(
            Plot(population, x=(0, 10), y=unmarked, title="Draw a population", pointer="shape"),
            Plot(bars, Curve(normal, color="orange"), x=(0, 10), title="2,000 means, and a normal curve"),
        )
