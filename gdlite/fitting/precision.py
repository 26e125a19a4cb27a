"""Reducing a table in long decimals, where its terms are too nearly dependent for floats.

Suppose that x is 1, 2, 3, … and, in one row, 99999999. Then that row is nearly all of x² and of
x³, and to 16 digits the one is a multiple of the other. Yet x³ does add something, on the other
rows. Dropping it would be wrong, so such a table is read again in decimals of 340 digits.

With so many digits, a term is left out only if it really adds nothing. The one allowance is for
a column that was worked out from others and then rounded, as °F is from °C. What is new in it
must be both no more than rounding, and far finer than the spacing of the feature's own values.
"""

from __future__ import annotations

import math
from decimal import Decimal

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Number, Numbers
from gdlite.fitting.features import DECIMAL_CONTEXT, Terms, feature_of, term_count
from gdlite.tables.table import Table

RELATIVE_ROUNDOFF = Decimal("1e-13")  # of a number: what a few operations on floats may leave in it
# A power below this fraction of the same power of the gap between values may be dependent.
GAP_TOLERANCE = Decimal("1e-9")
RESULT_DIGITS = 60  # for the answer itself, after elimination has used up the others


def to_decimal(x: Number) -> Decimal:
    """A float as the decimal that was typed: 0.1 is one tenth."""
    return Decimal(repr(x))


def min_sampled_gap(values: Numbers) -> float:
    """The smallest gap between neighbours in an even sample of up to 21 sorted values.

    What is new in xᵏ is a polynomial of degree k, which has at most k roots. The degree is at
    most 20, so it cannot be near 0 at 21 points that are well apart: at one of them it is at least
    gapᵏ/2. A power that is far smaller than that in every row must be dependent.

    >>> min_sampled_gap([1, 3, 7, 99999999])
    2
    """
    values = distinct_values(values)
    if len(values) == 1:
        return abs(values[0]) or 1.0
    stride = max(1, (len(values) - 1) // limits.DEGREE)
    picked = values[::stride][: limits.DEGREE + 1]
    return min(picked[i + 1] - picked[i] for i in range(len(picked) - 1))


def distinct_values(values: Numbers) -> list[float]:
    """Sorted values, without those that differ only by rounding, as 0.1 + 0.2 does from 0.3."""
    kept = [values[0]]
    for value in values[1:]:
        is_duplicate = math.isclose(value, kept[-1], rel_tol=1e-15) and value % 1 != 0
        if not is_duplicate:
            kept.append(value)
    return kept


def precise_terms(table: Table, raw: Terms, suspect: int) -> tuple[Terms, list[Decimal]]:
    """Terms in long decimals, and the pivot up to which each counts as dependent."""
    check_size(table, raw, suspect)
    m = len(table.y)
    centres = []
    spreads = []
    negligible = [Decimal(0)] if raw.intercept else []
    for name, column in zip(table.features, table.columns):
        distinct = set(column)
        if not raw.intercept:
            distinct.add(0.0)  # every curve then passes through 0, as if it were a row
        values = sorted(distinct)
        centre = values[len(values) // 2] if raw.intercept else 0.0
        gap = min_sampled_gap(values)
        reach = max(values[-1] - centre, centre - values[0], gap)
        # Elimination on the power k works with squares, and can use up 2k·log(reach/gap) digits.
        if 2 * raw.degree * math.log10(reach / gap) + RESULT_DIGITS > DECIMAL_CONTEXT.prec:
            raise outlier_error(name, column, centre)
        spread = Decimal(f"1e{round(math.log10(reach))}")  # dividing by 10ᵏ adds no digits
        centres.append(to_decimal(centre))
        spreads.append(spread)
        largest = max(abs(values[0]), abs(values[-1]))
        negligible += pivot_thresholds(largest, gap, spread, raw.degree, m)
    return Terms(raw.degree, raw.intercept, centres, spreads, to_decimal), negligible


def pivot_thresholds(
    largest: float, gap: float, spread: Decimal, degree: int, m: int
) -> list[Decimal]:
    """For each power of a feature: the largest pivot at which it counts as dependent."""
    pivots = []
    for k in range(1, degree + 1):
        rounding = RELATIVE_ROUNDOFF * (Decimal(largest) / spread) ** k
        finest = GAP_TOLERANCE * (Decimal(gap) / spread) ** k
        threshold = min(rounding, finest)  # it must be below both
        pivots.append(m * threshold**2)
    return pivots


def check_size(table: Table, raw: Terms, suspect: int) -> None:
    """Refuse a table that would take minutes in long decimals."""
    if len(table.y) * term_count(raw) ** 2 > limits.PRECISE_PRODUCTS:
        raise ValueError(
            _(
                "the other columns all but determine {name}, and to settle that, rows × terms² "
                "is past the limit of {limit:,}: leave it out with --features, or use fewer rows",
                name=table.features[feature_of(raw, suspect)],
                limit=limits.PRECISE_PRODUCTS,
            )
        )


def outlier_error(name: str, column: Numbers, centre: float) -> ValueError:
    """The error for a feature that even long decimals cannot cope with."""
    distances = [abs(x - centre) for x in column]
    row = distances.index(max(distances))
    return ValueError(
        _(
            "row {row} has {name} = {value:g}, so far from the other rows that its powers cannot "
            "be told apart: mend or remove that row, or lower --degree",
            row=row + 1,
            name=name,
            value=column[row],
        )
    )
