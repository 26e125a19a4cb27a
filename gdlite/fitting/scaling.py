"""Feature scaling, and converting θ from one scaling to another.

    standard   z = (x − μ) / σ,   with σ² = 1/m · Σ (x − μ)²
    sample     z = (x − μ) / σ,   with σ² = 1/(m − 1) · Σ (x − μ)²
    minmax     z = (x − min) / (max − min)
    mean       z = (x − μ) / (max − min),   which is called mean normalisation

A model without an intercept cannot make up for a shift, so its features are only divided.

Scaling changes θ but not the curve. To convert θ, write each term as a sum of the other scaling's
terms, and gather the coefficients: training.py's `unscale`, for any degree and any two scalings.
"""

from __future__ import annotations

import math
from fractions import Fraction

from gdlite import training
from gdlite.common.numerals import Columns, Number, Numbers, root
from gdlite.fitting.features import Hypothesis, Terms

SCALES = ("none", "standard", "sample", "minmax", "mean", "whiten")  # whitening.py has the last


def is_constant(column: Numbers) -> bool:
    """Whether every row has the same value."""
    return all(x == column[0] for x in column)


def mean_and_deviation(column: Numbers, sample: bool = False) -> tuple[Number, Number]:
    """μ and σ. They are exact on fractions, unless σ is irrational.

    >>> mean_and_deviation([1.0, 1.0, 5.0, 5.0])
    (3.0, 2.0)
    """
    m = len(column)
    divisor = m - 1 if sample and m > 1 else m
    if isinstance(column[0], Fraction):
        mean = sum(column) / m
        return mean, root(sum((x - mean) ** 2 for x in column) / divisor)
    mean, deviation = training.mean_and_deviation(column)
    return mean, deviation * math.sqrt(m / divisor)


def centre_and_spread(column: Numbers, scale: str, intercept: bool) -> tuple[Number, Number]:
    """What to subtract from a feature, and what to divide it by.

    >>> centre_and_spread([10, 20, 40], "minmax", intercept=True)
    (10, 30)
    """
    if scale == "none":
        return 0, 1
    if scale in ("minmax", "mean"):
        centre = min(column) if scale == "minmax" else mean_and_deviation(column)[0]
        spread = max(column) - min(column)
    else:
        centre, spread = mean_and_deviation(column, sample=scale == "sample")
    # A constant has no spread, and we cannot divide by 0. `a or b` is a, or b where a is 0.
    if intercept:
        return centre, spread or 1
    return 0, spread or abs(centre) or 1


def scaled_terms(raw: Terms, features: Columns, scale: str) -> Terms:
    """The same terms, with their centres and spreads measured on these features."""
    centres = []
    spreads = []
    for column in features:
        centre, spread = centre_and_spread(column, scale, raw.intercept)
        centres.append(centre)
        spreads.append(spread)
    return raw._replace(centres=centres, spreads=spreads)


def change_of_basis(terms: Terms, other: Terms) -> list[dict[int, Fraction]]:
    """Each of these terms as a sum of the other's terms: {j: the weight of its term j}.

    If the feature is z here and w in the other, then z = stretch·w + shift, and the binomial
    theorem expands zᵏ. Here z = x − 3, and z² = 9 − 6x + x²:

    >>> z_squared = change_of_basis(Terms(2, True, [3], [1]), Terms(2, True, [0], [1]))[2]
    >>> {j: int(weight) for j, weight in z_squared.items()}
    {0: 9, 1: -6, 2: 1}
    """
    sums = []
    if terms.intercept:
        sums.append({0: Fraction(1)})
    for feature in range(len(terms.centres)):
        spread = Fraction(terms.spreads[feature])
        stretch = Fraction(other.spreads[feature]) / spread
        shift = (Fraction(other.centres[feature]) - Fraction(terms.centres[feature])) / spread
        first = len(sums)  # the j of this feature's first power
        for k in range(1, terms.degree + 1):
            weights = {}
            if terms.intercept:  # without one, nothing is shifted
                weights[0] = shift**k
            for i in range(1, k + 1):
                weights[first + i - 1] = math.comb(k, i) * stretch**i * shift ** (k - i)
            sums.append(weights)
    return sums


def rescaled_theta(hypothesis: Hypothesis, other: Terms) -> list[Fraction]:
    """The θ that gives the same curve on other terms.

    It works in fractions, since the terms of a polynomial far from 0 all but cancel.

    >>> line = Hypothesis(Terms(1, True, [20], [10]), [5, 30])  # 5 + 30·(x − 20)/10
    >>> [int(value) for value in rescaled_theta(line, Terms(1, True, [0], [1]))]
    [-55, 3]
    """
    theta = [Fraction(0)] * len(hypothesis.theta)
    for value, weights in zip(hypothesis.theta, change_of_basis(hypothesis.terms, other)):
        for j, weight in weights.items():
            theta[j] += Fraction(value) * weight
    return theta
