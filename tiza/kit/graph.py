"""A graph of nodes and edges."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from tiza.kit.arrays import Array, Indices, as_floats, as_rows
from tiza.kit.canvas import WIDTH, Canvas, arrowheads, path
from tiza.kit.graph_layout import by_springs, on_circle
from tiza.kit.mark import AxisNeeds, Mark
from tiza.kit.numbers import number
from tiza.kit.palette import text_on
from tiza.kit.part import one_of
from tiza.kit.scales import PADDING
from tiza.kit.text import Phrase, T, Text, to_plain
from tiza.kit.values import Values

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiza.kit.mark import Style

MAX_NODES = 200
MAX_EDGES = 2000
_MAX_LABELS = 30
"""With more nodes than this their names are not written, and with more edges their weights are not."""
_RADIUS = 0.048
"""The greatest radius of a node of the usual size, as a share of the figure's width."""
_LETTER = WIDTH / 48
"""The width of a character on a phone, on the canvas."""


class Graph(Mark):
    """Nodes, by name or as a count, joined by `edges`: `(from, to)` or `(from, to, weight)`.

    `matrix` gives the edges instead, as weights from row to column, and makes them `directed`. Nodes stand at
    `positions`, or else in a `circle` or where `springs` pull them. `color`, `opacity` and `size` (1 is the
    usual) may differ from node to node.

    >>> Plot(Graph(["sun", "rain"], matrix=[[0.9, 0.1], [0.5, 0.5]]))
    """

    rigid = True
    clipped = False
    default_width = 1.5
    points_per_item = 1

    def __init__(
        self,
        nodes: int | Iterable[Any],
        edges: Iterable[Sequence[Any]] = (),
        *,
        matrix: ArrayLike | None = None,
        directed: bool | None = None,
        positions: ArrayLike | None = None,
        layout: str = "circle",
        size: float | ArrayLike = 1,
        digits: int | None = None,
        **style: Unpack[Style],
    ) -> None:
        keys = list(range(nodes) if isinstance(nodes, int) else nodes)
        if not 1 <= len(keys) <= MAX_NODES:
            raise ValueError(f"a Graph has from 1 to {MAX_NODES} nodes, not {len(keys)}; draw a part of it")
        self.names: list[Text] = [key if isinstance(key, str | T) else str(key) for key in keys]
        self.directed = matrix is not None if directed is None else directed
        self.edges = (
            _listed_edges(keys, edges) if matrix is None else _matrix_edges(matrix, len(keys), self.directed)
        )
        if len(self.edges) > MAX_EDGES:
            raise ValueError(
                f"a Graph has up to {MAX_EDGES} edges, not {len(self.edges)}; leave out the weak ones"
            )
        self.is_placed, self.digits = positions is not None, digits
        if positions is not None:
            self.nodes = as_rows(positions, 2, "a Graph's positions")
            if len(self.nodes) != len(keys):
                raise ValueError(
                    f"a Graph of {len(keys)} nodes needs as many positions, not {len(self.nodes)}"
                )
        elif one_of(layout, ("circle", "springs"), "a layout") == "circle":
            self.nodes = on_circle(len(keys))
        else:
            self.nodes = by_springs(len(keys), tuple(self.edges))
        super().__init__(self.nodes, **style)
        self.sizes = self.per_item(as_floats(size, "size"), "size")
        if not (self.sizes >= 0).all():
            raise ValueError("a node's size is 0 or more, where 1 is the usual size")
        # The axes must leave room for the nodes themselves, and for loops.
        has_loops = any(a == b for a, b in self.edges)
        self.radius_share = 0.06 if has_loops else 0.09
        """The greatest radius of a node of the usual size, as a share of the figure's height."""
        reach = self.sizes.max() + (3 if has_loops else 0.3)
        shares = np.minimum(reach * np.array([_RADIUS, self.radius_share]), 0.4)
        spans = np.ptp(self.nodes, axis=0)
        spans = np.where(spans > 1e-6 * spans.max(), spans, spans.max() or 1)
        margin = spans * np.maximum(1 / (1 - 2 * shares) / (1 + 2 * PADDING) - 1, 0) / 2
        self.points = np.array([self.nodes.min(axis=0) - margin, self.nodes.max(axis=0) + margin])

    @property
    def item_count(self) -> int:
        return len(self.nodes)

    def needs(self, axis: int) -> AxisNeeds:
        return AxisNeeds(hidden=True)

    def draw(self, canvas: Canvas) -> str:
        places = canvas.place(self.nodes)
        usual = min(_RADIUS * WIDTH, self.radius_share * canvas.size[1], 0.15 * WIDTH / len(places) ** 0.5)
        radii = usual * self.sizes
        drawn = self._edges(canvas, places, radii, usual)
        if len(places) <= _MAX_LABELS:
            self._write_names(canvas, places, radii)

        def group(chosen: Indices) -> str:
            circles = "".join(
                f"M{x - r:.0f} {y:.0f}a{r:.0f} {r:.0f} 0 1 0 {2 * r:.0f} 0"
                f"a{r:.0f} {r:.0f} 0 1 0 {-2 * r:.0f} 0"
                for (x, y), r in zip(places[chosen].tolist(), radii[chosen].tolist(), strict=True)
            )
            return path("ground", circles) + self._node(circles)

        return drawn + self.styled(canvas, group)

    def _node(self, data: str) -> str:
        return path("tint node" if self.color_values is None else "solid", data, ' stroke-width="1.75"')

    def _write_names(self, canvas: Canvas, places: Array, radii: Array) -> None:
        """Inside its node if it fits there, and otherwise below it."""
        inks = [color and text_on(color) for color in canvas.colors.each(self.color_values, len(places))]
        for name, place, radius, ink in zip(self.names, places, radii, inks, strict=True):
            if len(to_plain(name)) * _LETTER <= 2 * radius + 0.2 * _LETTER:
                canvas.labels.center(place / canvas.size, name, "plot-cell", ink)
            else:
                below = (place + np.array([0, radius])) / canvas.size
                canvas.labels.add(below, name, "plot-label color-ink", (0, 1), gap=2)

    def _edges(self, canvas: Canvas, places: Array, radii: Array, usual: float) -> str:
        heaviest = max((abs(weight) for weight in self.edges.values() if weight), default=1)
        drawn = []
        for (a, b), weight in self.edges.items():
            if a == b:
                curve = _loop(places[a], radii[a], usual, places[a] - places.mean(axis=0))
            else:
                bend = 0.16 if self.directed and (b, a) in self.edges else 0
                curve = _link(places[a], places[b], radii[a], radii[b], bend)
            if not np.isfinite(curve).all():
                continue
            width = self.width * (1 if weight is None else 0.6 + 1.4 * min(1, abs(weight) / heaviest))
            if self.directed:
                head = curve[3] - curve[2]
                head *= (0.5 + 0.07 * width) * usual / np.hypot(*head)
                drawn.append(path("solid", canvas.polygons(arrowheads(curve[3:], head[None]))))
                curve[3] -= 0.8 * head
            data = "M{:.0f} {:.0f}C{:.0f} {:.0f} {:.0f} {:.0f} {:.0f} {:.0f}".format(*curve.ravel())
            drawn.append(path("stroke", data, f' stroke-width="{width:.2g}"'))
            if weight is not None and len(self.edges) <= _MAX_LABELS:
                middle = np.array([1, 3, 3, 1]) @ curve / 8
                canvas.labels.center(middle / canvas.size, number(weight, self.digits), "plot-weight")
        return f'<g class="color-grey">{"".join(drawn)}</g>'

    def swatch(self) -> str:
        return self._node("M6 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0")

    def values(self) -> Values:
        neighbours: list[list[str]] = [[] for _ in self.names]
        for (a, b), weight in self.edges.items():
            shown = "" if weight is None else f" ({number(weight, self.digits)})"
            neighbours[a].append(f"{self.names[b]}{shown}")
            if not self.directed and a != b:
                neighbours[b].append(f"{self.names[a]}{shown}")
        extra = {
            Phrase("kit.node"): self.names,
            Phrase("kit.leads-to"): [", ".join(names) or "—" for names in neighbours],
        }
        return Values(self.nodes, colors=self.color_values, extra=extra, coordinates=False)


def _listed_edges(keys: list[Any], edges: Iterable[Sequence[Any]]) -> dict[tuple[int, int], float | None]:
    indices = {key: index for index, key in enumerate(keys)}
    if len(indices) < len(keys):
        raise ValueError("two nodes of a Graph have the same name; give each its own")
    indices = {index: index for index in range(len(keys))} | indices
    found: dict[tuple[int, int], float | None] = {}
    for edge in edges:
        if not hasattr(edge, "__len__") or len(edge) not in (2, 3):
            raise ValueError(
                "an edge is (from, to) or (from, to, weight); give a table of weights as matrix="
            )
        for end in edge[:2]:
            if end not in indices:
                raise ValueError(
                    f"an edge names {end!r}, which is not a node; add it, or give weights as matrix="
                )
        found[indices[edge[0]], indices[edge[1]]] = float(edge[2]) if len(edge) == 3 else None
    return found


def _matrix_edges(matrix: ArrayLike, count: int, directed: bool) -> dict[tuple[int, int], float | None]:
    """Zero, NaN and infinity are no edge. A matrix of booleans has no weights."""
    weights = np.nan_to_num(as_floats(matrix, "a Graph's matrix"), posinf=0, neginf=0)
    if weights.shape != (count, count):
        raise ValueError(
            f"a Graph of {count} nodes needs a {count} × {count} matrix, not shape {weights.shape}"
        )
    if not directed:
        weights = np.triu(np.where(weights != 0, weights, weights.T))
    weighted = np.asarray(matrix).dtype.kind != "b"
    return {(a, b): float(weights[a, b]) if weighted else None for a, b in np.argwhere(weights).tolist()}


def _link(start: Array, end: Array, start_radius: float, end_radius: float, bend: float) -> Array:
    """The four points of a Bézier curve from the rim of one node to the rim of another."""
    along = end - start
    middle = (start + end) / 2 + bend * along[::-1] * (1, -1)
    tail = start + (middle - start) * start_radius / np.hypot(*(middle - start))
    tip = end + (middle - end) * end_radius / np.hypot(*(middle - end))
    return np.array([tail, (tail + 2 * middle) / 3, (tip + 2 * middle) / 3, tip])


def _loop(centre: Array, radius: float, usual: float, outward: Array) -> Array:
    """The four points of a Bézier curve that leaves a node and returns to it, on its outer side."""
    heading = np.arctan2(outward[1], outward[0]) if np.hypot(*outward) > 1 else -np.pi / 2
    angles = heading + np.array([-0.5, -0.6, 0.6, 0.5])
    reaches = radius + np.array([0, 3.2, 3.2, 0]) * usual
    curve: Array = centre + reaches[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return curve
