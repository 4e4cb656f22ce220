"""An invented world whose true line is known, from which lessons 6 and 7 draw sample after sample."""

import functools
import random

import numpy as np

from regression.inputs import Array

TRUE_W, TRUE_B = 0.5, 3.0
CENTRE = 5.0
MOST_SAMPLES, MOST_POINTS = 300, 60


def truth(x: Array) -> Array:
    return TRUE_W * x + TRUE_B


def design(n: int, spread: float = 8) -> Array:
    """n evenly spaced x, with `spread` from the first to the last."""
    return np.linspace(CENTRE - spread / 2, CENTRE + spread / 2, n)


@functools.lru_cache(maxsize=4 * MOST_SAMPLES)
def _noise(sample: int) -> Array:
    generator = random.Random(sample)
    return np.array([generator.gauss(0, 1) for _ in range(MOST_POINTS)])


def noise(samples: range, n: int) -> Array:
    """Standard normal, a row for each sample. A sample keeps its noise as the sliders move."""
    return np.array([_noise(sample)[:n] for sample in samples])
