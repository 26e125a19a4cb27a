"""The smallest and the largest eigenvalue of a symmetric matrix.

Householder reflections reduce the matrix to a tridiagonal one with the same eigenvalues. On that,
one pass counts the eigenvalues below any number (Sturm's count), and bisection does the rest.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from gdlite.fitting.least_squares import subtract_multiple
from gdlite.formulas import Matrix, Vector, dot

EIGENVALUE_TOLERANCE = 1e-15  # of the largest entry: floats cannot place an eigenvalue more finely


class Eigenvalues(NamedTuple):
    """The two ends of a matrix's spectrum."""

    smallest: float
    largest: float


def tridiagonal(matrix: Matrix) -> tuple[Vector, Vector]:
    """The diagonal of a similar tridiagonal matrix, and the size of the entry left of each."""
    diagonal = []
    beside = [0.0]
    while len(matrix) > 1:
        diagonal.append(matrix[0][0])
        v = list(matrix[0][1:])
        length = math.hypot(*v)
        beside.append(length)
        matrix = [row[1:] for row in matrix[1:]]
        if length > EIGENVALUE_TOLERANCE:  # reflect the rest, so that v has only its first entry
            v[0] += math.copysign(length, v[0])
            matrix = reflected(matrix, v)
    return [*diagonal, matrix[0][0]], beside


def reflected(A: Matrix, v: Vector) -> Matrix:
    """P·A·P, where P = I − 2vvᵀ/vᵀv is the reflection along v. That is A − v·wᵀ − w·vᵀ."""
    squared_length = dot(v, v)
    p = [2 * dot(row, v) / squared_length for row in A]
    w = subtract_multiple(p, dot(p, v) / squared_length, v)
    return [
        [a - v_i * w_j - w_i * v_j for a, v_j, w_j in zip(row, v, w)]
        for row, v_i, w_i in zip(A, v, w)
    ]


def count_below(diagonal: Vector, beside: Vector, bound: float) -> int:
    """The number of eigenvalues below `bound`: the count of negative pivots of A − bound·I."""
    count = 0
    pivot = 1.0
    for entry, left in zip(diagonal, beside):
        pivot = entry - bound - left * left / pivot
        if pivot == 0:
            pivot = EIGENVALUE_TOLERANCE**2
        if pivot < 0:
            count += 1
    return count


def eigenvalue(diagonal: Vector, beside: Vector, k: int) -> float:
    """Eigenvalue k, from 0 for the smallest, of a matrix whose entries were at most 1."""
    high = float(len(diagonal))
    low = -high
    while high - low > EIGENVALUE_TOLERANCE * max(1, abs(low)):
        middle = (low + high) / 2
        if count_below(diagonal, beside, middle) > k:
            high = middle
        else:
            low = middle
    return low


def extreme_eigenvalues(matrix: Matrix) -> Eigenvalues:
    """The smallest eigenvalue and the largest.

    >>> [round(value, 9) for value in extreme_eigenvalues([[2, 1], [1, 2]])]
    [1.0, 3.0]
    """
    size = max((abs(float(entry)) for row in matrix for entry in row), default=0)
    if size == 0:
        return Eigenvalues(0, 0)
    diagonal, beside = tridiagonal([[entry / size for entry in row] for row in matrix])
    smallest = eigenvalue(diagonal, beside, 0)
    largest = eigenvalue(diagonal, beside, len(matrix) - 1)
    return Eigenvalues(size * smallest, size * largest)
