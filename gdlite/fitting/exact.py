"""The normal equation in fractions, with no rounding at all.

The elimination of least_squares.py works on fractions as it stands. The price is their length:
elimination multiplies the entries of XᵀX together, and so their digits add up.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Columns, Numbers
from gdlite.fitting.features import Terms, term_columns, term_count
from gdlite.fitting.least_squares import Factorisation, eliminate, gram_matrix, solve


class ExactSolution(NamedTuple):
    """The normal equation in fractions, before and after elimination, and its solution."""

    sums: Columns  # the Gram matrix of the columns of X and, last, y
    factors: Factorisation
    theta: list[Fraction]


def exact_solution(terms: Terms, features: Columns, y: Numbers) -> ExactSolution:
    """Solve XᵀX·θ = Xᵀy for a table of fractions."""
    sums = exact_gram_matrix(terms, features, y)
    factors = eliminate(sums)
    theta = [Fraction(theta_j) for theta_j in solve(factors, factors.targets)]
    return ExactSolution(sums, factors, theta)


def exact_gram_matrix(terms: Terms, features: Columns, y: Numbers) -> list[list[Fraction]]:
    """The Gram matrix of the columns of X and y, from a table of fractions.

    Whole numbers multiply far faster, so each column is put over a common denominator first.
    """
    columns = [*term_columns(terms, features), y]
    denominators = [common_denominator(column) for column in columns]
    numerators = []
    for column, denominator in zip(columns, denominators):
        numerators.append([x.numerator * (denominator // x.denominator) for x in column])
    matrix = gram_matrix(numerators)
    for i, row in enumerate(matrix):
        for j in range(len(row)):
            row[j] = Fraction(row[j], denominators[i] * denominators[j])
    return matrix


def common_denominator(column: Numbers) -> int:
    """The least common denominator of some fractions.

    >>> common_denominator([Fraction(1, 4), Fraction(5, 6)])
    12
    """
    return math.lcm(*{x.denominator for x in column})


def check_exact_size(terms: Terms, m: int) -> None:
    """Refuse a table that is too large to solve in fractions."""
    n = term_count(terms)
    if n > limits.EXACT_TERMS or n * m > limits.EXACT_CELLS:
        raise ValueError(
            _(
                "in fractions, the limit is {terms} terms and {cells:,} rows × terms: "
                "use fit --method normal without --exact",
                terms=limits.EXACT_TERMS,
                cells=limits.EXACT_CELLS,
            )
        )


def check_exact_digits(terms: Terms, features: Columns) -> None:
    """Refuse a table whose exact θ would be too long to work out and to print."""
    digits = 0.0
    for column in features:
        largest = max(abs(x) for x in column) or 1
        feature_digits = math.log10(math.ceil(largest) * common_denominator(column))
        for k in range(1, terms.degree + 1):
            digits += 2 * k * feature_digits
    if digits > limits.EXACT_DIGITS:
        raise ValueError(
            _(
                "in fractions, θ would be past the limit of {limit:,} digits: round the data, "
                "lower --degree, or use fit --method normal without --exact",
                limit=limits.EXACT_DIGITS,
            )
        )
