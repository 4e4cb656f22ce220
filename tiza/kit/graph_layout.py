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
    np.fill_diagonal(hops, 0)
    # A layout can settle with a fold in it, so a small graph is tried from several starts.
    tried = [_relaxed(_scattered(count, turn), hops) for turn in range(1, 7 if count <= 40 else 2)]
    places = min(tried, key=lambda each: round(each[0], 6))[1]
    places -= places.mean(axis=0)
    # Turned so that the graph's longest direction lies across the page.
    (xx, xy), (_, yy) = places.T @ places
    angle = np.arctan2(2 * xy, xx - yy) / 2
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    turned: Array = (places @ rotation).round(6)
    return turned


def _scattered(count: int, turn: int) -> Array:
    """An uneven start, since a symmetric one could not unfold."""
    angles = np.arange(count) * 2.4 * turn
    places: Array = np.sqrt(np.arange(count) + 1.0)[:, None] * np.column_stack(
        [np.cos(angles), np.sin(angles)]
    )
    return places


def _relaxed(places: Array, hops: Array) -> tuple[float, Array]:
    """The stress that is left, and the places."""
    weights = np.where(hops > 0, np.maximum(hops, 1) ** -2.0, 0)
    distances = hops
    for _ in range(200 if len(places) > 1 else 0):
        apart = places[:, None] - places
        distances = np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 1e-9)
        wanted = places + apart * (hops / distances)[..., None]
        places = 0.2 * places + 0.8 * (weights[..., None] * wanted).sum(axis=1) / weights.sum(axis=1)[:, None]
    return float((weights * (distances - hops) ** 2).sum()), places
