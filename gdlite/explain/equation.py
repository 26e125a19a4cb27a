"""A fitted curve as an equation, with enough digits to be used as it is printed."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from gdlite.common.numerals import Number, Numbers, decimal
from gdlite.common.typed import exact
from gdlite.explain.notation import WIDEST_LINE, term_labels
from gdlite.fitting.features import Hypothesis, Terms, term_columns
from gdlite.fitting.reduction import ReducedTable
from gdlite.fitting.scaling import rescaled_theta
from gdlite.render.widths import width

USUAL_DIGITS = 6
MAX_DIGITS = 9  # if the terms cancel so much that more are needed, x is centred
PRECISION = 5000  # the printed curve is right to one part in this many of y's deviation
ROUNDING = Fraction(1, 10**13)  # of y's deviation: a term that adds less is only rounding


class EquationWriter:
    """Writes curves on one table."""

    def __init__(self, reduced: ReducedTable) -> None:
        """Measure the table once."""
        self.reduced = reduced
        self.ranges = [(min(column), max(column)) for column in reduced.table.columns]
        self.y_scale = Fraction(reduced.y_deviation or reduced.y_norm or 1)

    def contributions(self, theta: Numbers, terms: Terms) -> list[Fraction]:
        """The most that each term adds to a prediction on the table."""
        farthest = []
        for (low, high), centre in zip(self.ranges, terms.centres):
            farthest.append([max(high - centre, centre - low)])
        peaks = term_columns(terms._replace(centres=[0] * len(farthest)), farthest)
        return [abs(Fraction(value) * Fraction(peak[0])) for value, peak in zip(theta, peaks)]

    def digits(self, theta: Numbers, terms: Terms) -> int:
        """The significant digits that each θⱼ needs."""
        parts = PRECISION * sum(self.contributions(theta, terms)) / self.y_scale
        return max(USUAL_DIGITS, math.ceil(math.log10(int(parts) + 1)))

    def cleaned(self, theta: Numbers, terms: Terms, is_optimum: bool) -> list[Number]:
        """θ with 0 for what is only rounding: 2e-17 would puzzle a reader."""
        contributions = self.contributions(theta, terms)
        size = self.y_scale if is_optimum else min(self.y_scale, sum(contributions, Fraction(0)))
        return [
            value if contribution > ROUNDING * size else 0
            for value, contribution in zip(theta, contributions)
        ]

    def centred_terms(self) -> Terms:
        """Unscaled terms in x − c, where c is a round number near the middle of each feature."""
        centres = []
        for centre, spread in zip(self.reduced.terms.centres, self.reduced.terms.spreads):
            places = 1 - math.floor(math.log10(spread))
            centres.append(round(Fraction(centre), places))
        return self.reduced.raw._replace(centres=centres)

    def lines(self, hypothesis: Hypothesis, is_optimum: bool) -> list[str]:
        """The equation, on as many lines as it takes."""
        table = self.reduced.table
        names = [name if re.fullmatch(r"\w+", name) else f"({name})" for name in table.features]
        terms = self.reduced.raw
        if terms.intercept and self.digits(rescaled_theta(hypothesis, terms), terms) > MAX_DIGITS:
            terms = self.centred_terms()
            for j, centre in enumerate(terms.centres):
                if centre != 0:
                    names[j] = f"({names[j]} {signed(-centre, 20)})"
        theta: Numbers = rescaled_theta(hypothesis, terms)
        if hypothesis.terms.number is not exact:
            theta = self.cleaned(theta, terms, is_optimum)
        digits = self.digits(theta, terms)

        lines = [f"{table.target} ="]
        for j, label in enumerate(term_labels(terms, names)):
            part = decimal(theta[j], digits) if j == 0 else signed(theta[j], digits)
            if j > 0 or not terms.intercept:
                part += f"·{label}"
            if j > 0 and width(lines[-1] + part) >= WIDEST_LINE:
                lines.append("   ")
            lines[-1] += f" {part}"
        return lines


def signed(value: Number, digits: int) -> str:
    """A number with its sign standing apart: "− 3"."""
    sign = "−" if value < 0 else "+"
    return f"{sign} {decimal(abs(value), digits)}"
