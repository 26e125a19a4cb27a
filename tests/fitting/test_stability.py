"""Curvatures, and the rates that they allow."""

import math
from itertools import combinations

import pytest
from fitting.samples import failed, line_curvatures, options_for, stated_limit
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FACTORS, factor, misses, problems, updated, with_ones

from gdlite import DescentError, fit, trace
from gdlite.fitting.eigenvalues import extreme_eigenvalues
from gdlite.fitting.stability import safe_rate


@settings(max_examples=20)
@given(problems())
def test_the_largest_stable_rate(problem):
    x, y, _ = problem
    limit = fit(x, y, rate=1e-9, steps=0).max_rate
    costs = [cost for *_, cost in fit(x, y, rate=0.999 * limit, steps=50).history]
    assert all(later <= earlier + 1e-12 for earlier, later in zip(costs, costs[1:]))
    assert failed(x, y, rate=1.001 * limit, steps=2).model.status == "diverged"


@given(st.lists(st.integers(-30, 30), min_size=2, max_size=6, unique=True))
def test_the_eigenvalues_of_a_line_by_the_quadratic_formula(x):
    matrix = [[len(x), sum(x)], [sum(x), sum(v * v for v in x)]]
    assert extreme_eigenvalues(matrix) == pytest.approx(line_curvatures(x), rel=1e-8)


@pytest.mark.parametrize("n", [1, 3, 8, 40])
@pytest.mark.parametrize("size", [1e-200, 1, -1e200])
def test_the_eigenvalues_of_a_full_matrix_whose_spectrum_is_known(n, size):
    # The matrix min(i, j) has the eigenvalues 1 / (4·sin²((2k − 1)π / (4n + 2))).
    matrix = [[size * min(i, j) for j in range(1, n + 1)] for i in range(1, n + 1)]
    ends = [size / (2 * math.sin((2 * k - 1) * math.pi / (4 * n + 2))) ** 2 for k in (1, n)]
    assert extreme_eigenvalues(matrix) == pytest.approx(sorted(ends), rel=1e-10, abs=0)


@pytest.mark.parametrize("cost", FACTORS)
def test_the_stable_limit_follows_the_cost(cost):
    limit = 2 / (factor(cost, 3) * line_curvatures([1, 2, 3])[1])
    assert fit([1, 2, 3], [1, 2, 4], cost=cost, rate=0.01, steps=0).max_rate == pytest.approx(limit)
    stated = stated_limit(failed([1, 2, 3], [1, 2, 4], cost=cost, rate=5))
    assert 0.99999 * limit < stated <= limit


@pytest.mark.parametrize(
    "options, rate",
    [
        ({"method": "stochastic"}, 2 / 10),
        ({"method": "stochastic", "cost": "SSE"}, 1 / 10),
        ({"method": "minibatch", "cost": "E"}, 2 / (10 + 5)),
        ({"method": "minibatch", "order": "random"}, 2 / ((10 + 5) / 2)),
        ({"method": "minibatch"}, 2 / 10),  # the short last batch may be the steepest row alone
    ],
)
def test_the_safe_rate_by_hand(options, rate):
    X = [[1, 1], [1, 2], [1, 3]]  # xᵀx is 2, 5 and 10
    assert safe_rate(X, options_for(3, batch_size=2, **options)) == pytest.approx(rate)
    error = failed([1, 2, 3], [1, 2, 4], rate=5, batch_size=2, **options)
    assert stated_limit(error) == pytest.approx(rate, rel=1e-5)


@settings(max_examples=20)
@given(problems(), st.sampled_from(list(FACTORS)), st.integers(1, 3))
def test_no_batch_raises_its_own_cost_at_the_safe_rate(problem, cost, size):
    x, y, theta = problem
    X = with_ones(x)
    rate = safe_rate(X, options_for(len(y), method="minibatch", batch_size=size, cost=cost))
    for K in combinations(range(len(y)), size):
        rows, targets = [X[k] for k in K], [y[k] for k in K]
        new = updated(theta, rows, targets, rate, cost)
        before, after = (math.hypot(*misses(t, rows, targets)) for t in (theta, new))
        assert after <= before + 1e-9


def test_a_row_that_is_repeated_in_a_set_gets_no_false_limit():
    # The set acts as row 1 alone, on which xᵀx = 82.
    with pytest.raises((DescentError, ValueError)) as caught:
        fit([9, 1, 1], [1, 2, 4], method="minibatch", batch_size=3, order=[1, 1, 1], rate=0.05)
    if caught.type is DescentError:
        assert stated_limit(caught.value) <= 2 / 82
    else:
        assert "--order" in str(caught.value)


def test_at_the_limit_itself_descent_neither_settles_nor_diverges():
    options = {"intercept": False, "rate": 0.5, "steps": 5}  # the curvature is 4
    model = fit([2], [2], **options)
    assert (model.theta, model.status) == ([2], "stopped")
    assert trace([2], [2], **options).verdict == "oscillates"
