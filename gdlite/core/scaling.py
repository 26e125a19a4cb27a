"""Why, and how, features are brought to one size.

One rate serves every θⱼ. If x is in the hundreds, the cost is far steeper along θ₁ than along θ₀,
so a rate that is safe for θ₁ hardly moves θ₀. Scaling x to z evens out the steepness.

    standard   z = (x − μ) / σ,   with σ² = 1/m · Σ (x − μ)²
    sample     z = (x − μ) / σ,   with σ² = 1/(m − 1) · Σ (x − μ)²
    minmax     z = (x − min) / (max − min)
    mean       z = (x − μ) / (max − min),   which is called mean normalisation

A model without an intercept cannot make up for a shift, so its features are only divided.
"""

from __future__ import annotations

import math
from fractions import Fraction

from gdlite import training
from gdlite.core.features import Terms
from gdlite.numerals import Columns, Number, Numbers, root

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
