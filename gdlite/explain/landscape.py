"""A run on a function, with the function around it, in words and figures."""

from __future__ import annotations

import math
from itertools import groupby

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import assignments, decimal, in_floats
from gdlite.exam.landscape import Landscape, cost_if_defined
from gdlite.exam.problem import Problem, Working
from gdlite.explain.cost_figures import with_path
from gdlite.fitting.stopping import checkpoint_steps
from gdlite.formulas import Vector
from gdlite.render.axes import Axis, spanning
from gdlite.render.blocks import Document, Grid, Heading
from gdlite.render.charts import contours, line_chart
from gdlite.render.figure import INK, Figure, Mark
from gdlite.symbolic.signs import SignTable

MAX_STEPS_DRAWN = 5000
LEVELS = 14


def signs_grid(name: str, table: SignTable) -> Grid:
    """x, the sign of g′, and what g does, from left to right."""
    intervals = {-1: ("…", "−", _("falls")), 1: ("…", "+", _("rises"))}
    columns = [(name, "g′", "g"), intervals[table.signs[0]]]
    for (x, g), sign in zip(table.critical_points, table.signs[1:]):
        columns += [(decimal(x), "0", decimal(g)), intervals[sign]]
    header, *rows = zip(*columns)
    return Grid(header, rows, left=1)


def landscape_words(problem: Problem, landscape: Landscape) -> Document:
    """The table of signs, where the run is heading, and whether g is lower elsewhere."""
    document: Document = []
    if landscape.signs:
        document += [Heading(_("Table of signs")), signs_grid(problem.symbols[0], landscape.signs)]
    if landscape.limit is None:
        return document
    start = landscape.path[0]
    limit = point_text(problem, landscape.limit, start)
    sentences = [_("The run is heading for {point}.", point=limit)]
    if landscape.lower:
        lower = point_text(problem, landscape.lower, start)
        sentences.append(_("That is not the global minimum: {point} is lower.", point=lower))
    return [*document, paragraph(sentences)]


def point_text(problem: Problem, point: Vector, start: Vector) -> str:
    """A point and g there, with 0 for what is negligible beside the start."""
    cost = cost_if_defined(problem, point) or 0
    if abs(cost) < 1e-13 * abs(cost_if_defined(problem, start) or 0):
        cost = 0
    point = [x if abs(x) > 1e-7 * math.dist(start, point) else 0.0 for x in point]
    return f"{assignments(problem.symbols, point)} (g = {decimal(cost)})"


def drawn_steps(working: Working) -> list[int]:
    """The steps to draw: all that have a cost, unless there are very many."""
    steps = [k for k, step in enumerate(working.steps) if step.cost is not None]
    return steps if steps[-1] <= MAX_STEPS_DRAWN else [0, *checkpoint_steps(steps[-1])]


def landscape_figure(problem: Problem, working: Working, landscape: Landscape) -> Figure:
    """The run on the curve of g, or on its contours."""
    points = []
    for k in drawn_steps(working):
        step = working.steps[k]
        x, y = in_floats([*step.theta, step.cost])[:2]  # (x, g) for one variable
        points.append((x, y))
    draw = curve_figure if len(problem.symbols) == 1 else contour_figure
    figure = draw(problem, landscape).adding([Mark("ring", points[:1], _("start"), INK)])
    return with_path(figure, points, len(working.steps) - 1)


def curve_figure(problem: Problem, landscape: Landscape) -> Figure:
    """g against its one variable."""
    name = problem.symbols[0]
    curve = [(x, math.inf if g is None else g) for (x,), g in landscape.samples.items()]
    costs = sorted(g for x, g in curve if g < math.inf)
    usual_costs = costs[len(costs) // 50 : len(costs) * 4 // 5]  # without the spikes at a pole
    x_axis = spanning([x for x, g in curve if g < math.inf] + [x for (x,) in landscape.path], 0.03)
    run_costs = [cost_if_defined(problem, point) or 0 for point in landscape.path]
    y_axis = spanning(usual_costs + run_costs, 0.1)
    marks = []
    # The line is broken wherever it is out of view, so that it is not joined across a pole.
    for is_in_view, part in groupby(curve, lambda point: y_axis.holds(point[1])):
        if is_in_view:
            marks.append(Mark("line", list(part), f"g({name})"))
    return Figure(_("Descent on g"), name, "g", marks, x_axis, y_axis)


def contour_figure(problem: Problem, landscape: Landscape) -> Figure:
    """The contours of g, with more levels among its low values."""
    costs = sorted(g for g in landscape.samples.values() if g is not None) or [0.0]
    shares = [(k / (LEVELS + 1)) ** 2 for k in range(1, LEVELS + 1)]
    levels = [costs[int(share * len(costs))] for share in shares]
    marks = [Mark("pairs", ends, _("equal g")) for ends in contours(landscape.samples, levels)]
    left, bottom = min(landscape.samples)
    right, top = max(landscape.samples)
    x, y = problem.symbols
    title = _("Contours of {function}", function=f"g({x}, {y})")
    return Figure(title, x, y, marks, Axis(left, right), Axis(bottom, top))


def g_by_step(working: Working) -> Figure:
    """g against the updates."""
    line = [(k, float(working.steps[k].cost or 0)) for k in drawn_steps(working)]
    title = _("{cost} as the descent goes on", cost="g")
    return line_chart(title, _("update"), "g", {"": line})
