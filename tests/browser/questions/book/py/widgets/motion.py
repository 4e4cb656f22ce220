import random

from tiza.kit import Curve, Plot
from tiza.kit.exercise import Answer, Mistake, Problem


def draw(seed):
    a = random.Random(seed).randint(2, 9)
    plot = Plot(Curve(lambda t: a * t), x=(0, 5), y=(0, 50), title="Speed against time")
    distance = [Mistake(f"{a} t^2", "A half is missing.")]
    return Problem(
        statement=[f"A cart starts from rest, with $a = {a}$ in SI units.", plot],
        answers=[
            Answer("v", "Speed after 5 s", 5 * a, unit="m/s", mistakes=[Mistake(a, "That is after 1 s.")]),
            Answer("s", "Distance $s(t)$", formula=f"{a} t^2 / 2", mistakes=distance),
            Answer("state", "$(s, v)$ at $t = 2$", [2 * a, 2 * a]),
            Answer(
                "shape", "The graph of $s$", "parabola", mistakes=[Mistake("line", "That is the speed's.")]
            ),
        ],
        solution=["The speed is $v = at$.", plot, "The distance is the area under it."],
    )
