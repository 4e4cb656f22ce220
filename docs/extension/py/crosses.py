"""A mark. It runs in the reader's browser too, so it lives in py/ and needs no registering."""

import numpy as np

from tiza.kit import Mark

ARM = 200
"""In the canvas's units."""


class Crosses(Mark):
    """A cross at each of these places on the x axis."""

    rigid = True

    def __init__(self, x, **style):
        super().__init__(np.column_stack([x, np.zeros(len(x))]), **style)

    def draw(self, canvas):
        arms = ARM * np.array([(1, 1), (1, -1)])
        pairs = [(centre - arm, centre + arm) for centre in canvas.place(self.points) for arm in arms]
        return self.stroke(canvas.segments(np.array(pairs)))

    def swatch(self):
        return self.stroke("M7 2l8 8M7 10l8-8")
