"""A condensed table behaves as the whole one does."""

from fractions import Fraction

import pytest
from fitting.samples import exact_r_squared, failed, noise
from hypothesis import given
from hypothesis import strategies as st
from support import FACTORS, least_squares, polynomial_rows, problems, updated, with_ones

from gdlite import fit


@given(problems(), st.sampled_from(list(FACTORS)))
def test_condensed_rows_take_the_same_steps_as_all_rows(problem, cost):
    x, y, theta = problem
    model = fit(x, y, rate=0.001, steps=5, start=theta, cost=cost)
    for snapshot in model.history:
        assert snapshot.theta == pytest.approx(theta, abs=1e-12)
        theta = updated(theta, with_ones(x), y, Fraction(1, 1000), cost)


@pytest.mark.parametrize("rate", [0.01, 0.1])
def test_a_short_run_on_a_wide_table(rate):
    x, y = noise(400, 60)
    assert failed(x, y, rate=1.2, steps=3).model.status == "diverged"
    model = fit(x, y, rate=rate, steps=3)
    assert model.status == "stopped" and model.cost < model.history[0].cost


def test_every_row_of_a_long_table_counts_once():
    x = [k % 37 for k in range(2001)]
    y = [k * k % 101 for k in range(2001)]
    X, reports = polynomial_rows(x, 1), []
    model = fit(x, y, method="normal", progress=lambda *report: reports.append(report))
    best = least_squares(X, y)
    assert model.theta == pytest.approx(best, rel=1e-10)
    assert model.r_squared == pytest.approx(exact_r_squared(best, X, y), abs=1e-10)
    assert reports[-1] == ("rows", 2001, 2001)


def test_the_cost_of_a_nearly_perfect_fit_keeps_its_digits():
    x, y = [1, 2, 3, 4], [10**8 + 1, 2 * 10**8 - 1, 3 * 10**8 - 1, 4 * 10**8 + 1]
    assert fit(x, y, method="normal", cost="SSE").cost == pytest.approx(4)  # each misses by 1


def test_so_does_the_cost_on_a_long_table():
    x = [k // 2 for k in range(2400)]
    y = [10**5 * v + (-1) ** k for k, v in enumerate(x)]  # at each x, 1 above and 1 below
    assert fit(x, y, method="normal", cost="SSE").cost == pytest.approx(2400)
