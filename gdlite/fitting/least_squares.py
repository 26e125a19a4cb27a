"""The normal equation XᵀX·θ = Xᵀy, by the LDLᵀ factorisation of XᵀX.

That is Gaussian elimination on a symmetric matrix. D holds the pivots, and Lᵀ is the upper triangle
that is left. Pivot i is the squared norm of the part of term i that is orthogonal to earlier terms.
The factors also complete the square in the cost:

    Σ (h(x) − y)²  =  Σᵢ pivots[i] · (rows[i]·θ − targets[i])²  +  residual

For a line through (1, 3), (2, 5), (3, 7), the normal equation is on the left, and on the right
is what elimination leaves:

    3θ₀ +  6θ₁ = 15          θ₀ + 2θ₁ = 5      after dividing by the pivot 3
    6θ₀ + 14θ₁ = 34                θ₁ = 2      after taking twice the first, and dividing by 2

So Σ (h(x) − y)² = 3·(θ₀ + 2θ₁ − 5)² + 2·(θ₁ − 2)² + 0. At θ = (0, 0), both sides are 83.
"""

from __future__ import annotations

from collections.abc import Mapping
from decimal import localcontext
from typing import NamedTuple

from gdlite.common.numerals import Columns, Number, Numbers
from gdlite.fitting.features import DECIMAL_CONTEXT
from gdlite.formulas import dot, step


class Factorisation(NamedTuple):
    """The LDLᵀ factors, with the right-hand side. A linearly dependent term has no row."""

    rows: dict[int, Numbers]  # of Lᵀ: row i is 0 before index i, and 1 there
    targets: dict[int, Number]  # the right-hand sides
    pivots: dict[int, Number]  # the diagonal of D
    residual: Number  # Σ (h(x) − y)² at the optimum
    dependent: list[int]  # the terms that the earlier ones determine


def subtract_multiple(a: Numbers, multiple: Number, b: Numbers) -> Numbers:
    """a − multiple·b, which is the arithmetic of formula (7)."""
    return step(a, multiple, b)


def gram_matrix(columns: Columns) -> list[list[Number]]:
    """The dot product of each column with each. For the columns of X, that is XᵀX.

    >>> gram_matrix([[1, 1, 1], [1, 2, 3]])
    [[3, 6], [6, 14]]
    """
    n = len(columns)
    matrix: list[list[Number]] = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i, n):
            matrix[i][j] = dot(columns[i], columns[j])
            matrix[j][i] = matrix[i][j]
    return matrix


def eliminate(matrix: Columns, negligible: Numbers | None = None) -> Factorisation:
    """Factorise the Gram matrix of the columns of X and, last, y.

    A term is dependent if its pivot is no more than `negligible` says, which is 0 by default.

    >>> factors = eliminate(gram_matrix([[1, 1, 1], [1, 2, 3], [3, 5, 7]]))
    >>> factors.rows, factors.targets  # θ₀ + 2θ₁ = 5, and θ₁ = 2
    ({0: [1.0, 2.0], 1: [0, 1.0]}, {0: 5.0, 1: 2.0})
    """
    n = len(matrix) - 1
    negligible = negligible or [0] * n
    left = [list(row) for row in matrix]  # what is left of each equation
    rows: dict[int, Numbers] = {}
    targets = {}
    pivots = {}
    for i in range(n):
        pivot = left[i][i]
        if pivot > negligible[i]:
            pivots[i] = pivot
            rows[i] = [0] * i + [entry / pivot for entry in left[i][i:n]]
            targets[i] = left[i][n] / pivot
            # The matrix stays symmetric, so only its upper half is worked out.
            for j in range(i + 1, n + 1):
                multiple = left[i][j] / pivot
                left[j][j:] = subtract_multiple(left[j][j:], multiple, left[i][j:])
    dependent = [i for i in range(n) if i not in rows]
    return Factorisation(rows, targets, pivots, left[n][n], dependent)


def solve(factors: Factorisation, targets: Mapping[int, Number]) -> list[Number]:
    """The θ with rows[i]·θ = targets[i], by back substitution. A dependent θⱼ is 0.

    >>> factors = eliminate(gram_matrix([[1, 1, 1], [1, 2, 3], [3, 5, 7]]))
    >>> solve(factors, factors.targets)  # the line 1 + 2x
    [1.0, 2.0]
    """
    theta: list[Number] = [0] * (len(factors.rows) + len(factors.dependent))
    with localcontext(DECIMAL_CONTEXT):
        for i in sorted(factors.rows, reverse=True):
            theta[i] = targets[i] - dot(factors.rows[i], theta)  # theta[i] is still 0 here
    return theta
