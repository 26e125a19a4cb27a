"""Whitening: terms that are uncorrelated.

Scaling cannot help when two terms are nearly collinear, as x⁸ and x⁹ are, and the Hessian stays
ill-conditioned. Whitening orthogonalises the terms, as Gram–Schmidt does, by the LDLᵀ factors:

    qⱼ = termⱼ − Σ rows[i][j] · qᵢ,   over the earlier terms i
    wⱼ = qⱼ / √(pivots[j] / m),       so that the mean of wⱼ² is 1

On the terms wⱼ the Hessian is m·I, and the gradient points straight at the optimum.
"""

from __future__ import annotations

import math
from decimal import localcontext
from fractions import Fraction

from gdlite.common.numerals import Columns, Number, Numbers
from gdlite.fitting.features import DECIMAL_CONTEXT, Hypothesis, term_columns
from gdlite.fitting.least_squares import solve, subtract_multiple
from gdlite.fitting.reduction import ReducedTable
from gdlite.fitting.scaling import rescaled_theta
from gdlite.formulas import dot


def orthogonal_rms(reduced: ReducedTable, j: int) -> float:
    """√(pivots[j] / m): the root mean square of qⱼ."""
    return math.sqrt(float(reduced.factors.pivots[j]) / len(reduced.table.y))


def orthogonalised(reduced: ReducedTable, columns: Columns) -> list[Numbers]:
    """The columns qⱼ, from those of the terms."""
    q = list(columns)
    for i, row in reduced.factors.rows.items():
        for j in range(i + 1, len(q)):
            q[j] = subtract_multiple(q[j], row[j], q[i])
    return q


def whitened_columns(reduced: ReducedTable, features: Columns) -> list[Numbers]:
    """The columns wⱼ for these rows. A dependent term is the caller's to drop."""
    with localcontext(DECIMAL_CONTEXT):
        columns = orthogonalised(reduced, term_columns(reduced.terms, features))
    for j in reduced.factors.rows:
        size = orthogonal_rms(reduced, j)
        columns[j] = [float(x) / size for x in columns[j]]
    return columns


def unwhiten(reduced: ReducedTable, theta: Numbers) -> Hypothesis:
    """The curve for a θ that multiplies the whitened terms."""
    targets = {}
    for j in reduced.factors.rows:
        targets[j] = reduced.terms.number(theta[j] / orthogonal_rms(reduced, j))
    return Hypothesis(reduced.terms, solve(reduced.factors, targets))


def whiten(reduced: ReducedTable, hypothesis: Hypothesis) -> list[float]:
    """The θ that gives this curve on the whitened terms: the reverse of `unwhiten`."""
    unwhitened: Numbers = rescaled_theta(hypothesis, reduced.terms)
    theta = [0.0] * len(unwhitened)
    for j, row in reduced.factors.rows.items():
        exact_row: list[Number] = [Fraction(entry) for entry in row]
        theta[j] = dot(exact_row, unwhitened) * orthogonal_rms(reduced, j)
    return theta
