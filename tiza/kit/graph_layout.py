"""Where a graph's nodes go when the author does not say."""

import functools

import numpy as np

from tiza.kit.arrays import Array


def on_circle(count: int) -> Array:
    """Clockwise from the top; two nodes stand side by side."""
    angles = np.pi * (1 if count == 2 else 0.5) - 2 * np.pi * np.arange(count) / max(count, 1)
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(12)


@functools.lru_cache(maxsize=8)
def by_springs(count: int, pairs: tuple[tuple[int, int], ...]) -> Array:
    """Places whose distances are close to the numbers of edges between the nodes (stress majorization)."""
    hops = np.full((count, count), np.inf)
    for a, b in pairs:
        hops[a, b] = hops[b, a] = 1
    for node in range(count):
        hops = np.minimum(hops, hops[:, node, None] + hops[node])
    np.fill_diagonal(hops, 1)
    # Nodes that no path joins are kept a little farther apart than any that one does.
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    weights = hops**-2.0
    np.fill_diagonal(weights, 0)
    # An uneven start, since a symmetric one could not unfold.
    places = on_circle(count) * (1 + np.arange(count)[:, None] % 3 / 5)
    for _ in range(150 if count > 1 else 0):
        apart = places[:, None] - places
        wanted = places + apart * (hops / np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 1e-9))[..., None]
        places = (places + (weights[..., None] * wanted).sum(axis=1) / weights.sum(axis=1)[:, None]) / 2
    places -= places.mean(axis=0)
    # Turned so that the graph's longest direction lies across the page.
    (xx, xy), (_, yy) = places.T @ places
    angle = np.arctan2(2 * xy, xx - yy) / 2
    turned: Array = places @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return turned.round(6)
