"""From a table's columns to the terms that θ multiplies.

A feature x is first scaled to z = (x − centre) / spread, and then raised to its powers. With two
features and degree 2, the terms of a row are

    1, z₁, z₁², z₂, z₂²

With centre 0 and spread 1 they are in the data's own units.
"""

from __future__ import annotations

from collections.abc import Callable
from decimal import Context, localcontext
from typing import NamedTuple

from gdlite.common.numerals import Columns, Number, Numbers, subscript
from gdlite.formulas import h, powers
from gdlite.training import scaled

# Nearly every table is worked in floats. A few need long decimals (see precision.py), which have
# this many digits inside `with localcontext(PRECISE)`. That line does nothing to floats.
DECIMAL_CONTEXT = Context(prec=340)


class Terms(NamedTuple):
    """How the features of a row become its terms."""

    degree: int
    intercept: bool
    centres: Numbers  # one for each feature
    spreads: Numbers
    # The function that each x goes through first: float, or one that makes a Fraction or a Decimal.
    number: Callable[[Number], Number] = float


def raw_terms(feature_count: int, degree: int, intercept: bool) -> Terms:
    """The terms in the data's own units."""
    return Terms(degree, intercept, [0] * feature_count, [1] * feature_count)


def term_count(terms: Terms) -> int:
    """n, the length of θ."""
    count = terms.degree * len(terms.centres)
    if terms.intercept:
        return count + 1
    return count


def theta_symbols(terms: Terms) -> list[str]:
    """θ₀, θ₁, …; or θ₁, θ₂, … where there is no intercept."""
    first = 0 if terms.intercept else 1
    return [subscript("θ", first + j) for j in range(term_count(terms))]


def feature_of(terms: Terms, j: int) -> int:
    """The place of the feature that term j is a power of."""
    if terms.intercept:
        j -= 1
    return j // terms.degree


def term_columns(terms: Terms, features: Columns) -> list[Numbers]:
    """The columns of X: one for each term.

    >>> term_columns(Terms(2, True, centres=[20], spreads=[10]), [[10.0, 20.0, 40.0]])
    [[1.0, 1.0, 1.0], [-1.0, 0.0, 2.0], [1.0, 0.0, 4.0]]
    """
    columns: list[Numbers] = []
    if terms.intercept:
        m = len(features[0])
        columns.append([terms.number(1)] * m)
    for feature, centre, spread in zip(features, terms.centres, terms.spreads):
        z = scaled_column(feature, centre, spread, terms.number)
        columns += power_columns(z, terms.degree)
    return columns


def scaled_column(
    feature: Numbers, centre: Number, spread: Number, number: Callable[[Number], Number]
) -> Numbers:
    """z = (x − centre) / spread, for each x of a feature."""
    if number is not float:  # the function float would change nothing: a table holds floats
        feature = [number(x) for x in feature]
    if centre == 0 and spread == 1:
        return feature
    return scaled(feature, centre, spread)


def power_columns(z: Numbers, degree: int) -> list[Numbers]:
    """The columns z, z², … up to the degree: formula (2), less its 1."""
    if degree == 1:
        return [z]
    rows = []
    for value in z:
        if value == 0:
            rows.append([value] * (degree + 1))  # Decimal refuses to work out 0⁰
        else:
            rows.append(list(powers(value, degree)))
    return [[row[k] for row in rows] for k in range(1, degree + 1)]


class Hypothesis(NamedTuple):
    """A curve h: its θ, with the terms that θ multiplies."""

    terms: Terms
    theta: Numbers


def predict(hypothesis: Hypothesis, features: Columns) -> list[Number]:
    """h(x) for each row of these feature columns."""
    with localcontext(DECIMAL_CONTEXT):
        columns = term_columns(hypothesis.terms, features)
        return [h(hypothesis.theta, x) for x in zip(*columns)]
