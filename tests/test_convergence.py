"""Does gradient descent really find the right θ? The central claim, put to the test.

We make up a line or a plane, so that we know the true θ, and hide it in a table. Then we hand the
table to the three descents of formulas.py, from a start that may be anywhere.

    1. On exact data, all three reach the true θ, and stay there.
    2. On noisy data no θ is perfect. Batch descent reaches the best one: least squares.
    3. The other two see only some rows at a time, so they end up wandering in a band around it.
       The lower the rate, the narrower the band.
    4. J is exactly 0 on a perfect fit, and nowhere else.

The last tests claim the same of `train`, in training.py, and of `fit`.

`@given` runs a test many times, each with another θ, start and seed.
"""

import math
import random
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import least_squares

from gdlite import fit
from gdlite.formulas import J, batch_descent, minibatch_descent, stochastic_descent
from gdlite.training import train

METHODS = ["batch", "stochastic", "minibatch"]
X = [[1, x1, x2] for x1 in (-1, 0, 2) for x2 in (-1, 0, 1)]  # nine rows, each with x₀ = 1
ETA = 0.1  # stable: the greatest curvature of E on these rows is 16.2, and 0.1 < 2/16.2

thetas = st.lists(st.integers(-10, 10), min_size=3, max_size=3)
starts = st.lists(st.floats(-1000, 1000), min_size=3, max_size=3)
seeds = st.integers(0, 1000)


def exact_y(theta):
    """Values that lie exactly on the plane θ₀ + θ₁x₁ + θ₂x₂."""
    return [theta[0] + theta[1] * x1 + theta[2] * x2 for _, x1, x2 in X]


def noisy_y(theta, seed):
    """The same values, each pushed a little off the plane."""
    chance = random.Random(seed)
    return [value + chance.gauss(0, 1) for value in exact_y(theta)]


def path(method, start, y, eta, seed, updates):
    """The list of θ after each update."""
    chance = random.Random(seed)
    rows = range(len(X))
    if method == "batch":
        descent = batch_descent(start, X, y, eta)
    elif method == "stochastic":
        picks = [chance.choice(rows) for _ in range(updates)]
        descent = stochastic_descent(start, X, y, eta, picks)
    else:
        batches = [chance.sample(rows, 3) for _ in range(updates)]
        descent = minibatch_descent(start, X, y, eta, batches)
    return list(islice(descent, updates))  # batch descent would go on for ever


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=15)
@given(true_theta=thetas, start=starts, seed=seeds)
def test_on_exact_data_each_descent_reaches_the_true_theta_and_stays(
    method, true_theta, start, seed
):
    steps = path(method, start, exact_y(true_theta), ETA, seed, updates=700)
    for theta in steps[500:]:  # not just once: at every one of the last 200 updates
        assert math.dist(theta, true_theta) < 1e-6


@settings(max_examples=15)
@given(true_theta=thetas, start=starts, seed=seeds)
def test_on_noisy_data_batch_descent_reaches_least_squares(true_theta, start, seed):
    y = noisy_y(true_theta, seed)
    best = least_squares(X, y)  # found without descent, by solving equations in fractions
    for theta in path("batch", start, y, ETA, seed, updates=200)[100:]:
        assert math.dist(theta, best) < 1e-9


@pytest.mark.parametrize("method", ["stochastic", "minibatch"])
@settings(max_examples=3)
@given(true_theta=thetas, start=starts, seed=seeds)
def test_on_noisy_data_the_band_narrows_with_the_rate(method, true_theta, start, seed):
    y = noisy_y(true_theta, seed)
    best = [float(value) for value in least_squares(X, y)]

    def band(eta):
        """The average distance from least squares, once the start is long forgotten."""
        late = path(method, start, y, eta, seed, updates=6000)[4000:]
        return sum(math.dist(theta, best) for theta in late) / len(late)

    wide, middling, narrow = band(0.1), band(0.025), band(0.00625)
    assert wide > middling > narrow > 0.001  # it narrows, but at a fixed rate it never closes
    assert narrow < wide / 2  # the width goes as √η, so we expect about a quarter
    assert narrow < 0.2  # and it is around least squares, not around some other point


@given(true_theta=thetas, other=thetas)
def test_J_is_exactly_zero_on_a_perfect_fit_and_nowhere_else(true_theta, other):
    true_theta = [Fraction(value, 7) for value in true_theta]  # in fractions nothing is rounded
    y = exact_y(true_theta)
    assert J(true_theta, X, y) == 0
    if other != true_theta:
        assert J(other, X, y) > 0


def in_other_units(rows):
    """The features without their 1, and in sizes that would make plain descent diverge."""
    return [[1000 + 300 * x1, x2 / 50] for _, x1, x2 in rows]


@pytest.mark.parametrize("batch_size", [None, 1, 4])
@settings(max_examples=10)
@given(true_theta=thetas, seed=seeds)
def test_on_exact_data_train_reaches_the_true_theta_in_any_units(batch_size, true_theta, seed):
    x, y = in_other_units(X), exact_y(true_theta)
    theta, _ = train(x, y, batch_size=batch_size, seed=seed)
    assert theta == pytest.approx(least_squares([[1, *row] for row in x], y), abs=1e-6)


@settings(max_examples=10)
@given(true_theta=thetas, seed=seeds)
def test_on_noisy_data_train_reaches_least_squares_or_a_band_around_it(true_theta, seed):
    x, y = [row[1:] for row in X], noisy_y(true_theta, seed)
    best = least_squares(X, y)
    assert math.dist(train(x, y)[0], best) < 1e-5
    assert math.dist(train(x, y, alpha=0.005, batch_size=1, seed=seed)[0], best) < 0.1


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=15)
@given(true_theta=thetas, start=starts, seed=seeds)
def test_fit_gets_there_too_with_a_rate_of_its_own_choosing(method, true_theta, start, seed):
    y = noisy_y(true_theta, seed)
    features = [row[1:] for row in X]  # fit puts in the 1 itself
    model = fit(features, y, method=method, start=start, batch_size=3)
    assert model.status == "converged"
    # The noisy methods stop once R² is right to four places, which is sooner.
    near = 1e-9 if method == "batch" else 0.25
    assert math.dist(model.theta, least_squares(X, y)) < near
