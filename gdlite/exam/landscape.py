"""The function around a run in one or two variables: its values, and a polynomial's signs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gdlite.common.numerals import Numbers, in_floats
from gdlite.exam.function_problem import FormulaProblem
from gdlite.exam.long_run import LongRun
from gdlite.exam.problem import Problem, Working
from gdlite.formulas import Vector
from gdlite.symbolic.signs import SignTable, sign_table
from gdlite.symbolic.tree import Undefined

MAX_COST_GROWTH = 60  # a diverging run is kept in view until its cost has grown by this factor
MAX_ZOOM_OUT = 30  # in lengths of the run, which would be too small to see in a wider view
CURVE_POINTS = 400
GRID = 48  # squares along each side of a contour plot
GRID_WORK = 100_000  # multiplications; a long formula gets a coarser grid
ASPECT_RATIO = 1.3  # of a figure, so that its two axes have one scale


class Landscape(NamedTuple):
    """A run, and the function around it."""

    path: list[Vector]  # the part of the run that is to be in view
    limit: Vector | None  # the point that the run converges to
    lower: Vector | None  # a point at which g is lower than at the limit
    signs: SignTable | None
    samples: dict[tuple[float, ...], float | None]  # g on a line or a grid; None where undefined


def cost_if_defined(problem: Problem, point: Vector) -> float | None:
    """g at a point, or None where it is undefined or too large."""
    try:
        value = float(problem.cost(point))
    except (Undefined, OverflowError, TypeError):
        return None
    return value if math.isfinite(value) else None


def path_in_view(path: Sequence[Vector], costs: Numbers) -> list[Vector]:
    """As much of a diverging path as a figure can hold without hiding its start."""
    ceiling = MAX_COST_GROWTH * max(abs(cost) for cost in costs[:2])
    for k, cost in enumerate(costs):
        if abs(cost) > ceiling:
            return list(path[:k])
    return list(path)


def sample_landscape(problem: Problem, working: Working, long_run: LongRun) -> Landscape:
    """Sample the function around a run, and look for a point lower than its limit."""
    steps = [step for step in working.steps if step.cost is not None]
    path: list[Vector] = [in_floats(step.theta) for step in steps]
    if long_run.verdict == "diverges":
        path = path_in_view(path, [step.cost for step in steps])
    signs = None
    if len(problem.symbols) == 1 and isinstance(problem, FormulaProblem):
        signs = sign_table(problem.tree)

    lowest = cost_if_defined(problem, long_run.end) if long_run.end else None
    limit = None if lowest is None else long_run.end
    landmarks: list[Vector] = [[float(x)] for x, g in signs.critical_points] if signs else []
    if limit:  # show both sides of it
        landmarks += [[2 * end - start for end, start in zip(limit, path[0])], limit]
    reach = MAX_ZOOM_OUT * max(math.dist(path[0], point) for point in path) or math.inf
    in_view = path + [point for point in landmarks if math.dist(path[0], point) <= reach]
    samples = {point: cost_if_defined(problem, point) for point in grid(in_view, problem.work)}

    lower = None
    if lowest is not None:
        lowest -= 1e-7 * (1 + abs(lowest))  # a smaller difference may be rounding
        for point in [*landmarks, *samples]:
            cost = cost_if_defined(problem, point)
            if cost is not None and cost < lowest:
                lower, lowest = point, cost
    return Landscape(path, limit, lower, signs, samples)


def grid(points: list[Vector], work: int) -> list[tuple[float, ...]]:
    """Evenly spaced points on a line or in a plane, that cover these points with a margin."""
    centre = [(min(values) + max(values)) / 2 for values in zip(*points)]
    radius = 1.3 * max(math.dist(centre, point) for point in points)
    if radius <= 1e-9 * math.hypot(*centre):  # they are all one point
        radius = 1 + math.hypot(*centre)
    count = CURVE_POINTS if len(centre) == 1 else max(8, min(GRID, math.isqrt(GRID_WORK // work)))
    offsets = [radius * (2 * i / count - 1) for i in range(count + 1)]
    if len(centre) == 1:
        return [(centre[0] + dx,) for dx in offsets]
    return [(centre[0] + ASPECT_RATIO * dx, centre[1] + dy) for dx in offsets for dy in offsets]
