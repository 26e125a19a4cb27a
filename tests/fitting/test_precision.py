"""A term is left out only if it really adds nothing."""

import math

import pytest
from fitting.samples import SALES, exact_r_squared, term_rows
from support import least_squares, misses, polynomial_rows, with_ones

from gdlite import Table, fit
from gdlite.common import limits

ROWS = [[1, 7], [2, 3], [3, 9], [4, 1], [5, 8], [6, 2], [7, 6], [8, 12], [9, 4], [10, 5], [11, 10]]
FAR_ROWS = {
    "in the first feature": [[99999999, 11]],
    "in the second feature": [[12, -99999999]],
    "in both": [[99999999, 10**12]],
    "one for each": [[99999999, 11], [12, 10**12]],
}
CELSIUS, ICES = [12.3, 15.1, 18.7, 21.9, 25.2, 30.4, 8.8], [3, 5, 8, 9, 12, 15, 2]


@pytest.mark.parametrize("where", FAR_ROWS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("method", ["batch", "stochastic", "normal"])
def test_a_far_row_costs_no_term(where, intercept, method):
    x = ROWS + FAR_ROWS[where]
    y = [*SALES, 17][: len(x)]
    X = term_rows(x, 3, intercept)
    best = least_squares(X, y)
    model = fit(x, y, degree=3, intercept=intercept, method=method)
    assert model.status == "converged"
    assert not any("θ = 0" in note for note in model.notes)
    assert model.r_squared == pytest.approx(exact_r_squared(best, X, y), abs=1e-4)
    if method != "stochastic":
        assert model.theta == pytest.approx(best, rel=1e-6, abs=0)
        assert model.predict(x) == pytest.approx(misses(best, X, [0] * len(x)), abs=1e-6)


def test_without_an_intercept_two_values_of_x_need_two_powers():
    model = fit([1, 1, 10**15], [2, 2, 5], degree=2, intercept=False, method="normal")
    assert model.predict([1, 10**15]) == pytest.approx([2, 5])


@pytest.mark.parametrize(
    "convert",
    [lambda c: c * 1.8 + 32, lambda c: c / 3, lambda c: c + 273.15, lambda c: c * math.pi * 1e-9],
    ids=["Fahrenheit", "a third", "kelvin", "tiny"],
)
@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("method", ["batch", "normal"])
def test_a_column_that_differs_only_by_rounding_is_left_out(convert, degree, method):
    model = fit([[c, convert(c)] for c in CELSIUS], ICES, degree=degree, method=method)
    alone = least_squares(polynomial_rows(CELSIUS, degree), ICES)
    assert model.theta == pytest.approx(alone + [0] * degree)
    assert "determined by the terms before" in model.notes[0]


def test_a_rounded_sum_of_two_columns_is_left_out():
    pairs = [[c, v / 10] for c, v in zip(CELSIUS, SALES)]
    model = fit([[a, b, a / 7 + b] for a, b in pairs], ICES)
    assert model.theta == pytest.approx([*least_squares(with_ones(pairs), ICES), 0])


@pytest.mark.parametrize("places", [2, 10])
def test_a_column_that_differs_by_more_than_float_rounding_is_kept(places):
    x = [[c, round(c / 7, places)] for c in CELSIUS]
    assert fit(x, ICES).theta == pytest.approx(least_squares(with_ones(x), ICES))


def test_a_row_too_far_for_long_decimals_is_named():
    x = [1, 2, 10**15, *range(3, 12)]
    with pytest.raises(ValueError, match=r"row 3 has x = 1e\+09"):
        fit([v / 10**6 for v in x], SALES, degree=10)


def test_a_table_too_large_for_long_decimals_names_the_column(monkeypatch):
    monkeypatch.setattr(limits, "PRECISE_PRODUCTS", 100)
    table = Table([CELSIUS, [c / 3 for c in CELSIUS], SALES[:7], ICES], ["a", "third", "b", "y"])
    with pytest.raises(ValueError, match="determine third,"):
        fit(table)


def test_rounding_does_not_add_up_to_a_term_on_a_long_table():
    x = [30 + k * 7 % 600 / 10 for k in range(1000)]
    y = [k % 13 for k in range(1000)]
    model = fit([[v, round(v / 7, 12)] for v in x], y, method="normal")
    assert model.theta == pytest.approx([*least_squares(polynomial_rows(x, 1), y), 0])


@pytest.mark.parametrize("m", [8, 100])
def test_two_values_that_differ_by_rounding_do_not_rescue_a_rounded_column(m):
    x = [0.3, 0.1 + 0.2, *range(1, m - 1)]
    y = [k * k % 13 for k in range(m)]
    model = fit([[v, v / 7] for v in x], y, method="normal")
    assert model.theta == pytest.approx([*least_squares(polynomial_rows(x, 1), y), 0])
