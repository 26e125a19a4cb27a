"""The table of signs that a run prints, and the lower points near it."""

import re

import pytest
from exam.paper import flat

from gdlite import minimize


def test_the_table_of_signs_and_the_lower_minimum():
    high, low = (flat(minimize("x^4-3x^2+x", start=x, rate=0.02)) for x in (2, -2))
    assert "x … -1.30084 … 0.169938 … 1.1309 … g′ − 0 + 0 − 0 + g falls -3.51391 rises" in high
    assert "not the global minimum: x = -1.30084" in high and "not the global" not in low


def test_a_lower_minimum_of_a_polynomial_is_found_however_far_away():
    # g′ = 4x(x − 1)(x − 300)
    text = flat(minimize("x^4 - 1204x^3/3 + 600x^2", start=0.1, rate=0.0001))
    assert "not the global minimum: x = 300 (g = -2682000000)" in text


@pytest.mark.parametrize("text", ["sqrt(x^4)", "cos(abs(x))", "|x-1|", "x^2+1/x"])
def test_only_a_polynomial_has_a_table_of_signs(text):
    assert "Table of signs" in flat(minimize("x^2", start=2, rate=0.1))
    assert "Table of signs" not in flat(minimize(text, start=2, rate=0.1))


def test_a_lower_point_in_two_variables_is_really_lower():
    text = flat(minimize("x^4-3x^2+x+y^2", start="1,3", rate=0.02))
    x, y, g = map(float, re.search(r"minimum: x = (\S+), y = (\S+) \(g = (\S+)\)", text).groups())
    assert g == pytest.approx(x**4 - 3 * x**2 + x + y**2, abs=1e-4) and g < -1.0703


@pytest.mark.parametrize("text", ["x^-100", "sqrt((x^100)^0.5)", "exp(-1e50x(x-1))"])
def test_overflow_near_the_run_does_not_spoil_the_working(text):
    assert "At the start" in str(minimize(text, start=2, steps=0))
