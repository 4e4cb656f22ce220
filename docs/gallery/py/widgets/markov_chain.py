import numpy as np

from tiza.kit import Bars, Graph, Plot, Row, Seed, Simulation, Slider, View, Widget

WEATHER = ["sun", "cloud", "rain"]


class MarkovChain(Widget):
    title = "A Markov chain"
    stay = Slider(0.05, 0.85, value=0.6, step=0.05, label="chance that sun follows sun")

    def matrix(self) -> np.ndarray:
        return np.array([[self.stay, 0.9 - self.stay, 0.1], [0.3, 0.3, 0.4], [0.2, 0.3, 0.5]])

    def next_day(self, walk: tuple[int, np.ndarray], step: int) -> tuple[int, np.ndarray]:
        today, days = walk
        tomorrow = int(np.random.default_rng([self.seed, step]).choice(3, p=self.matrix()[today]))
        return tomorrow, days + np.eye(3)[tomorrow]

    walk = Simulation(lambda self: (0, np.eye(3)[0]), next_day, rate=6, label="day")
    seed = Seed()

    def changed(self, name: str) -> None:
        if name != "walk":
            self.restore("walk")

    def view(self) -> View:
        today, days = self.walk.value
        colors = ["orange" if state == today else "grey" for state in range(3)]
        limit = np.linalg.matrix_power(self.matrix(), 256)[0]
        so_far = Bars(WEATHER, days / days.sum(), opacity=0.45, label="share of days")
        in_the_end = Bars(WEATHER, limit, thickness=0.12, color="ink", label="in the long run")
        chain = Graph(WEATHER, matrix=self.matrix(), color=colors, size=1.5, digits=2)
        return Row(
            Plot(chain, aspect=1.1, description=f"Today: {WEATHER[today]}."),
            Plot(so_far, in_the_end, y=(0, 1), aspect=1.2),
        )
