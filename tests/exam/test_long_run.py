"""Where a descent leads, and the rate below which it is stable."""

import pytest
from exam.paper import flat

from gdlite import DescentError, fit, minimize, trace


@pytest.mark.parametrize(
    "y, options, verdict",
    [
        ([1, 2, 3], {"rate": "3/7", "intercept": False}, "oscillates"),
        ([1, 2, 3], {"rate": 0.43, "intercept": False}, "diverges"),
        ([1, 2, 3], {"rate": 1e-9}, "converges"),
        ([1, 2, 3], {"rate": 1, "decay": 1}, "converges"),
        ([1, 2, 4], {"rate": 0.001, "method": "stochastic"}, None),
        ([1, 2, 4], {"rate": 10, "method": "normal"}, None),
        ([1, 2, 4], {"rate": 2, "method": "stochastic"}, "diverges"),
        ([1, 2, 4], {"steps": 0}, None),
    ],
)
def test_verdicts_on_a_table(y, options, verdict):
    assert trace([1, 2, 3], y, **options).verdict == verdict


@pytest.mark.parametrize(
    "text, start, rate, verdict, max_rate",
    [
        ("(x-1)^2", 3, 0.999, "converges", 1),
        ("(x-1)^2", 3, 1, "oscillates", 1),
        ("(x-1)^2", 3, 1.001, "diverges", 1),
        ("x^2+10y^2", "1,0", 0.2, "converges", 0.1),
        ("(w+2b-4)^2", "1,0", 0.1, "converges", 0.2),
        ("x^2-y^2", "1,1", 0.1, "diverges", None),
        ("x^2+y", "1,1", 0.1, "diverges", None),
        ("3x", 1, 0.1, "diverges", None),
        ("(h-2)^3", 1, 1, "diverges", None),
        ("sqrt((h-3)^2+1)", 2, "2*sqrt(2)", "oscillates", None),
        ("x-ln(x)", 3, 0.5, "converges", None),
        ("(u e^v - 2v e^(-u))^2", "1,1", 0.1, "converges", None),
        ("x^2+x^4", 0.1, 0.49, "converges", None),
        ("(x^2-2)^2", "sqrt(2)", 0.05, "converges", None),
        ("|x|", 1, 0.3, "oscillates", None),
        ("exp(x)", 0, 0.1, None, None),
        ("x^4", 3, 1e-20, None, None),
    ],
)
def test_verdicts_on_a_formula(text, start, rate, verdict, max_rate):
    result = minimize(text, start=start, rate=rate)
    assert (result.verdict, result.max_rate) == (verdict, max_rate and pytest.approx(max_rate))


def test_a_slow_decay_does_not_save_a_wild_rate():
    options = {"rate": 10, "decay": 0.0001}
    assert trace([1, 2, 3], [1, 2, 4], **options).verdict == "diverges"
    with pytest.raises(DescentError, match="diverged"):
        fit([1, 2, 3], [1, 2, 4], scale="none", **options)


def test_the_stable_limit_is_two_over_the_largest_eigenvalue():
    a, b, d = 1, 2, 14 / 3  # XᵀX/m
    steepest = (a + d) / 2 + (((a - d) / 2) ** 2 + b**2) ** 0.5
    assert trace([1, 2, 3], [1, 2, 4], steps=0).max_rate == pytest.approx(2 / steepest)


def test_the_stable_limit_is_printed_only_for_a_rate_that_is_not_below_it():
    assert "stable" not in str(minimize("(x-1)^2", start=3, rate=0.1))
    assert "stable below the rate 0.25." in flat(minimize("4(x-1)^2", start=3, rate=0.3))
