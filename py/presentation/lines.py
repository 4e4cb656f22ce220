"""Many curves as one mark, which is much quicker to draw than a mark for each."""

import numpy as np

from regression.inputs import Array


def joined(x: Array, rows: Array) -> tuple[Array, Array]:
    """The x and y of one line that follows each row in turn, with a gap after each."""
    gaps = np.full((len(rows), 1), np.nan)
    return np.tile(np.append(x, np.nan), len(rows)), np.hstack([rows, gaps]).ravel()
