"""Figures of the cost against θ: a parabola for one parameter, contours and a bowl for two."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gdlite.common.language import _
from gdlite.common.numerals import decimal
from gdlite.fitting.features import theta_symbols
from gdlite.fitting.fit import Fit, cost_at
from gdlite.fitting.reduction import optimum
from gdlite.fitting.surface import distance_to_optimum, theta_for
from gdlite.formulas import Vector, gradient_E
from gdlite.render.axes import Axis, between, spanning
from gdlite.render.charts import Point3D, surface
from gdlite.render.figure import AREA_HEIGHT, AREA_WIDTH, INK, Figure, Mark, Point, is_in_view

CONTOURS = 14  # enough to fill the corners of the figure
MIN_EIGENVALUE = 1e-10  # a smaller one would make an ellipse too long to draw
BOWL_ELLIPSES = 12


class CostPlot:
    """The part of a fit's cost surface that holds its optimum and some points."""

    def __init__(self, fit: Fit, points: Sequence[Vector]) -> None:
        """Frame the points. A distance counts by its effect on the predictions, in any units."""
        self.surface = fit.surface
        self.convention = fit.asked.convention
        self.m = fit.asked.m
        self.symbols = theta_symbols(self.surface.terms)
        self.name = f"{self.convention.name}({', '.join(self.symbols)})"
        self.optimum = theta_for(self.surface, optimum(self.surface.reduced))
        n = len(self.optimum)
        # The norm of X's column j: how far the predictions move when θⱼ moves by 1.
        self.norms = [math.sqrt(self.surface.hessian[j][j]) or 1.0 for j in range(n)]

        points = [self.optimum, *points]
        if n == 1:  # show both arms of the parabola
            points += [[2 * self.optimum[0] - point[0]] for point in points]
        self.centre = []
        widest = 0.0
        for values, norm in zip(zip(*points), self.norms):
            self.centre.append((min(values) + max(values)) / 2)
            widest = max(widest, (max(values) - min(values)) * norm)
        y_norm = self.surface.reduced.y_norm or 1.0
        if widest < 1e-6 * y_norm:  # the points are all at the optimum
            widest = y_norm
        self.reach = widest * (0.6 if n == 1 else 0.7)  # from the centre to the edge

    def cost(self, theta: Vector) -> float:
        """The cost at θ."""
        return cost_at(self.surface, self.convention, theta)

    def place(self, theta: Vector) -> Point:
        """Where θ is drawn: against its cost if it has one part, or else on the contours."""
        if len(theta) == 1:
            return theta[0], self.cost(theta)
        return theta[0], theta[1]

    def axis(self, j: int, stretch: float = 1) -> Axis:
        """The axis of θⱼ."""
        half = stretch * self.reach / self.norms[j]
        return spanning([self.centre[j] - half, self.centre[j] + half], 0)

    def notes(self) -> list[str]:
        """A note on the units of θ, if they are not the data's."""
        if self.surface.scale == "none":
            return []
        return [_("θ is in the units of --scale {scale}.", scale=self.surface.scale)]

    def figure(self, marks: Sequence[Mark]) -> Figure:
        """The parabola or the contours, with these marks and the optimum on them."""
        marks = [*marks, Mark("cross", [self.place(self.optimum)], _("optimum"), INK)]
        notes = self.notes()
        if len(self.optimum) == 1:
            x_axis = self.axis(0)
            curve = [self.place([value]) for value in between(x_axis.low, x_axis.high)]
            y_axis = spanning([0, *[cost for value, cost in curve]])
            marks.insert(0, Mark("line", curve, self.name))
            title = _("The cost is a parabola")
            return Figure(title, self.symbols[0], self.name, marks, x_axis, y_axis, notes)
        for k in range(1, CONTOURS + 1):
            ellipse = [self.place(theta) for theta in self.ellipse(self.reach * k / 4)]
            marks.insert(0, Mark("thin", ellipse, _("equal cost")))
        x_axis = self.axis(0, AREA_WIDTH / AREA_HEIGHT)
        title = _("Contours of {function}", function=self.name)
        return Figure(title, self.symbols[0], self.symbols[1], marks, x_axis, self.axis(1), notes)

    def tangents(self, start: Vector) -> Figure:
        """The parabola with its tangents at the optimum, at the start, and half way between."""
        half = 0.3 * self.reach / self.norms[0]
        X, y = self.surface.reduced_rows
        factor = self.convention.factor(self.m)
        marks = []
        for colour, value in enumerate(between(self.optimum[0], start[0], 2), 1):
            slope = 0.0 if value == self.optimum[0] else factor * gradient_E([value], X, y)[0]
            cost = self.cost([value])
            points = [(value + along, cost + along * slope) for along in (-half, 0, half)]
            shown = value if abs(value) > 1e-9 * half else 0  # and not 1e-16
            label = _("slope {slope} at {value}", slope=decimal(slope, 3), value=decimal(shown, 3))
            marks.append(Mark("tangent", points, label, colour))
        figure = self.figure(marks)
        return figure._replace(title=_("The slope is 0 at the optimum"), marks=figure.marks[:-1])

    def bowl(self, path: Sequence[Vector], steps: int = 0) -> Figure:
        """The surface in three dimensions, with a path from a run of `steps` updates."""

        def lifted(points: Sequence[Vector]) -> list[Point3D]:
            return [(theta[0], theta[1], self.cost(theta)) for theta in points]

        rim = max(
            self.reach / 2, *[1.05 * distance_to_optimum(self.surface, theta) for theta in path]
        )
        ellipses = [
            lifted(self.ellipse(rim * k / BOWL_ELLIPSES, 72)) for k in range(BOWL_ELLIPSES + 1)
        ]
        ribs = [list(rib) for rib in zip(*ellipses)][::3]
        shapes = [(Mark("thin", []), line) for line in ellipses + ribs]
        if len(path) > 1:
            shapes.append((Mark("path", [], _("the descent"), 1), lifted(path)))
        shapes.append((Mark("cross", [], _("optimum"), INK), lifted([self.optimum])))
        xs, ys, costs = zip(*ellipses[-1], *ellipses[0], *lifted(path))
        axes = [spanning(xs, 0.02), spanning(ys, 0.02), Axis(0, max(costs) or 1)]
        title = _("{function} is a bowl", function=self.name)
        labels = [*self.symbols, self.convention.name]
        figure = surface(title, labels, axes, shapes, mirrored=self.cosine() > 0.1)
        return figure._replace(notes=self.notes() + omission_notes(len(path) - 1, steps))

    def cosine(self) -> float:
        """The cosine between the two columns: the nearer to ±1, the narrower the valley."""
        return self.surface.hessian[0][1] / self.norms[0] / self.norms[1]

    def ellipse(self, distance: float, count: int = 120) -> list[Vector]:
        """A contour: the θ whose predictions are this far from those of the optimum."""
        along = distance / math.sqrt(2 * max(1 + self.cosine(), MIN_EIGENVALUE))
        across = distance / math.sqrt(2 * max(1 - self.cosine(), MIN_EIGENVALUE))
        ellipse: list[Vector] = []
        for angle in between(0, 2 * math.pi, count):
            u = along * math.cos(angle)  # its two axes lie on the diagonals
            v = across * math.sin(angle)
            theta0 = self.optimum[0] + (u + v) / self.norms[0]
            theta1 = self.optimum[1] + (u - v) / self.norms[1]
            ellipse.append([theta0, theta1])
        return ellipse


def with_path(figure: Figure, path: Sequence[Point], steps: int) -> Figure:
    """The figure with a path from a run of `steps` updates, as far as its first exit from view."""
    shown = 0
    while shown < len(path) and is_in_view(figure.place(path[shown])):
        shown += 1
    label = _("the descent") if steps else "θ"
    mark = Mark("path", path[: shown + 1], label, 1)
    return figure.adding([mark], omission_notes(shown - 1, steps))


def omission_notes(shown: int, steps: int) -> list[str]:
    """A note, if only some of a run's steps are shown."""
    if shown == steps:
        return []
    return [_("{shown:,} of the {steps:,} steps are shown.", shown=shown, steps=steps)]
