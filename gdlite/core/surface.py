"""The cost as a function of the θ that descent moves.

Descent moves θ in scaled units, and the scale decides the shape of the cost's bowl. A Surface is
the condensed table, rewritten in those units. Two measures come from its few rows:

    gap(θ)    = √Σ (h(x) − best h(x))²    how far the predictions are from the best ones
    height(θ) = ½·gap² + the lowest E     which is E(θ) on the whole table
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gdlite.core import whitening
from gdlite.core.condensing import BLOCK, Condensed, lowest_E
from gdlite.core.descent import Rows
from gdlite.core.eigenvalues import Eigenvalues, extreme_eigenvalues
from gdlite.core.features import Hypothesis, Terms, term_columns, term_count
from gdlite.core.least_squares import products
from gdlite.core.rescaling import expansions, rewrite
from gdlite.core.scaling import scaled_terms
from gdlite.formulas import E, Matrix, Vector, errors
from gdlite.numerals import Columns


class Surface(NamedTuple):
    """A condensed table in the units of one scale."""

    condensed: Condensed
    scale: str
    terms: Terms  # under "whiten", the terms before they are whitened
    dropped: list[int]  # terms whose columns are set to 0, so that their θⱼ never moves
    few_rows: Rows  # E has the same gradient on these as on the whole table
    curvature: Matrix  # XᵀX
    eigenvalues: Eigenvalues  # of the Hessian, less the rows and columns of any θⱼ that never moves


def make_surface(condensed: Condensed, scale: str, drop_dependent: bool = False) -> Surface:
    """The surface for a scale. Whitening always drops the dependent terms."""
    triangle = condensed.triangle
    dropped = []
    if drop_dependent or scale == "whiten":
        dropped = triangle.dependent
    if scale == "whiten":
        terms = condensed.terms
        X = whitened_rows(condensed)
    elif scale == "standard" and condensed.terms.number is float:  # as the table was condensed
        terms = condensed.terms
        X = [[math.sqrt(triangle.pivots[i]) * x for x in row] for i, row in triangle.rows.items()]
    else:
        terms = scaled_terms(condensed.raw, condensed.table.columns, scale)
        X = scaled_rows(condensed, terms)
    for row in X:
        for j in dropped:
            row[j] = 0.0
    y = [math.sqrt(triangle.pivots[i]) * float(triangle.targets[i]) for i in triangle.rows]
    if not X:  # every term is 0 in every row, so the cost is flat
        X = [[0.0] * term_count(terms)]
        y = [0.0]
    hessian = products(list(zip(*X)))
    moving = [j for j, row in enumerate(hessian) if row[j] > 0]
    eigenvalues = extreme_eigenvalues([[hessian[i][j] for j in moving] for i in moving])
    return Surface(condensed, scale, terms, dropped, Rows(X, y), hessian, eigenvalues)


def scaled_rows(condensed: Condensed, terms: Terms) -> list[list[float]]:
    """√pivots[i]·rows[i], with an entry for each of these terms in place of the triangle's own.

    If a term is 2·(the triangle's term 1) + 3·(its term 0), then so is its entry in every row.
    """
    sums = expansions(terms, condensed.terms)
    X = []
    for i, row in condensed.triangle.rows.items():
        length = math.sqrt(condensed.triangle.pivots[i])
        entries = []
        for weights in sums:
            entry = sum(Fraction(row[place]) * weight for place, weight in weights.items())
            entries.append(length * float(entry))
        X.append(entries)
    return X


def whitened_rows(condensed: Condensed) -> list[list[float]]:
    """The same for whitened terms, which have nothing in common: each row has one entry."""
    X = []
    for i in condensed.triangle.rows:
        row = [0.0] * term_count(condensed.terms)
        row[i] = math.sqrt(len(condensed.table.y))
        X.append(row)
    return X


def table_rows(surface: Surface, chosen: Sequence[int] | None = None) -> Rows:
    """The real X and y in the surface's units: the chosen rows, or else all of them."""
    table = surface.condensed.table
    if chosen is not None:
        features = [[column[i] for i in chosen] for column in table.columns]
        return Rows(rows_for(surface, features), [table.y[i] for i in chosen])
    X: list[Vector] = []
    for first in range(0, len(table.y), BLOCK):
        X += rows_for(surface, [column[first : first + BLOCK] for column in table.columns])
    return Rows(X, table.y)


def rows_for(surface: Surface, features: Columns) -> list[Vector]:
    """The rows of X for these feature columns."""
    if surface.scale == "whiten":
        columns = whitening.whitened_columns(surface.condensed, features)
    else:
        columns = term_columns(surface.terms, features)
    for j in surface.dropped:
        columns[j] = [0.0] * len(columns[j])
    return list(zip(*columns))


def gap(surface: Surface, theta: Vector) -> float:
    """How far the predictions are from the best ones."""
    X, y = surface.few_rows
    return math.hypot(*errors(theta, X, y))  # hypot(a, b, …) is √(a² + b² + …)


def height(surface: Surface, theta: Vector) -> float:
    """E(θ) on the whole table."""
    X, y = surface.few_rows
    return E(theta, X, y) + lowest_E(surface.condensed)


def hypothesis_at(surface: Surface, theta: Vector) -> Hypothesis:
    """The curve that a point of the surface stands for."""
    if surface.scale == "whiten":
        return whitening.unwhiten(surface.condensed, theta)
    return Hypothesis(surface.terms, theta)


def locate(surface: Surface, hypothesis: Hypothesis) -> list[float]:
    """The point of the surface that stands for a curve."""
    if surface.scale == "whiten":
        return whitening.whiten(surface.condensed, hypothesis)
    return without_dropped(surface, rewrite(hypothesis, surface.terms))


def without_dropped(surface: Surface, theta: Sequence[float | Fraction]) -> list[float]:
    """θ in floats, with 0 for each term that was dropped."""
    point = [float(theta_j) for theta_j in theta]
    for j in surface.dropped:
        point[j] = 0.0
    return point
