"""The held-out cost."""

import pytest
from fitting.samples import SALES, YEARS
from support import FACTORS, factor, least_squares, misses, polynomial_rows

from gdlite import compare


def test_the_held_out_cost_is_leave_one_out():
    result = compare(YEARS, SALES, degree=[1, 2, 9])
    for label, cost in result.held_out_costs.items():
        X, total = polynomial_rows(YEARS, int(label)), 0
        for i in range(12):
            theta = least_squares(X[:i] + X[i + 1 :], SALES[:i] + SALES[i + 1 :])
            total += misses(theta, [X[i]], [SALES[i]])[0] ** 2
        assert cost == pytest.approx(total / 24)
    assert result.best == "2"
    assert compare([1, 2, 3], [1, 2, 4], degree=[1, 2]).held_out_costs["2"] is None


@pytest.mark.parametrize("cost", FACTORS)
def test_the_held_out_cost_follows_the_convention(cost):
    # Each y is predicted by the mean of the other two: the errors are 3, 1.5 and −4.5.
    result = compare([1, 2, 3], [1, 2, 6], degree=[0, 1], cost=cost)
    assert result.held_out_costs["0"] == pytest.approx(factor(cost, 3) * (9 + 2.25 + 20.25) / 2)
