"""A function of two variables as marks: its contours, or its surface in three dimensions."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import product

from gdlite.render.figure import INK, Axis, Figure, Mark, Point, between

Spatial = tuple[float, float, float]


def contours(heights: dict[Point, float | None], levels: Sequence[float]) -> list[Mark]:
    """Lines of equal height through a grid, by marching squares."""
    xs, ys = (sorted(set(values)) for values in zip(*heights))
    pieces: dict[float, list[Point]] = {level: [] for level in levels}
    for (x0, x1), (y0, y1) in product(zip(xs, xs[1:]), zip(ys, ys[1:])):
        ring = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        corners = [(x, y, z) for x, y in ring if (z := heights[x, y]) is not None]
        low, high = min((c[2] for c in corners), default=0), max((c[2] for c in corners), default=0)
        for level in (level for level in pieces if len(corners) == 5 and low <= level < high):
            for (xa, ya, za), (xb, yb, zb) in zip(corners, corners[1:]):
                if (za <= level) != (zb <= level):
                    share = (level - za) / (zb - za)
                    pieces[level].append((xa + share * (xb - xa), ya + share * (yb - ya)))
    return [Mark("pairs", points) for points in pieces.values() if points]


def surface(
    title: str,
    labels: Sequence[str],
    axes: Sequence[Axis],
    marks: Sequence[tuple[Mark, list[Spatial]]],
    mirrored: bool = False,
) -> Figure:
    """Marks in a box with three labelled axes, seen from above. Mirroring reverses the second."""
    turn = math.radians(32)

    def seen(u: float, v: float, height: float) -> Point:
        across = (u - 0.5) * math.cos(turn) + (v - 0.5) * math.sin(turn)
        away = (v - 0.5) * math.cos(turn) - (u - 0.5) * math.sin(turn)
        return across, 0.42 * away + 0.62 * height

    floor = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1)]
    drawn = [Mark("thin", [seen(*corner) for corner in floor], colour=INK)] * 2
    # For each axis: a tick's grid line, and the places of its label and of the axis's name.
    guides: list[Callable[[float], list[Point]]] = [
        lambda t: [seen(t, 0, 0), seen(t, 1, 0), seen(t, -0.13, 0), seen(0.55, -0.42, 0)],
        lambda t: [seen(1, t, 0), seen(0, t, 0), seen(1.13, t, 0), seen(1.42, 0.45, 0)],
        lambda t: [seen(0, 0, t), seen(-0.02, 0, t), seen(-0.12, -0.08, t), seen(0, 0, 1.1)],
    ]
    x, y, z = axes
    places = [x.place, Axis(y.high, y.low).place if mirrored else y.place, z.place]
    for label, axis, place, guide in zip(labels, axes, places, guides):
        for value, text in axis.ticks(5).items():
            *line, beside, _ = guide(place(value))
            drawn += [Mark("thin", line, colour=INK), Mark("text", [beside], text)]
        drawn.append(Mark("text", guide(0)[3:], label))
    for mark, points in marks:
        placed = [seen(*(place(value) for place, value in zip(places, p))) for p in points]
        drawn.append(mark._replace(points=placed))
    return Figure(title, "", "", drawn, Axis(-1.0, 1.0), Axis(-0.38, 0.93), ruled=False)


def grid(x_axis: Axis, y_axis: Axis, count: int = 48) -> list[Point]:
    return list(product(between(*x_axis[:2], count), between(*y_axis[:2], count)))
