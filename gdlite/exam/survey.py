"""The lie of the land around a run on a function: signs, valleys and figures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from gdlite.exam.expression import Undefined
from gdlite.exam.function import Function
from gdlite.exam.problem import Step, Theta, describe
from gdlite.numerals import decimal
from gdlite.render.blocks import Document, Grid, Heading
from gdlite.render.figure import AREA, INK, Axis, Figure, Mark, Point, between, spanning, stretches
from gdlite.render.relief import contours, grid

SLOPES = {-1: ("−", "falls"), 0: ("0", "flat"), 1: ("+", "rises"), None: ("none", "undefined")}


class Survey:
    """For one or two variables. `end` is where the run settles, if it does."""

    def __init__(self, function: Function, trace: list[Step], end: Theta | None) -> None:
        self.function, self.end = function, end
        path = [list(map(float, step.theta)) for step in trace[:2000]]
        first = math.dist(path[0], path[min(1, len(path) - 1)])
        calm = [math.dist(path[0], at) <= 12 * first or end is not None for at in path]
        self.path = path[: max(2, [*calm, False].index(False))]
        self.places = self.path if end is None else [*self.path, list(end)]
        self.detail = max(16, min(400, 40_000 // function.cells))

    def height(self, *theta: float) -> float | None:
        try:
            return value if math.isfinite(value := self.function.cost(theta)) else None
        except (Undefined, OverflowError, TypeError):
            return None

    def slope(self, x: float) -> float | None:
        try:
            return None if self.height(x) is None else self.function.gradient([x], 0)[0]
        except (Undefined, OverflowError, TypeError):
            return None

    def sign(self, x: float) -> int | None:
        return None if (slope := self.slope(x)) is None else (slope > 0) - (slope < 0)

    @cached_property
    def signs(self) -> tuple[list[float], list[int | None]]:
        """The few points near the run at which g′ changes sign, and its sign between them."""
        low, high = min(self.places)[0], max(self.places)[0]
        pad = max(4, 2 * (high - low), abs(low), abs(high))
        unit = 2.0 ** round(math.log2((high - low + 2 * pad) / self.detail))
        xs = [k * unit for k in range(int((low - pad) / unit), int((high + pad) / unit) + 1)]
        runs = [(sign, list(part)) for sign, part in groupby(xs, self.sign)]
        runs = [(sign, part) for sign, part in runs if sign or len(part) > 1] or runs
        turns = [self._turn(a[-1], b[0], sign) for (sign, a), (_, b) in zip(runs, runs[1:])]
        passed = sum(turn < self.places[-1][0] for turn in turns)
        first = max(0, min(passed - 2, len(turns) - 4))
        return turns[first : first + 4], [sign for sign, _ in runs[first : first + 5]]

    def _turn(self, low: float, high: float, sign: int | None) -> float:
        places = 9 - math.floor(math.log10(high - low))
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (middle, high) if self.sign(middle) == sign else (low, middle)
        return round(high, places)

    @cached_property
    def valleys(self) -> list[tuple[float, Theta]]:
        """(height, place) of the low points in view."""
        if len(self.path[0]) == 2:
            return [(z, at) for at, z in self._heights.items() if z is not None]
        turns, signs = self.signs
        bottoms = [x for x, pair in zip(turns, zip(signs, signs[1:])) if pair == (-1, 1)]
        return [(z, [x]) for x in bottoms if (z := self.height(x)) is not None]

    def document(self) -> Document:
        document = self._table_of_signs() if len(self.path[0]) == 1 else []
        if self.end is None or (reached := self.height(*self.end)) is None:
            return document
        text = f"The run is heading for {self._point(self.end, reached)}."
        lowest, place = min(self.valleys, default=(reached, self.end))
        if lowest < reached - 1e-7 * (1 + abs(reached)):
            kind, lower = "valley" if len(place) == 1 else "point", self._point(place, lowest)
            text += f" That is not the lowest {kind} in view: {lower} is lower."
        return [*document, text]

    def _point(self, theta: Theta, height: float) -> str:
        near = 1e-7 * max(math.dist(at, theta) for at in self.path)
        place = describe(self.function.symbols, [x * (abs(x) > near) for x in theta])
        return f"{place} (g = {self._rounded(height)})"

    def _rounded(self, height: float) -> str:
        return decimal(height * (abs(height) > 1e-12 * abs(self.height(*self.path[0]) or 0)))

    def _table_of_signs(self) -> Document:
        turns, signs = self.signs
        columns = [("…" if turns else "all in view", *SLOPES[signs[0]])]
        for x, before, after in zip(turns, signs, signs[1:]):
            height, at, beside = self.height(x), self.slope(x), self.slope(x + 1e-4 * (1 + abs(x)))
            smooth = at is not None and beside is not None and abs(at) <= abs(beside) / 2
            slope = "0" if smooth and None not in (before, after) else "none"
            value = "undefined" if height is None else self._rounded(height)
            columns += [(decimal(x), slope, value), ("…", *SLOPES[after])]
        header, *rows = zip((self.function.symbols[0], "g′", "g"), *columns)
        return [Heading("Signs around the run"), Grid(header, rows, left=1)]

    def figure(self) -> Figure:
        names = self.function.symbols
        if len(names) == 2:
            heights = sorted(z for z in self._heights.values() if z is not None) or [0.0]
            levels = [heights[int(len(heights) * (k / 15) ** 2)] for k in range(1, 15)]
            marks = [mark._replace(label="equal g") for mark in contours(self._heights, levels)]
            marks += self._steps([(x, y) for x, y in self.path])
            return Figure(f"Contours of g({', '.join(names)})", *names, marks, *self._window)  # type: ignore[arg-type, call-arg]
        xs = [at[0] for at in self.places] + self.signs[0]
        if len(self.valleys) == 1:  # show both sides of a lone valley
            mirrored = [2 * self.valleys[0][1][0] - x for x in xs]
            xs += [x for x in mirrored if self.height(x) is not None]
        x_axis = spanning(xs, 0.15)
        curve = [(x, self.height(x)) for x in between(x_axis.low, x_axis.high, self.detail)]
        steps = [(x, self.height(x) or 0.0) for (x,) in self.path]
        heights = sorted(z for _, z in curve if z is not None) or [0.0]
        ys = [heights[len(heights) // 50], heights[len(heights) * 4 // 5], *(z for _, z in steps)]
        marks = [Mark("line", part, f"g({names[0]})") for part in stretches(curve)]
        y_axis = spanning(ys + [z for z, _ in self.valleys], 0.1)
        return Figure("Descent on g", names[0], "g", marks + self._steps(steps), x_axis, y_axis)

    def _steps(self, points: Sequence[Point]) -> list[Mark]:
        return [Mark("path", points, "the descent", 1), Mark("spot", points[:1], "start", INK)]

    @cached_property
    def _window(self) -> tuple[Axis, Axis]:
        """Centred on the end of the run, with the same scale on both axes."""
        x, y = self.places[-1 if self.end is not None else 0]
        half = 1.2 * max(math.dist((x, y), at) for at in self.places) or 1 + math.hypot(x, y)
        wide = half * AREA[0] / AREA[1]
        return spanning([x - wide, x + wide], 0), spanning([y - half, y + half], 0)

    @cached_property
    def _heights(self) -> dict[Point, float | None]:
        return {at: self.height(*at) for at in grid(*self._window, 8 + self.detail // 10)}
