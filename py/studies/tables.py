"""The book's own small data files."""

import numpy as np

from regression.inputs import Array


def read_table(path: str) -> Array:
    """The numbers under the header. `np.loadtxt` would add its compression modules to the first download."""
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        return np.array([line.split(",") for line in file.read().splitlines()[1:]], dtype=np.float64)
