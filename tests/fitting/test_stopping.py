"""How a run ends."""

import math

import pytest
from fitting.samples import SALES, YEARS, exact_r_squared, failed, stated_limit, term_rows
from support import least_squares

from gdlite import DescentError, example, fit, trace

X, Y = [1, 2, 3], [1, 2, 4]  # batch descent on J is stable below 0.360589


def status_of(*table, **options):
    try:
        return fit(*table, **options).status
    except DescentError as error:
        return error.model.status


def test_failures():
    assert failed(YEARS, SALES, rate=1e-7).model.status == "too-slow"
    assert (
        failed([1.7e12, 1.7e12 + 1, 1.7e12 + 2], [1, 2, 3], rate=1e-25).model.status == "too-slow"
    )
    bouncing = failed([1], [1], intercept=False, rate=2)
    assert [theta for _, (theta,), _ in bouncing.model.history[:4]] == [0, 2, 0, 2]
    assert stated_limit(bouncing) == 2
    error = failed(example(), method="stochastic", rate=0.01, steps=3)
    assert error.model.status == "diverged" and error.model.history[0].step == 0
    with pytest.raises(ValueError, match="failed"):
        error.model.predict(1)


def test_stopping():
    assert fit(example(), method="stochastic", steps=1).status == "stopped"
    assert fit(example(), method="stochastic", scale="standard", rate=0.01).steps == 2000
    long = fit([1, 2], [1, 2], rate=0.1, steps=10**5, intercept=False)
    assert long.steps == long.history[-1].step == 10**5 and len(long.history) < 480


@pytest.mark.parametrize(
    "options, diverges",
    [
        ({"rate": 10, "decay": 0.0001}, True),
        ({"rate": 10, "decay": 1}, True),
        ({"rate": 0.4, "decay": 0.0001}, True),
        ({"rate": 0.5, "decay": 0.01}, False),
        ({"rate": 0.1, "decay": 0.0001}, False),
        ({"rate": 10, "decay": 0.0001, "method": "stochastic"}, True),
        ({"rate": 0.1, "decay": 0.1, "method": "stochastic"}, False),
        ({"rate": 10, "decay": 0.0001, "method": "minibatch", "batch_size": 2}, True),
    ],
)
def test_fit_and_trace_agree_on_divergence_under_decay(options, diverges):
    assert (status_of(X, Y, **options) == "diverged") == diverges
    assert (trace(X, Y, **options).verdict == "diverges") == diverges


def test_they_agree_on_a_run_that_ends_before_its_rate_has_decayed():
    options = {"rate": 0.5, "decay": 0.1, "steps": 2}
    assert (status_of(X, Y, **options) == "diverged") == (
        trace(X, Y, **options).verdict == "diverges"
    )


def test_converged_means_at_the_optimum():
    for steps in range(0, 1200, 50):
        model = fit(X, Y, rate=0.3, steps=steps)
        distance = math.dist(model.theta, [-2 / 3, 3 / 2])
        if model.status == "converged":
            assert distance < 1e-9
        else:
            assert distance > 1e-12


def test_a_flat_line_has_not_converged_just_because_y_is_far():
    model = fit(X, [10**12 + v for v in Y], steps=0)
    assert model.theta[1] == 0  # and the optimum has 1.5
    assert model.status == "stopped"


def test_a_slow_run_that_can_arrive_is_given_the_time():
    model = fit(X, Y, rate=0.02)
    assert model.steps > 5000
    assert model.theta == pytest.approx([-2 / 3, 3 / 2], abs=1e-10)


def test_a_hopeless_run_is_given_up_early():
    assert failed(YEARS, SALES, rate=1e-7).model.steps < 2000


def test_a_short_noisy_run_that_has_grown_has_diverged():
    # Each update multiplies the distance from θ = 1 by −2.
    options = {"method": "stochastic", "intercept": False, "rate": 3}
    model = failed([1], [1], steps=5, **options).model
    assert (model.status, model.theta) == ("diverged", [33])


@pytest.mark.parametrize("level, intercept", [(0, True), (1000, False)])
def test_as_good_as_there_means_that_r_squared_has_settled(level, intercept):
    y = [level + v for v in (1, 3, 2)]
    rows = term_rows([[v] for v in X], 1, intercept)
    best = exact_r_squared(least_squares(rows, y), rows, y)
    for steps in (50, 100, 200, 400, 800, 1600, 3200, 6400):
        model = fit(X, y, intercept=intercept, rate=0.01, steps=steps)
        if "four places" in " ".join(str(model).split()):
            assert model.r_squared == pytest.approx(best, abs=1e-4, rel=0)


def test_a_start_too_far_to_square_is_refused():
    with pytest.raises(ValueError, match="--start"):
        fit([1e100, 2e100], [1, 2], start=[0, 1e100], rate=1)


def test_a_long_noisy_run_is_measured_at_the_ends_of_epochs():
    model = fit(YEARS, SALES, method="stochastic", scale="standard", rate=0.01, epochs=200)
    late = [snapshot.step for snapshot in model.history if snapshot.step > 700]
    assert late and all(step % 12 == 0 for step in late)


def test_an_unstable_rate_is_run_long_enough_to_see_the_cost_grow():
    # Each update multiplies the distance from θ = 1 by −1.05.
    model = failed([1], [1], intercept=False, rate=2.05).model
    assert model.cost == pytest.approx(1.05 ** (2 * model.steps) / 2)
    assert model.cost > 100
