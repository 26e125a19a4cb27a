"""Kinds of figure: line charts, contours, and a surface in three dimensions."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import product

from gdlite.render.axes import Axis, spanning, value_axis
from gdlite.render.figure import INK, Figure, Mark, Point

Point3D = tuple[float, float, float]

FEW_POINTS = 30  # a line with fewer has a dot at each
AZIMUTH = math.radians(32)  # from which a surface is seen


def line_chart(
    title: str, x_label: str, y_label: str, lines: Mapping[str, Sequence[Point]]
) -> Figure:
    """Labelled lines against a count, such as the number of updates."""
    marks = []
    for colour, (label, line) in enumerate(lines.items()):
        kind = "path" if len(line) < FEW_POINTS else "line"
        marks.append(Mark(kind, line, label, colour, dashed=True))
    points = [point for line in lines.values() for point in line]
    x_axis = spanning([0, 4, *[x for x, y in points]], 0.03)
    y_axis = value_axis([y for x, y in points] or [0])
    return Figure(title, x_label, y_label, marks, x_axis, y_axis)


def contours(
    values: Mapping[tuple[float, ...], float | None], levels: Sequence[float]
) -> list[list[Point]]:
    """Marching squares: for each level, the ends of the segments of its contour on a grid."""
    xs = sorted({x for x, y in values})
    ys = sorted({y for x, y in values})
    segments: list[list[Point]] = [[] for level in levels]
    for (left, right), (bottom, top) in product(zip(xs, xs[1:]), zip(ys, ys[1:])):
        corners: list[Point3D] = []
        for x, y in [(left, bottom), (right, bottom), (right, top), (left, top)]:
            z = values[x, y]
            if z is not None:
                corners.append((x, y, z))
        if len(corners) == 4:
            zs = [z for x, y, z in corners]
            for level, ends in zip(levels, segments):
                if min(zs) <= level < max(zs):
                    ends += crossings(corners, level)
    return segments


def crossings(corners: list[Point3D], level: float) -> list[Point]:
    """Where the sides of a square pass through a level, by linear interpolation."""
    points = []
    for (x1, y1, z1), (x2, y2, z2) in zip(corners, [*corners[1:], corners[0]]):
        if (z1 <= level) != (z2 <= level):
            share = (level - z1) / (z2 - z1)
            points.append((x1 + share * (x2 - x1), y1 + share * (y2 - y1)))
    return points


def project(u: float, v: float, z: float) -> Point:
    """Where a point of the unit cube is drawn, seen from above and to one side."""
    across = (u - 0.5) * math.cos(AZIMUTH) + (v - 0.5) * math.sin(AZIMUTH)
    away = (v - 0.5) * math.cos(AZIMUTH) - (u - 0.5) * math.sin(AZIMUTH)
    return across, 0.42 * away + 0.62 * z


def box_marks(labels: Sequence[str], axes: Sequence[Axis], mirrored: bool) -> list[Mark]:
    """The floor and the vertical axis of a box, with their ticks and labels."""
    outline = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1)]
    marks = [Mark("thin", [project(*corner) for corner in outline], colour=INK)]
    for value, text in axes[0].ticks(4).items():
        u = axes[0].place(value)
        marks.append(Mark("thin", [project(u, 0, 0), project(u, 1, 0)], colour=INK))
        marks.append(Mark("text", [project(u, -0.13, 0)], text))
    for value, text in axes[1].ticks(4).items():
        v = 1 - axes[1].place(value) if mirrored else axes[1].place(value)
        marks.append(Mark("thin", [project(1, v, 0), project(0, v, 0)], colour=INK))
        marks.append(Mark("text", [project(1.13, v, 0)], text))
    for value, text in axes[2].ticks(5).items():
        z = axes[2].place(value)
        marks.append(Mark("thin", [project(0, 0, z), project(-0.02, 0, z)], colour=INK))
        marks.append(Mark("text", [project(-0.14, -0.1, z)], text))
    name_places = [project(0.55, -0.36, 0), project(1.42, 0.45, 0), project(0, 0, 1.1)]
    return marks + [Mark("text", [place], label) for place, label in zip(name_places, labels)]


def surface(
    title: str,
    labels: Sequence[str],
    axes: Sequence[Axis],
    shapes: Sequence[tuple[Mark, list[Point3D]]],
    mirrored: bool,
) -> Figure:
    """Marks in a box with three labelled axes. Mirroring runs the second axis backwards."""
    marks = box_marks(labels, axes, mirrored)
    for mark, points in shapes:
        drawn = []
        for point in points:
            u, v, z = (axis.place(value) for axis, value in zip(axes, point))
            drawn.append(project(u, 1 - v if mirrored else v, z))
        marks.append(mark._replace(points=drawn))
    return Figure(title, "", "", marks, Axis(-1.04, 1.0), Axis(-0.38, 0.93), ruled=False)
