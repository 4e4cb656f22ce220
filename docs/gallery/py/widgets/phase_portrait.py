import numpy as np

from tiza.kit import Axis, Click, Dots, Function, Plot, Streamlines, View, Widget, action


class PhasePortrait(Widget):
    title = "A phase portrait"
    dx = Function("y", variables="x y", label=r"$\dot x$")
    dy = Function("-sin x - 0.25y", variables="x y", label=r"$\dot y$")
    start = Click((-3.5, 2.2), label="starting point")

    @action("Van der Pol")
    def van_der_pol(self) -> None:
        self.dx, self.dy, self.start = "y", "(1 - x²) y - x", (0.2, 0)

    @action("Pendulum")
    def pendulum(self) -> None:
        self.restore()

    def field(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.dx(x, y), self.dy(x, y)

    def view(self) -> View:
        start = np.array(self.start)
        return Plot(
            Streamlines(self.field, color="grey", width=1),
            Streamlines(self.field, starts=start, color="orange", width=2.5, label="trajectory"),
            Dots(start, color="orange"),
            x=Axis(-5, 5, label="$x$"),
            y=Axis(-3, 3, label="$y$"),
            pointer="start",
        )
