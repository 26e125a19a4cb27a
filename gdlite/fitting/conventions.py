"""J, E, MSE and SSE are one cost with four factors.

    J = 1/(2m) · Σ error²      E = ½ · Σ error²      MSE = 2J      SSE = 2E

All four have the same optimum. They differ only in how steep they are, and so in the rate that
makes a given step.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from gdlite.common.numerals import Number, Numbers
from gdlite.formulas import E, J, Matrix, Vector, gradient_E, gradient_J


class Convention(NamedTuple):
    """One way to write the cost."""

    name: str
    weight: int  # 1 if the cost has the ½, and 2 if it does not
    takes_mean: bool  # whether it divides by the number of rows

    @property
    def rate_letter(self) -> str:
        """η with E, as in note 2, and α with the other costs, as in note 1."""
        return "η" if self.name == "E" else "α"

    def factor(self, m: int) -> Fraction:
        """This cost on m rows, divided by E.

        >>> CONVENTIONS["MSE"].factor(3)
        Fraction(2, 3)
        """
        if self.takes_mean:
            return Fraction(self.weight, m)
        return Fraction(self.weight)

    def cost(self, theta: Vector, X: Matrix, y: Vector) -> Number:
        """Formula (4) or (5), times the weight.

        >>> CONVENTIONS["SSE"].cost([2], [[1], [2], [3]], [1, 2, 3])  # 1 + 4 + 9
        14.0
        """
        if self.takes_mean:
            return self.weight * J(theta, X, y)
        return self.weight * E(theta, X, y)

    def gradient(self, theta: Vector, X: Matrix, y: Vector) -> Numbers:
        """Formula (9) or (8), times the weight."""
        if self.takes_mean:
            slopes = gradient_J(theta, X, y)
        else:
            slopes = gradient_E(theta, X, y)
        return [self.weight * slope for slope in slopes]


CONVENTIONS = {
    "J": Convention("J", weight=1, takes_mean=True),
    "E": Convention("E", weight=1, takes_mean=False),
    "MSE": Convention("MSE", weight=2, takes_mean=True),
    "SSE": Convention("SSE", weight=2, takes_mean=False),
}
