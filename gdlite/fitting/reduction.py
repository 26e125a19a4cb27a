"""Reducing a table of m rows to n rows with the same gradient, as a QR factorisation would.

A batch update reads all m rows, and a fit may need a thousand updates. But least_squares.py
showed that the cost is a sum of only n squares, one for each term, plus a constant:

    Σ (h(x) − y)²  =  Σᵢ (√pivots[i] · rows[i]·θ  −  √pivots[i] · targets[i])²  +  residual

So the n rows √pivots[i]·rows[i] act as a table on which E has the same gradient as on all m, at
every θ. Descent takes the very same steps on them, and the real table is read only once.

This is the one place where gdlite changes the method for the sake of speed.
It also gives the optimum, against which a descent is judged.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from decimal import localcontext
from typing import NamedTuple, Optional

from gdlite.common.numerals import Columns, Number, Numbers
from gdlite.fitting import precision
from gdlite.fitting.features import (
    DECIMAL_CONTEXT,
    Hypothesis,
    Terms,
    predict,
    term_columns,
    term_count,
)
from gdlite.fitting.least_squares import Factorisation, eliminate, gram_matrix, solve
from gdlite.fitting.scaling import mean_and_deviation, scaled_terms
from gdlite.tables.table import Table

# A long job calls this now and then with its stage ("rows" or "updates"), how much of it is done,
# and how much there is in all, if that is known.
Progress = Callable[[str, int, Optional[int]], None]

BLOCK = 1000  # rows worked on at once, so that a long table is never copied whole
# If a pivot is a smaller share than this of its term's squared norm, cancellation has left too few
# of a float's 16 digits, and the table is read again with more: see precision.py.
MIN_PIVOT_SHARE = 1e-3
# Likewise the residual is what is left of Σ y². If that is little, it is measured on the rows.
MIN_RESIDUAL_SHARE = 1e-5


class ReducedTable(NamedTuple):
    """A table, with the factorisation of its normal equation and the statistics of y."""

    table: Table
    raw: Terms  # the terms in the data's units
    terms: Terms  # the scaled terms that the factors are written in
    factors: Factorisation
    y_mean: float
    y_deviation: float
    y_norm: float  # ‖y‖ = √Σ y²


def no_progress(stage: str, done: int, total: int | None) -> None:
    """A progress callback that does nothing."""


def reduce_table(table: Table, raw: Terms, progress: Progress = no_progress) -> ReducedTable:
    """Read the table once, and factorise its normal equation."""
    y_mean, y_deviation = mean_and_deviation(table.y)
    # y is measured from its mean, or a y near a billion would swamp the digits of its changes.
    y_centre = y_mean if raw.intercept else 0.0
    terms = scaled_terms(raw, table.columns, "standard")
    matrix = table_gram_matrix(table, terms, y_centre, progress)
    factors = eliminate(matrix)

    y_squares = matrix[-1][-1]  # y's product with itself
    if factors.residual < MIN_RESIDUAL_SHARE * y_squares:
        best = Hypothesis(terms, solve(factors, factors.targets))
        factors = factors._replace(residual=measure_residual(table, best, y_centre))
    if raw.intercept:  # θ₀ puts back what was taken from y
        targets = dict(factors.targets)
        targets[0] += y_centre
        factors = factors._replace(targets=targets)

    suspect = nearly_dependent_terms(matrix, factors)
    if suspect:  # start again, in long decimals
        terms, negligible = precision.precise_terms(table, raw, suspect[0])
        with localcontext(DECIMAL_CONTEXT):
            factors = eliminate(table_gram_matrix(table, terms, 0.0, progress), negligible)
    return ReducedTable(table, raw, terms, factors, y_mean, y_deviation, math.hypot(*table.y))


def blocks(table: Table, y_centre: float) -> Iterator[tuple[Columns, Numbers]]:
    """The feature columns and y − y_centre, for one block of rows after another."""
    for first in range(0, len(table.y), BLOCK):
        features = [column[first : first + BLOCK] for column in table.columns]
        y = [value - y_centre for value in table.y[first : first + BLOCK]]
        yield features, y


def table_gram_matrix(table: Table, terms: Terms, y_centre: float, progress: Progress) -> Columns:
    """The Gram matrix of the columns of X and y. It is a sum over rows, so blocks add up."""
    size = term_count(terms) + 1
    totals: list[list[Number]] = [[0] * size for _ in range(size)]
    rows_read = 0
    for features, y in blocks(table, y_centre):
        y_column = list(map(terms.number, y))
        block_matrix = gram_matrix([*term_columns(terms, features), y_column])
        for i in range(size):
            for j in range(size):
                totals[i][j] += block_matrix[i][j]
        rows_read += len(y)
        progress("rows", rows_read, len(table.y))
    return totals


def nearly_dependent_terms(matrix: Columns, factors: Factorisation) -> list[int]:
    """The terms whose pivots are too small for floats to be trusted."""
    suspect = []
    for j in range(len(matrix) - 1):
        if factors.pivots.get(j, 0) < MIN_PIVOT_SHARE * matrix[j][j]:
            suspect.append(j)
    return suspect


def measure_residual(table: Table, best: Hypothesis, y_centre: float) -> float:
    """Σ (h(x) − y)², row by row."""
    residual = 0.0
    for features, y in blocks(table, y_centre):
        distance = math.dist(predict(best, features), y)
        residual += distance * distance
    return residual


def optimum(reduced: ReducedTable) -> Hypothesis:
    """The least-squares curve."""
    factors = reduced.factors
    return Hypothesis(reduced.terms, solve(factors, factors.targets))


def minimum_E(reduced: ReducedTable) -> float:
    """E at the optimum. Rounding may leave the residual of a perfect fit just below 0."""
    return max(0.0, float(reduced.factors.residual)) / 2


def total_sum_of_squares(reduced: ReducedTable) -> float:
    """Σ (y − mean)²."""
    return len(reduced.table.y) * reduced.y_deviation**2
