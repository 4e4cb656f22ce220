"""Gradient descent on a line's two numbers, seen on the bowl, on the data and as a learning curve."""

import math
from functools import lru_cache

import numpy as np

from regression import gradient_descent, line, max_learning_rate, mse, standardize
from regression.descent import Descent
from regression.inputs import Array
from studies.taxi_rides import DISTANCE, DISTANCE_AXIS, FARE, FARE_AXIS, MSE, RIDES
from tiza.kit import (
    Axis,
    Camera,
    Choice,
    Contours,
    Controls,
    Curve,
    Dots,
    Dots3D,
    IntSlider,
    Label,
    Line,
    Line3D,
    Note,
    Player,
    Plot,
    Plot3D,
    Point,
    Readout,
    Row,
    Rule,
    Segments,
    Slider,
    Surface,
    T,
    Toggle,
    View,
    Widget,
    action,
    number,
)

START = (-3.0, 6.5)
W_RANGE, B_RANGE = (-4, 8), (-2, 10)
START_B_RANGE = (0, 8)  # from further out, the path would leave the map on its way to the valley
RIM = 80  # the height at which the 3-D bowl is cut
CEILING = 1000  # a diverging run is shown until its loss passes this, which is far outside every panel
CLOSE = 1.01  # a loss within 1% of the least counts as having arrived
OPTIMUM = T(es="óptimo", en="optimum")


class Bowl:
    """The mean squared error of every line through the rides, with the distances measured as `x`."""

    def __init__(self, x: Array, axis: Axis) -> None:
        self.x, self.axis = x, axis
        self.w, self.b = line(x, FARE)
        self.least = mse(FARE, self.w * x + self.b)
        self.limit = max_learning_rate(x)
        self.mean, self.variance = float(x.mean()), float(x.var())

    def height(self, w: Array, b: Array) -> Array:
        """A line pays for the wrong slope, and for the wrong height above the mean of x."""
        tilt, lift = w - self.w, b - self.b
        return self.least + self.variance * tilt**2 + (self.mean * tilt + lift) ** 2


RAW = Bowl(DISTANCE, DISTANCE_AXIS)
STANDARD = Bowl(
    standardize(DISTANCE)[0], Axis(-2, 2, label=T(es="distancia estandarizada", en="standardised distance"))
)


@lru_cache(maxsize=2)
def descend(bowl: Bowl, rate: float, steps: int, w: float, b: float) -> Descent:
    return gradient_descent(bowl.x, FARE, rate=rate, steps=steps, w=w, b=b)


def arrival(bowl: Bowl, run: Descent) -> int | None:
    """The first iteration that is close to the least loss, if any is."""
    close = np.flatnonzero(run.loss <= CLOSE * bowl.least)
    return int(close[0]) if len(close) else None


class GradientDescent(Widget):
    title = T(es="Cuesta abajo, paso a paso", en="Downhill, a step at a time")
    wide = True

    picture = Choice(
        {"map": T(es="curvas de nivel", en="contours"), "surface": T(es="en 3D", en="in 3-D")},
        label=T(es="vista", en="view"),
    )
    # With 103 steps to a decade, the track has 0.002, 0.05 and 0.5, which the lesson names.
    rate = Slider(
        0.001, 1.5, step=1 / 103, value=0.06, log=True, label=T(es=r"tasa $\alpha$", en=r"rate $\alpha$")
    )
    iterations = IntSlider(1, 200, value=180, label=T(es="total de iteraciones", en="total iterations"))
    standardize = Toggle(label=T(es="estandarizar $x$", en="standardise $x$"))
    step = Player(
        lambda self: self.iterations,
        rate=lambda self: max(2, self.iterations / 12),
        at_end=True,
        label=T(es="iteración actual", en="current iteration"),
    )
    start = Point(START, x=W_RANGE, y=START_B_RANGE, label=T(es="punto de partida", en="starting point"))
    camera = Camera(azimuth=-70, elevation=28)

    @action(T(es="Reiniciar", en="Reset"))
    def reset(self) -> None:
        self.restore()

    def view(self) -> View:
        bowl = STANDARD if self.standardize else RAW
        run = descend(bowl, self.rate, self.iterations, *map(float, self.start))
        last = min(self.step, int((run.loss <= CEILING).sum()))
        path = np.column_stack([run.w, run.b, run.loss])[: last + 1]
        w, b, loss = path[-1]
        picture = self.map if self.picture == "map" else self.surface
        return [
            Row(
                [Controls("picture"), picture(bowl, path), Controls("step", "rate", "standardize")],
                [fitted_line(bowl, path), self.learning_curve(bowl, path), Controls()],
            ),
            Readout("w", w, label="$w$", digits=3, color="blue"),
            Readout("b", b, label="$b$", digits=3, color="blue"),
            Readout("mse", loss, label=MSE, digits=3, color="blue"),
            Readout("mse-min", bowl.least, label=T(es="ECM mínimo", en="least MSE"), digits=3, color="teal"),
            Readout(
                "rate-limit", bowl.limit, label=T(es=r"límite de $\alpha$", en=r"limit on $\alpha$"), digits=3
            ),
            self.verdict(bowl, run, len(path) - 1),
        ]

    def map(self, bowl: Bowl, path: Array) -> Plot:
        w, b, _ = path.T
        strides = np.hypot(np.diff(w), np.diff(b)) > 0.2  # the dots of shorter steps would run together
        now, best = (f"w = {number(w, 2)}, b = {number(b, 2)}" for w, b in (path[-1, :2], (bowl.w, bowl.b)))
        return Plot(
            Contours(
                bowl.height,
                levels=[bowl.least + k**2 for k in (0.8, 1.8, 3, 5, 7.5, 10.5, 14)],
                fill=True,
                color="teal",
                opacity=0.85,
            ),
            Dots(bowl.w, bowl.b, color="teal", shape="ring", size=14),
            Line(w, b, color="blue", width=1.5),
            Dots(w[:-1][strides], b[:-1][strides], color="blue", size=5),
            Dots(w[-1], b[-1], color="blue"),
            Dots(self.start, color="orange"),
            Label(bowl.w, bowl.b, OPTIMUM, side="right", color="teal"),
            x=Axis(*W_RANGE, label="$w$"),
            y=Axis(*B_RANGE, label="$b$"),
            equal=True,
            title=T(es="El cuenco, desde arriba", en="The bowl, from above"),
            description=T(
                es=f"Curvas de nivel del ECM. El descenso va por {now}; el óptimo está en {best}.",
                en=f"Contours of the MSE. The descent has reached {now}; the optimum is at {best}.",
            ),
        )

    def surface(self, bowl: Bowl, path: Array) -> Plot3D:
        height = number(path[-1, 2], 2)
        return Plot3D(
            Surface(bowl.height, color="teal", samples=13),
            Dots3D([(bowl.w, bowl.b, bowl.least)], color="teal", shape="ring", size=14),
            Line3D(path, color="blue"),
            Dots3D(path[:1], color="orange"),
            Dots3D(path[-1:], color="blue"),
            camera=self.camera,
            x=Axis(*W_RANGE, label="$w$"),
            y=Axis(*B_RANGE, label="$b$"),
            z=Axis(0, RIM, label=MSE),
            aspect=1.05,
            title=T(es="El cuenco", en="The bowl"),
            description=T(
                es=f"El ECM como un cuenco sobre w y b. El descenso está a una altura de {height}.",
                en=f"The MSE as a bowl over w and b. The descent is at a height of {height}.",
            ),
        )

    def learning_curve(self, bowl: Bowl, path: Array) -> Plot:
        loss = path[:, 2]
        first, last = number(loss[0], 2), number(loss[-1], 2)
        return Plot(
            Rule(y=bowl.least, color="teal", dash=True),
            Line(np.arange(len(loss)), loss, color="blue"),
            Dots(len(loss) - 1, loss[-1], color="blue"),
            x=Axis(0, 1.02 * self.iterations, label=T(es="iteración", en="iteration"), integer=True),
            y=Axis(0.1, CEILING, label=MSE, log=True),
            aspect=2,
            title=T(es="La pérdida (escala logarítmica)", en="The loss (logarithmic scale)"),
            description=T(es=f"El ECM pasa de {first} a {last}.", en=f"The MSE goes from {first} to {last}."),
        )

    def verdict(self, bowl: Bowl, run: Descent, step: int) -> Note:
        if math.isclose(self.rate, bowl.limit):
            text = T(
                es="**En el límite.** Cada paso salta a la otra ladera, a la misma altura: ni baja ni sube.",
                en="**At the limit.** Each step jumps to the same height on the other slope, for ever.",
            )
            return Note(text, tone="warn")
        if run.diverged:
            text = T(
                es=r"**Divergencia.** $\alpha$ supera el límite: "
                "cada paso salta el valle y aterriza más lejos del fondo.",
                en=r"**Divergence.** $\alpha$ is over the limit: "
                "each step jumps the valley and lands further from its floor.",
            )
            halted = T(
                es=f" Lo detuvimos en la iteración {step}.",
                en=f" We stopped it at iteration {step}.",
            )
            return Note(f"{text}{halted if step < self.step else ''}", tone="warn")
        arrived = arrival(bowl, run)
        if arrived is not None and arrived <= step:
            text = T(
                es=f"**Convergencia.** Desde la iteración {arrived}, "
                "el ECM está a menos de un 1 % del mínimo.",
                en=f"**Convergence.** From iteration {arrived} on, the MSE is within 1% of its least value.",
            )
            return Note(text, tone="good")
        if self.rate > bowl.limit / 2:
            text = T(
                es="**En zigzag.** Cada paso se pasa del fondo del valle. Aún no ha llegado al mínimo.",
                en="**Zigzagging.** Each step overshoots the valley floor. "
                "It has not reached the minimum yet.",
            )
        elif arrived is not None:
            text = T(
                es="**Bajando.** Aún no ha llegado al mínimo, pero le quedan iteraciones suficientes.",
                en="**Descending.** It has not reached the minimum yet, but it has enough iterations left.",
            )
        else:
            text = T(
                es="**Bajando.** Así no llegará al mínimo: "
                r"necesita más iteraciones o una $\alpha$ mayor.",
                en="**Descending.** This run will stop short of the minimum: "
                r"it needs more iterations or a larger $\alpha$.",
            )
        return Note(text, tone="info")


def fitted_line(bowl: Bowl, path: Array) -> Plot:
    w, b, _ = path[-1]
    equation = f"w = {number(w, 2)}, b = {number(b, 2)}"
    return Plot(
        Curve(lambda x: path[0, 0] * x + path[0, 1], samples=2, color="orange", opacity=0.6, width=1.5),
        Curve(lambda x: bowl.w * x + bowl.b, samples=2, color="teal", dash=True),
        Segments(bowl.x, FARE, bowl.x, w * bowl.x + b, color="grey", width=1),
        Curve(lambda x: w * x + b, samples=2, color="blue"),
        Dots(bowl.x, FARE, color="ink", size=7),
        x=bowl.axis,
        y=FARE_AXIS,
        aspect=1.5,
        title=T(
            es="La recta: inicial, actual y óptima (a trazos)",
            en="The line: first, current and best (dashed)",
        ),
        description=T(es=f"{RIDES} y la recta con {equation}.", en=f"{RIDES} and the line with {equation}."),
    )
