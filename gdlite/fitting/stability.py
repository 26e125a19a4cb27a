"""The learning rates at which descent is stable.

On a parabola with the second derivative λ, one update multiplies the distance from the minimum by
1 − η·λ. The distance shrinks only while η·λ is below 2:

    descent is stable for η < 2/λ

With several parameters, each eigenvalue of the Hessian is such a λ in a direction of its own. The
Hessian of E is XᵀX. Its largest eigenvalue limits the rate, and its smallest sets the pace.
"""

from __future__ import annotations

import heapq

from gdlite.fitting.batches import batch_sizes, rows_in_use
from gdlite.fitting.options import Options
from gdlite.formulas import Matrix, dot

RELATIVE_TOLERANCE = 1e-12  # numbers this close are equal, but for rounding


def convergence(eigenvalue: float, eta: float) -> str:
    """What batch descent at the rate η does in the long run, given the largest eigenvalue.

    >>> convergence(2, 0.9), convergence(2, 1), convergence(2, 1.1)
    ('converges', 'oscillates', 'diverges')
    """
    if eta * eigenvalue < 2 * (1 - RELATIVE_TOLERANCE):
        return "converges"
    if eta * eigenvalue < 2 * (1 + RELATIVE_TOLERANCE):
        return "oscillates"
    return "diverges"


def stable_limit(eigenvalue: float) -> float | None:
    """The rate below which batch descent converges. None for a flat cost, where every rate does."""
    return 2 / eigenvalue if eigenvalue > 0 else None


def eigenvalue_bound(X: Matrix, size: int) -> float:
    """A bound on the eigenvalues of XᵀX, for any batch of `size` rows.

    On one row x the largest is xᵀx. On several it is at most the sum of theirs.

    >>> eigenvalue_bound([[1, 1], [1, 2], [1, 3]], 2)  # 10 + 5
    15
    """
    squared_norms = (dot(x, x) for x in X)
    return sum(heapq.nlargest(size, squared_norms)) or 1.0  # on rows of zeros, any number will do


def safe_rate(X: Matrix, options: Options) -> float:
    """A rate below which no stochastic or mini-batch update overshoots by more than it corrects."""
    rows = [X[i] for i in rows_in_use(options)]  # the user's own order may repeat a row
    rates = []
    for size in batch_sizes(options):
        eigenvalue = options.convention.factor(size) * eigenvalue_bound(rows, size)
        rates.append(2 / eigenvalue)
    return min(rates)
