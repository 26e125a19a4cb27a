"""The cost as a bowl: where its bottom is, and its shape in the units that a descent uses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property

from gdlite.data import Columns, Table
from gdlite.fitting.algebra import Progress, Triangle, bending, curvatures, generic
from gdlite.fitting.terms import WIDE, Curve, Terms, mean_and_deviation, rewrite
from gdlite.formulas import E, Matrix, Vector, dot, errors, gradient_E
from gdlite.numerals import Number


class LeastSquares:
    """The best fit, from one factorisation of the standardised table, made only when needed."""

    def __init__(self, table: Table, raw: Terms, progress: Progress = len) -> None:
        self.table, self.raw, self.progress = table, raw, progress
        mean, self.deviation = mean_and_deviation(table.y)
        self.size = math.hypot(*table.y)
        # A y far from 0 is measured from its mean, or the intercept would swamp the other digits.
        self.level = mean if raw.intercept and abs(mean) > 10 * self.deviation else 0.0
        self.y = [value - self.level for value in table.y] if self.level else table.y

    @cached_property
    def standard(self) -> Terms:
        return self.raw.scaled(self.table.columns, "standard")

    @cached_property
    def solved(self) -> tuple[Terms, Triangle]:
        terms, features = self.standard, self.table.columns
        triangle = Triangle([*terms.columns(features), self.y], 1e-10, self.progress)
        small_polynomial = len(features) == 1 < terms.degree and terms.n * len(self.y) < 10**6
        if small_polynomial and min(triangle.shares) < 1e-3:
            terms = terms._replace(number=Decimal)
            with localcontext(WIDE):
                columns = [*terms.columns(features), list(map(Decimal, self.y))]
                triangle = Triangle(columns, Decimal("1e-65"), self.progress)
        return terms, triangle

    @property
    def triangle(self) -> Triangle:
        return self.solved[1]

    @cached_property
    def curve(self) -> Curve:
        return _raised(Curve(self.solved[0], self.triangle.solve()), self.level)


class Bowl:
    """E as a function of the θ that descent moves: scaled, whitened, or in the data's units.

    With `tidied`, dependent columns are zeroed, so that their θⱼ stays 0, and y is levelled.
    """

    def __init__(self, best: LeastSquares, scale: str, tidied: bool = False) -> None:
        self.best, self.scale, self.m = best, scale, len(best.y)
        self.level, self.y = (best.level, best.y) if tidied else (0.0, best.table.y)
        self.idle = best.triangle.dependent if tidied or scale == "whiten" else []
        if scale in ("standard", "whiten"):
            self.terms = best.solved[0] if scale == "whiten" else best.standard
        else:
            self.terms = best.raw.scaled(best.table.columns, scale)

    @property
    def overlapping(self) -> bool:
        """Whether a column that is zeroed here would not be in a run with a typed rate."""
        return self.scale != "whiten" and any(
            self.scale != "standard" or self.best.triangle.full[j] for j in self.idle
        )

    @cached_property
    def columns(self) -> Columns:
        if self.scale == "whiten":
            directions, columns = self.best.triangle.directions, [[0.0]] * self.terms.n
            for i, stretch in self._stretches.items():
                columns[i] = [float(x) * stretch for x in directions[i]]
        else:
            columns = list(self.terms.columns(self.best.table.columns))  # type: ignore[arg-type]
        return [[0.0] * self.m if j in self.idle else x_j for j, x_j in enumerate(columns)]

    @cached_property
    def X(self) -> Matrix:
        return list(zip(*self.columns))

    @cached_property
    def condensed(self) -> tuple[Matrix, Vector]:
        """A few rows on which E has the same gradient as on all m, and is 0 at the optimum."""
        triangle, n = self.best.triangle, self.terms.n
        sums = [] if self.scale == "whiten" else self.terms.expansions(self.best.standard)
        weights = [[(i, float(w)) for i, w in sum_.items()] for sum_ in sums]
        X, y = [], []
        for i, size in triangle.sizes.items():
            *row, target = (float(value) * math.sqrt(size) for value in triangle.rows[i])
            if self.scale == "whiten":
                row = [math.sqrt(self.m) * (j == i) for j in range(n)]
            else:
                row = [sum(row[k] * w for k, w in term) for term in weights]
            X.append([0.0 if j in self.idle else value for j, value in enumerate(row)])
            y.append(target + (i == 0) * math.sqrt(size) * (self.best.level - self.level))
        return (X, y) if X else ([[0.0] * n], [0.0])

    def gap(self, theta: Vector) -> float:
        """How far the predictions are from the best ones."""
        return math.hypot(*errors(theta, *self.condensed))

    def within(self, gap: float, theta: Vector) -> bool:
        if not self._factorised:  # a steep slope shows that θ is far off, at less cost
            size = math.hypot(*(math.hypot(*x_j) for x_j in self.columns))
            if math.hypot(*gradient_E(theta, self.X, self.y)) > gap * size:
                return False
        return self.gap(theta) <= gap

    def height(self, theta: Vector) -> float:
        """E(θ) over all the rows: from the few if the table is factorised already."""
        if not self._factorised:
            return E(theta, self.X, self.y)
        return E(theta, *self.condensed) + float(self.best.triangle.residual) / 2

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """The least and greatest curvature of E. A batch rate η is stable below 2/greatest."""
        moving = [j not in self.idle for j in range(self.terms.n)]
        return curvatures(bending(self.condensed[0]), generic(moving))

    def curve(self, theta: Sequence[Number]) -> Curve:
        if self.scale == "whiten":
            heights = {i: self.terms.number(theta[i] * by) for i, by in self._stretches.items()}
            theta = self.best.triangle.solve(heights)
        return _raised(Curve(self.terms, theta), self.level)

    def in_data_units(self, theta: Sequence[Number]) -> list[float]:
        theta = self.curve(theta).theta
        return list(map(float, theta if self.scale == "none" else rewrite(theta, self._to_raw)))

    def locate(self, curve: Curve) -> list[float]:
        """The point of the bowl that stands for this curve."""
        theta: list[Number] = curve.theta_for(self.terms)
        theta[0] -= Fraction(self.level)
        if self.scale == "whiten":
            unwhitened = list(theta)
            for i, row in self.best.triangle.rows.items():
                weights: list[Number] = list(map(Fraction, row[:-1]))
                theta[i] = dot(weights, unwhitened) / self._stretches[i]
        return [0.0 if j in self.idle else float(value) for j, value in enumerate(theta)]

    def factorised(self) -> Bowl:
        """This bowl, ready to give many heights quickly."""
        self.condensed  # noqa: B018
        return self

    @property
    def _factorised(self) -> bool:
        return "solved" in vars(self.best)

    @cached_property
    def _to_raw(self) -> list[dict[int, Fraction]]:
        return self.terms.expansions(self.best.raw)

    @cached_property
    def _stretches(self) -> dict[int, float]:
        """What makes each direction a whitened column, with a mean square of 1."""
        return {i: math.sqrt(self.m / float(size)) for i, size in self.best.triangle.sizes.items()}


def _raised(curve: Curve, level: float) -> Curve:
    if not level:
        return curve
    with localcontext(WIDE):
        return Curve(curve.terms, [curve.theta[0] + curve.terms.number(level), *curve.theta[1:]])
