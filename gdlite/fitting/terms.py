"""The terms that θ multiplies: 1, then the powers of each feature, scaled or not."""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gdlite import limits
from gdlite.data import Columns, Table, check_size
from gdlite.formulas import h, powers
from gdlite.numerals import SUPERSCRIPTS, Number, exact, listed, root, subscript, whole

SCALES = ("none", "standard", "minmax", "whiten")
WIDE = decimal.Context(prec=90)  # for the few polynomials that floats cannot tell apart


class Terms(NamedTuple):
    """Each feature x becomes z = (x − centre) / spread, and then z, z², …"""

    degree: int
    intercept: bool
    centres: Sequence[Number]
    spreads: Sequence[Number]
    number: Callable[[Any], Number] = float

    @property
    def n(self) -> int:
        return self.intercept + self.degree * len(self.centres)

    def labels(self, features: Sequence[str]) -> list[str]:
        exponents = ["", *(str(k).translate(SUPERSCRIPTS) for k in range(2, self.degree + 1))]
        labels = [name + exponent for name in features for exponent in exponents[: self.degree]]
        return ["1"] * self.intercept + labels

    def symbols(self) -> list[str]:
        """θ₀, θ₁, …; or from θ₁ where there is no intercept."""
        return [subscript("θ", j + (not self.intercept)) for j in range(self.n)]

    def columns(self, features: Columns) -> Columns:
        number = self.number
        columns: list[Sequence[Number]] = [[number(1)] * len(features[0])] * self.intercept
        for z, centre, spread in zip(features, self.centres, self.spreads):
            if number is not float:
                z, centre, spread = list(map(number, z)), number(centre), number(spread)
            if centre or spread != 1:
                z = [(x - centre) / spread for x in z]
            if self.degree > 1:  # Decimal refuses 0⁰
                rows = (powers(x or 0, self.degree) for x in z)
                columns += list(zip(*rows))[1:]
            elif self.degree:
                columns.append(z)
        return columns

    def scaled(self, features: Columns, scale: str) -> Terms:
        """The same terms, with centres and spreads measured on these features."""
        centres, spreads = zip(*(_measure(column, scale, self.intercept) for column in features))
        return self._replace(centres=centres, spreads=spreads)

    def expansions(self, other: Terms) -> list[dict[int, Fraction]]:
        """Each of these terms as a weighted sum of the other's, by the binomial theorem."""
        sums = [{0: Fraction(1)}] * self.intercept
        for scales in zip(self.centres, self.spreads, other.centres, other.spreads):
            centre, spread, their_centre, their_spread = map(Fraction, scales)
            stretch, shift = their_spread / spread, (their_centre - centre) / spread
            before = len(sums) - 1
            for k in range(1, self.degree + 1):
                weights = {i: math.comb(k, i) * stretch**i * shift ** (k - i) for i in range(k + 1)}
                sums.append({before + i if i else 0: w for i, w in weights.items() if w})
        return sums

    def read_theta(self, start: Any) -> list[Fraction]:
        if start is None:
            return [Fraction(0)] * self.n
        theta = [exact(value, "--start") for value in listed(start)]
        if len(theta) != self.n:
            raise ValueError(f"--start needs one number for each of {', '.join(self.symbols())}")
        return theta


class Curve(NamedTuple):
    """A hypothesis: θ, with the terms that it multiplies."""

    terms: Terms
    theta: Sequence[Number]

    def at(self, features: Columns) -> list[Number]:
        with decimal.localcontext(WIDE):
            return [h(self.theta, x) for x in zip(*self.terms.columns(features))]

    def theta_for(self, other: Terms) -> list[Fraction]:
        """The θ that gives this same curve on other terms."""
        return rewrite(self.theta, self.terms.expansions(other))


def rewrite(theta: Sequence[Number], expansions: list[dict[int, Fraction]]) -> list[Fraction]:
    """Exact, since a polynomial far from 0 has terms that all but cancel."""
    result = [Fraction(0)] * len(theta)
    for theta_j, weights in zip(map(Fraction, theta), expansions):
        for i, weight in weights.items():
            result[i] += theta_j * weight
    return result


def read_terms(table: Table, degree: Any, intercept: bool) -> Terms:
    """The unscaled terms that these options describe, checked."""
    count = len(table.features)
    degree = whole(degree, "--degree", 0, limits.DEGREE)
    terms = Terms(degree, bool(intercept), [0] * count, [1] * count)
    if not terms.n:
        raise ValueError("--degree 0 with --no-intercept leaves nothing to fit")
    remedy = "use fewer rows, fewer --features or a lower --degree"
    limits.check(terms.n, limits.TERMS, f"a θ of {terms.n} terms", remedy)
    limits.check(terms.n * len(table.y), limits.CELLS, "rows × terms", remedy)
    for name, column in zip(table.features, table.columns) if terms.degree > 1 else ():
        largest = max(map(abs, column))
        check_size(largest, terms.degree, name)
        check_size(largest / _measure(column, "standard", intercept)[1], terms.degree, name)
    return terms


def mean_and_deviation(column: Sequence[Number]) -> tuple[Number, Number]:
    """μ and the population σ: exact on fractions, and for a constant whose mean would round."""
    m = len(column)
    if all(x == column[0] for x in column):
        return column[0], 0
    mean = sum(column) / m
    if isinstance(mean, Fraction):
        return mean, root(sum((x - mean) ** 2 for x in column) / m)
    return mean, math.dist(column, [mean] * m) / math.sqrt(m)


def _measure(column: Sequence[Number], scale: str, intercept: bool) -> tuple[Number, Number]:
    if scale == "none":
        return 0, 1
    if scale == "minmax":
        centre, spread = min(column), max(column) - min(column)
    else:
        centre, spread = mean_and_deviation(column)
    return (centre, spread or 1) if intercept else (0, spread or abs(centre) or 1)
