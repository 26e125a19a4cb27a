"""The updates that fit takes."""

from fractions import Fraction

import pytest
from fitting.samples import DESCENTS
from hypothesis import given
from hypothesis import strategies as st
from support import FACTORS, problems, updated, with_ones

from gdlite import fit, trace


@given(problems(), st.sampled_from(list(FACTORS)), st.integers(1, 4), st.sampled_from([0, 1]))
def test_a_typed_recipe_is_run_exactly(problem, cost, size, decay):
    x, y, theta = problem
    options = {"method": "minibatch", "order": "listed", "batch_size": size, "decay": decay}
    model = fit(x, y, rate=0.002, epochs=2, start=theta, cost=cost, **options)
    for epoch in range(2):
        for i in range(0, len(y), size):
            rate = Fraction(1, 500) / (1 + decay * epoch)
            theta = updated(theta, with_ones(x[i : i + size]), y[i : i + size], rate, cost)
    assert model.theta == pytest.approx(theta, abs=1e-12)


@pytest.mark.parametrize("run", [fit, trace])
def test_given_rows_decay_by_the_epochs_of_the_table(run):
    x, y, theta = [1, 2, 3], [2, 3, 7], [0, 0]
    for step, row in enumerate([2, 0, 2, 0, 2, 0, 2]):
        rate = Fraction(1, 10) / (1 + step // 3)
        theta = updated(theta, [[1, x[row]]], [y[row]], rate)
    result = run(x, y, method="stochastic", order=[3, 1], rate=0.1, decay=1, steps=7)
    assert result.theta == pytest.approx(theta)


@pytest.mark.parametrize("method", DESCENTS)
@pytest.mark.parametrize("order", ["listed", "shuffle", "random"])
@pytest.mark.parametrize("decay", [0, 0.5])
def test_fit_takes_the_steps_that_trace_works_in_fractions(method, order, decay):
    x, y = [1, 2, 3, 4, 5], [2, 3, 7, 7, 9]
    options = {"method": method, "order": order, "decay": decay, "batch_size": 2, "seed": 3}
    model, worked = (run(x, y, rate=0.02, steps=7, **options) for run in (fit, trace))
    assert len(model.history) == len(worked.trace) == 8
    for snapshot, step in zip(model.history, worked.trace):
        assert snapshot.theta == pytest.approx(step.theta)
        assert snapshot.cost == pytest.approx(step.cost)
