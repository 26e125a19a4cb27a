"""Figures of the cost against θ: a parabola for one parameter, contours and a bowl for two."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gdlite.fitting.run import Run
from gdlite.formulas import Vector, dot, gradient_E
from gdlite.numerals import decimal
from gdlite.render.figure import AREA, INK, Axis, Figure, Mark, Point, between, spanning
from gdlite.render.relief import Spatial, surface


class Landscape:
    """The part of a run's bowl that holds its bottom and some points, in the descent's units."""

    def __init__(self, run: Run, points: Sequence[Vector]) -> None:
        self.run, self.bowl = run, run.bowl
        self.bottom = run.bowl.locate(run.bowl.best.curve)
        self.columns = list(zip(*run.bowl.condensed[0]))
        self.lengths = [math.hypot(*column) or 1.0 for column in self.columns]
        # Distances are measured by their effect on the predictions, so any units look alike.
        ranges = [(min(values), max(values)) for values in zip(self.bottom, *points)]
        if len(ranges) == 1:  # show both arms of a parabola
            ranges = [
                (min(a, 2 * c - b), max(b, 2 * c - a)) for (a, b), c in zip(ranges, self.bottom)
            ]
        self.centre = [(low + high) / 2 for low, high in ranges]
        widest = max((high - low) * length for (low, high), length in zip(ranges, self.lengths))
        size = math.hypot(*run.bowl.y) or 1.0
        self.reach = (0.6 if len(ranges) == 1 else 0.7) * (widest if widest > 1e-6 * size else size)
        units = "" if run.bowl.scale == "none" else " (scaled)"
        self.labels = [symbol + units for symbol in run.bowl.terms.symbols()]
        self.name = f"{run.convention.name}({', '.join(run.bowl.terms.symbols())})"

    def place(self, theta: Vector) -> Point:
        """Where θ is drawn: against its cost if it has one part, or else on the contours."""
        second = self.run.cost_at(theta) if len(theta) == 1 else theta[1]
        return theta[0] + self.bowl.level, second

    def figure(self, marks: Sequence[Mark]) -> Figure:
        optimum = Mark("cross", [self.place(self.bottom)], "optimum", INK)
        if len(self.bottom) == 1:
            values = between(*self._axis(0)[:2])
            curve = [self.place([value - self.bowl.level]) for value in values]
            marks = [Mark("line", curve, self.name), *marks, optimum]
            heights = spanning([0, *(cost for _, cost in curve)])
            title = "The cost is a parabola"
            return Figure(title, self.labels[0], self.name, marks, self._axis(0), heights)
        rings = [self._ring(self.reach * k / 4) for k in range(1, 15)]
        lines = [Mark("thin", list(map(self.place, ring)), "equal cost") for ring in rings]
        axes = self._axis(0, AREA[0] / AREA[1]), self._axis(1)
        return Figure(f"Contours of {self.name}", *self.labels, [*lines, *marks, optimum], *axes)  # type: ignore[arg-type, call-arg]

    def tangents(self, start: Vector) -> Figure:
        """The parabola with its tangents at the bottom, at this point, and half way between."""
        marks, half = [], 0.3 * self.reach / self.lengths[0]
        for colour, value in enumerate(between(self.bottom[0], start[0], 2), 1):
            slope = gradient_E([value], *self.bowl.condensed)[0] if colour > 1 else 0
            slope *= float(self.run.convention.factor(self.run.rows))
            x, y = self.place([value])
            points = [(x + along, y + along * slope) for along in (-half, 0, half)]
            label = f"slope {decimal(slope, 3)} at {decimal(x, 3)}"
            marks.append(Mark("tangent", points, label, colour))
        figure = self.figure(marks)
        return figure._replace(title="The slope is 0 at the optimum", marks=figure.marks[:-1])

    def surface(self, path: Sequence[Vector]) -> Figure:
        def lifted(points: Sequence[Vector]) -> list[Spatial]:
            return [(*self.place(theta), self.run.cost_at(theta)) for theta in points]

        rim = max(self.reach / 2, 1.05 * max(map(self.bowl.gap, path)))
        rings = [lifted(self._ring(rim * k / 12, 72, longest=3)) for k in range(13)]
        ribs = [list(rib) for rib in zip(*rings)][::3]
        marks = [(Mark("thin", []), line) for line in rings + ribs]
        marks.append((Mark("path", [], "the descent" * (len(path) > 1), 1), lifted(path)))
        marks.append((Mark("cross", [], "optimum", INK), lifted([self.bottom])))
        x, y, z = zip(*rings[-1], *rings[0], *lifted(path))
        axes = [spanning(x, 0.02), spanning(y, 0.02), Axis(0, max(z) or 1)]
        labels = [*self.labels, self.run.convention.name]
        return surface(f"{self.name} is a bowl", labels, axes, marks, mirrored=self._alike > 0.1)

    @property
    def _alike(self) -> float:
        """The cosine between the two columns: the nearer to ±1, the narrower the valley."""
        return dot(self.columns[0], self.columns[1]) / self.lengths[0] / self.lengths[1]

    def _axis(self, j: int, stretch: float = 1) -> Axis:
        centre, half = self.place(self.centre)[j], stretch * self.reach / self.lengths[j]
        return spanning([centre - half, centre + half], 0)

    def _ring(self, gap: float, count: int = 120, longest: float = 30) -> list[Vector]:
        """The θ at one height: an ellipse on the diagonals, cut short if it is nearly endless."""
        a, b = (gap / math.sqrt(2 * max(1 + c, longest**-2)) for c in (self._alike, -self._alike))
        turns = [(a * math.cos(t), b * math.sin(t)) for t in between(0, 2 * math.pi, count)]
        (x, y), (x_length, y_length) = self.bottom, self.lengths
        return [[x + (u + v) / x_length, y + (u - v) / y_length] for u, v in turns]
