"""The invented data of the ridge lesson: noisy samples of a known curve."""

import functools
import random

import numpy as np

from regression.inputs import Array

NOISE = 0.3
DEGREE = 15
# Three clusters, so that a flexible curve has two gaps to swing in.
TRAIN_X = np.concatenate([np.linspace(-1, -0.8, 5), np.linspace(-0.36, 0.36, 10), np.linspace(0.8, 1, 5)])
TEST_X = np.linspace(-1, 1, 200)
RIDGES = np.logspace(-8, 3, 45)


def truth(x: Array) -> Array:
    y: Array = np.sin(np.pi * x)
    return y


def _observe(x: Array, seed: int) -> Array:
    generator = random.Random(seed)
    y: Array = truth(x) + np.array([generator.gauss(0, NOISE) for _ in x])
    return y


@functools.lru_cache(maxsize=32)
def train_y(sample: int) -> Array:
    """The same x for every sample, and new noise."""
    return _observe(TRAIN_X, seed=sample + 1)


TEST_Y = _observe(TEST_X, seed=0)
