"""The cost as a function of the θ that descent moves.

Descent moves θ in scaled units, and the scaling decides the Hessian. A CostSurface is the reduced
table, rewritten in those units. Two measures come from its n rows:

    distance_to_optimum(θ) = √Σ (h(x) − best h(x))²
    objective(θ)           = ½·distance² + the minimum of E,   which is E(θ) on the whole table
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gdlite.common.numerals import Columns
from gdlite.fitting import whitening
from gdlite.fitting.descent import Rows
from gdlite.fitting.eigenvalues import Eigenvalues, extreme_eigenvalues
from gdlite.fitting.features import Hypothesis, Terms, term_columns, term_count
from gdlite.fitting.least_squares import gram_matrix
from gdlite.fitting.reduction import BLOCK, ReducedTable, minimum_E
from gdlite.fitting.scaling import change_of_basis, rescaled_theta, scaled_terms
from gdlite.formulas import E, Matrix, Vector, errors


class CostSurface(NamedTuple):
    """A reduced table in the units of one scaling."""

    reduced: ReducedTable
    scale: str
    terms: Terms  # under "whiten", the terms before they are whitened
    dropped: list[int]  # terms whose columns are set to 0, so that their θⱼ never moves
    reduced_rows: Rows  # E has the same gradient on these as on the whole table
    hessian: Matrix  # XᵀX
    eigenvalues: Eigenvalues  # of the Hessian, less the rows and columns of any θⱼ that never moves


def make_surface(reduced: ReducedTable, scale: str, drop_dependent: bool = False) -> CostSurface:
    """The surface for a scale. Whitening always drops the dependent terms."""
    factors = reduced.factors
    dropped = []
    if drop_dependent or scale == "whiten":
        dropped = factors.dependent
    if scale == "whiten":
        terms = reduced.terms
        X = whitened_rows(reduced)
    elif scale == "standard" and reduced.terms.number is float:  # as the table was reduced
        terms = reduced.terms
        X = [[math.sqrt(factors.pivots[i]) * x for x in row] for i, row in factors.rows.items()]
    else:
        terms = scaled_terms(reduced.raw, reduced.table.columns, scale)
        X = scaled_rows(reduced, terms)
    for row in X:
        for j in dropped:
            row[j] = 0.0
    y = [math.sqrt(factors.pivots[i]) * float(factors.targets[i]) for i in factors.rows]
    if not X:  # every term is 0 in every row, so the cost is flat
        X = [[0.0] * term_count(terms)]
        y = [0.0]
    hessian = gram_matrix(list(zip(*X)))
    moving = [j for j, row in enumerate(hessian) if row[j] > 0]
    eigenvalues = extreme_eigenvalues([[hessian[i][j] for j in moving] for i in moving])
    return CostSurface(reduced, scale, terms, dropped, Rows(X, y), hessian, eigenvalues)


def scaled_rows(reduced: ReducedTable, terms: Terms) -> list[list[float]]:
    """√pivots[i]·rows[i], with an entry for each of these terms in place of the factors' own.

    If a term is 2·(the factors' term 1) + 3·(its term 0), then so is its entry in every row.
    """
    sums = change_of_basis(terms, reduced.terms)
    X = []
    for i, row in reduced.factors.rows.items():
        length = math.sqrt(reduced.factors.pivots[i])
        entries = []
        for weights in sums:
            entry = sum(Fraction(row[place]) * weight for place, weight in weights.items())
            entries.append(length * float(entry))
        X.append(entries)
    return X


def whitened_rows(reduced: ReducedTable) -> list[list[float]]:
    """The same for whitened terms, which are orthogonal: each row has one entry."""
    X = []
    for i in reduced.factors.rows:
        row = [0.0] * term_count(reduced.terms)
        row[i] = math.sqrt(len(reduced.table.y))
        X.append(row)
    return X


def table_rows(surface: CostSurface, chosen: Sequence[int] | None = None) -> Rows:
    """The real X and y in the surface's units: the chosen rows, or else all of them."""
    table = surface.reduced.table
    if chosen is not None:
        features = [[column[i] for i in chosen] for column in table.columns]
        return Rows(design_matrix(surface, features), [table.y[i] for i in chosen])
    X: list[Vector] = []
    for first in range(0, len(table.y), BLOCK):
        X += design_matrix(surface, [column[first : first + BLOCK] for column in table.columns])
    return Rows(X, table.y)


def design_matrix(surface: CostSurface, features: Columns) -> list[Vector]:
    """The rows of X for these feature columns."""
    if surface.scale == "whiten":
        columns = whitening.whitened_columns(surface.reduced, features)
    else:
        columns = term_columns(surface.terms, features)
    for j in surface.dropped:
        columns[j] = [0.0] * len(columns[j])
    return list(zip(*columns))


def distance_to_optimum(surface: CostSurface, theta: Vector) -> float:
    """The Euclidean distance between the predictions at θ and those at the optimum."""
    X, y = surface.reduced_rows
    return math.hypot(*errors(theta, X, y))  # hypot(a, b, …) is √(a² + b² + …)


def objective(surface: CostSurface, theta: Vector) -> float:
    """E(θ) on the whole table."""
    X, y = surface.reduced_rows
    return E(theta, X, y) + minimum_E(surface.reduced)


def hypothesis_at(surface: CostSurface, theta: Vector) -> Hypothesis:
    """The curve for a θ in the surface's units."""
    if surface.scale == "whiten":
        return whitening.unwhiten(surface.reduced, theta)
    return Hypothesis(surface.terms, theta)


def theta_for(surface: CostSurface, hypothesis: Hypothesis) -> list[float]:
    """The θ of a curve, in the surface's units."""
    if surface.scale == "whiten":
        return whitening.whiten(surface.reduced, hypothesis)
    return zero_dropped_terms(surface, rescaled_theta(hypothesis, surface.terms))


def zero_dropped_terms(surface: CostSurface, theta: Sequence[float | Fraction]) -> list[float]:
    """θ in floats, with 0 for each term that was dropped."""
    point = [float(theta_j) for theta_j in theta]
    for j in surface.dropped:
        point[j] = 0.0
    return point
