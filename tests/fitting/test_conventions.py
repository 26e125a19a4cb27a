"""J, E, MSE and SSE."""

import pytest
from hypothesis import given
from support import misses, problems, slopes, with_ones

from gdlite import fit
from gdlite.fitting.conventions import CONVENTIONS


@given(problems())
def test_each_cost_and_gradient_is_as_defined(problem):
    x, y, theta = problem
    X, m = with_ones(x), len(y)
    squares = sum(e**2 for e in misses(theta, X, y))
    costs = {"J": squares / (2 * m), "E": squares / 2, "MSE": squares / m, "SSE": squares}
    for name, cost in costs.items():
        assert CONVENTIONS[name].cost(theta, X, y) == cost
        assert CONVENTIONS[name].gradient(theta, X, y) == slopes(theta, X, y, name)


@given(problems())
def test_the_methods_and_conventions_agree(problem):
    x, y, _ = problem

    def theta(rate=0.002, **options):
        return pytest.approx(fit(x, y, rate=rate, steps=7, **options).theta, abs=1e-12)

    assert theta(method="minibatch", batch_size=1).expected == theta(method="stochastic")
    assert theta(method="minibatch", batch_size=99).expected == theta()
    assert theta(0.002 / len(y), cost="E").expected == theta()
