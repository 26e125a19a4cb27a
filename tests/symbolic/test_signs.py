"""Tables of signs for polynomials whose critical points are known."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlite.symbolic.parser import parse
from gdlite.symbolic.signs import sign_table

ROOTS = st.sampled_from([0, 1, -1, 2, 500, Fraction(1, 3), Fraction(1, 1000), Fraction(1001, 1000)])


@settings(max_examples=40, deadline=None)
@given(st.lists(ROOTS, min_size=1, max_size=5), st.sampled_from([-3, 1]))
def test_the_critical_points_are_the_roots_of_the_derivative(roots, leading):
    slope = [Fraction(leading)]
    for root in roots:
        slope = [a - root * b for a, b in zip([0, *slope], [*slope, 0])]
    terms = {k: c / k for k, c in enumerate(slope, 1)}
    table = sign_table(parse("+".join(f"({c})x^{k}" for k, c in terms.items())))

    distinct = sorted(set(roots))
    expected = [(x, sum(c * x**k for k, c in terms.items())) for x in distinct]
    assert table.critical_points == [pytest.approx(point, rel=1e-9, abs=0) for point in expected]
    between = [-1000] + [x + Fraction(1, 10**6) for x in distinct]
    slopes = [leading * math.prod(x - root for root in roots) for x in between]
    assert table.signs == [1 if value > 0 else -1 for value in slopes]


@pytest.mark.parametrize(
    "text, points, signs",
    [
        ("x^3", [(0, 0)], [1, 1]),
        ("3-2x", [], [-1]),
        ("x^3+x", [], [1]),
        ("(x-1)^10", [(1, 0)], [-1, 1]),
        ("x^3-x^3+x^2", [(0, 0)], [-1, 1]),
        ("(w^2-2)^2", [(-math.sqrt(2), 0), (0, 4), (math.sqrt(2), 0)], [-1, 1, -1, 1]),
    ],
)
def test_repeated_irrational_and_missing_roots(text, points, signs):
    table = sign_table(parse(text))
    assert table.critical_points == [pytest.approx(point, rel=1e-12, abs=0) for point in points]
    assert table.signs == signs


@pytest.mark.parametrize("text", ["sqrt(x^4)", "1/x", "(x-pi)^4", "x-x", "x^100", "x^2+1e-99x"])
def test_there_is_no_table_that_could_not_be_exact_and_quick(text):
    assert sign_table(parse(text)) is None
