"""The same curve on other terms."""

from fractions import Fraction

from fitting.samples import term_rows
from support import misses

from gdlite.fitting.features import Hypothesis, Terms, predict
from gdlite.fitting.scaling import rescaled_theta


def test_rewriting_keeps_the_curve():
    terms = Terms(3, True, centres=[2, -5], spreads=[3, 7], number=Fraction)
    other = Terms(3, True, centres=[-1, 4], spreads=[2, 10], number=Fraction)
    curve = Hypothesis(terms, [1, -2, 3, 4, 5, -6, 7])
    a, b = [0, 1, 5, -3, 8, 9, 2], [4, -1, 0, 7, 2, 6, 30]
    z = [[Fraction(u - 2, 3), Fraction(v + 5, 7)] for u, v in zip(a, b)]
    expected = misses(curve.theta, term_rows(z, 3), [0] * 7)
    assert predict(curve, [a, b]) == expected
    assert predict(Hypothesis(other, rescaled_theta(curve, other)), [a, b]) == expected
