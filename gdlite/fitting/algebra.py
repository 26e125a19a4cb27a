"""The linear algebra around the formulas: a triangle for a table, and a bowl's curvature."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from decimal import localcontext
from fractions import Fraction

from gdlite import limits
from gdlite.data import Columns
from gdlite.fitting.terms import WIDE
from gdlite.formulas import Matrix, Vector, dot, gradient_E, step
from gdlite.numerals import Number

Progress = Callable[[str], object]


class Triangle:
    """Gram–Schmidt on the columns of [X | y], without square roots, so exact on fractions.

    Column j is its own direction plus rows[i][j] times each earlier direction i, and sizes[i] is
    the squared length of direction i. So, for every θ,

        Σ (h(x) − y)² = Σᵢ sizes[i] · (rows[i] · (θ, −1))² + residual

    A column with no more than `tolerance` of its length left is dependent, and has no row.
    """

    def __init__(self, columns: Columns, tolerance: Number, progress: Progress = len) -> None:
        self.n = len(columns) - 1
        self.directions = left = list(columns)
        self.rows: dict[int, list[Number]] = {}
        self.sizes: dict[int, Number] = {}
        self.shares: list[float] = []  # how much of each column's length is new
        self.full = [_dot(column, column) for column in columns]
        for i in range(self.n):
            progress(f"solving for term {i + 1} of {self.n}")
            size = self.full[i] if left[i] is columns[i] else dot(left[i], left[i])
            self.shares.append(math.sqrt(size / (self.full[i] or 1)))
            if size <= tolerance**2 * self.full[i]:
                continue
            self.sizes[i], self.rows[i] = size, [0] * i + [1]
            for j in range(i + 1, self.n + 1):
                amount = _dot(left[i], left[j]) / size
                self.rows[i].append(amount)
                if amount**2 * size > tolerance**3 * self.full[j] / 100:  # more than rounding
                    left[j] = step(left[j], amount, left[i])
        self.residual = dot(left[-1], left[-1])
        self.dependent = [j for j in range(self.n) if j not in self.rows]

    def solve(self, heights: dict[int, Number] | None = None) -> list[Number]:
        """The θ with rows[i] · θ = heights[i]; by default, least squares. Dependent θⱼ are 0."""
        theta: list[Number] = [0] * self.n
        with localcontext(WIDE):
            for i, (*row, best) in reversed(self.rows.items()):
                theta[i] = (heights[i] if heights else best) - dot(row, theta)
        return theta


def _dot(a: Vector, b: Vector) -> Number:
    """aᵀb, which is a plain sum where a is the intercept's column of ones."""
    return sum(b) if a[0] == 1 and a.count(a[0]) == len(a) else dot(a, b)


def normal_equation(columns: Columns, y: Vector) -> tuple[Matrix, Vector, Triangle]:
    """XᵀX, Xᵀy, and the triangle that solves XᵀX·θ = Xᵀy exactly."""
    remedy = "use fit --method normal without --exact"
    limits.check(len(columns), limits.EXACT_TERMS, "the number of terms, in fractions,", remedy)
    limits.check(len(columns) * len(y), limits.EXACT_CELLS, "rows × terms, in fractions,", remedy)
    fractions: Columns = [list(map(Fraction, column)) for column in (*columns, y)]
    *columns, y = fractions
    XtX, Xty = [[dot(a, b) for b in columns] for a in columns], [dot(a, y) for a in columns]
    return XtX, Xty, Triangle([*XtX, Xty], 0)


def bending(X: Matrix) -> Callable[[Vector], Vector]:
    """v ↦ XᵀX·v: how the gradient of E changes along v."""
    return lambda v: gradient_E(v, X, [0] * len(X))


def generic(moving: Sequence[object]) -> Vector:
    """A direction with some part along every axis of a bowl, but 0 where θⱼ does not move."""
    return [math.sin(j * j + 1) if moves else 0 for j, moves in enumerate(moving)]


def curvatures(bend: Callable[[Vector], Vector], v: Vector, rounds: int = 0) -> tuple[float, float]:
    """The least and greatest eigenvalues of a symmetric map, among those that v has a part in.

    Lanczos's method reduces the map to three diagonals, whose eigenvalues bisection then finds.
    """
    diagonal: list[float] = []
    beside = [0.0]
    previous, length, unit = v, math.hypot(*v), 0.0
    for _ in range(rounds or min(3 * len(v), 120)):
        if length <= 1e-12 * unit:
            break
        v = [part / length for part in v]
        bent = step(bend(v), beside[-1], previous)
        diagonal.append(dot(bent, v))
        previous, v = v, step(bent, diagonal[-1], v)
        beside.append(length := math.hypot(*v))
        unit = max(unit, abs(diagonal[-1]), length)
    if not unit:
        return 0.0, 0.0
    entries = [(a / unit, (b / unit) ** 2) for a, b in zip(diagonal, beside)]

    def eigenvalue(rank: int) -> float:
        low, high = -3.0, 3.0
        for _ in range(54):
            middle, pivot, below = (low + high) / 2, 1.0, 0
            for a, b_squared in entries:
                pivot = a - middle - b_squared / pivot or 1e-300
                below += pivot < 0
            low, high = (low, middle) if below >= rank else (middle, high)
        return low * unit

    return eigenvalue(1), eigenvalue(len(entries))
