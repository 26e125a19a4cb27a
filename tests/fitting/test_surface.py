"""The cost in the units of each scale."""

import pytest
from fitting.samples import DESCENTS, term_rows
from support import misses

from gdlite import fit


@pytest.mark.parametrize("scale", ["none", "standard", "sample", "minmax", "whiten"])
@pytest.mark.parametrize("intercept", [True, False])
def test_each_cost_in_the_history_belongs_to_its_theta(scale, intercept):
    x, y = [[1, 4], [2, 1], [3, 3], [5, 2], [4, 6], [0, 5]], [3, 1, 4, 1, 5, 9]
    X = term_rows(x, 2, intercept)
    model = fit(x, y, degree=2, intercept=intercept, scale=scale, rate=0.001, steps=4)
    for _, theta, cost in model.history:
        assert cost == pytest.approx(sum(e**2 for e in misses(theta, X, y)) / 12)


@pytest.mark.parametrize("method", DESCENTS)
@pytest.mark.parametrize("scale", [None, "standard"])
def test_a_chosen_recipe_holds_a_repeated_column_at_zero(method, scale):
    model = fit([[1, 1], [2, 2], [4, 4]], [3, 5, 9], method=method, scale=scale)
    assert model.theta == pytest.approx([1, 2, 0], abs=0.1)
    assert model.theta[2] == 0


def test_a_typed_rate_moves_a_repeated_column_as_the_formula_does():
    model = fit([[1, 1], [2, 2], [4, 4]], [3, 5, 9], rate=0.05)
    assert model.theta == pytest.approx([1, 1, 1])


def test_a_table_of_zeros_is_flat():
    model = fit([0, 0, 0], [1, 2, 4], intercept=False)
    assert (model.theta, model.max_rate) == ([0], None)
    assert model.cost == pytest.approx(21 / 6)


def test_a_start_on_a_dropped_column_does_not_spoil_the_fit():
    model = fit([[1, 1], [2, 2], [4, 4]], [3, 5, 9], scale="standard", start=[0, 0, 5])
    assert model.theta == pytest.approx([1, 2, 0])
