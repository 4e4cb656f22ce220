"""Makes chance repeatable, for the build and for `tiza check`. A reader's page never asks for this."""

import random
from collections.abc import Callable

import numpy as np

from tiza.handlers.dispatch import Json


def answer(request: Json, emit: Callable[[Json], None]) -> Json:
    random.seed(0)
    np.random.seed(0)
    # An unseeded `default_rng()` takes its entropy from `secrets`, which draws through this name.
    vars(random)["_urandom"] = random.Random(0).randbytes
    return {}
