"""Which fit is best."""

import random

import pytest
from fitting.samples import DESCENTS

from gdlite import compare, example


def test_comparing_rates_and_methods():
    rates = compare([1, 2, 3], [1, 2, 3], rate=[0.01, 0.1, 1])
    assert (rates.best, rates.runs["1"].status) == ("0.1", "diverged")
    methods = compare(example(), method=DESCENTS, epochs=2)
    assert [run.steps for run in methods.runs.values()] == [2, 40, 4]
    assert list(methods.figures) == ["cost", "paths"]
    with pytest.raises(ValueError, match="one of"):
        compare(example(), degree=[1, 2], rate=[1, 2])


def test_of_perfect_fits_the_lowest_degree_wins():
    x = [0.1, 0.7, 1.3, 2.9, 3.1, 4.3, 5.9]
    assert compare(x, [v * v for v in x], degree=[4, 3, 2, 1]).best == "2"


def test_of_rates_that_arrive_the_quickest_wins():
    result = compare([1, 2, 3], [1, 2, 4], rate=[0.1, 0.3, 0.2])
    assert result.best == min(result.runs, key=lambda label: result.runs[label].steps) == "0.3"


def test_after_equal_steps_the_lowest_cost_wins():
    # One update takes θ from 0 to the rate, and the optimum is 1.
    assert compare([1], [1], intercept=False, rate=[0.5, 1.1, 0.8], steps=1).best == "1.1"


def test_a_failed_run_never_wins():
    assert compare([1, 2, 3], [1, 2, 4], rate=[1e-9, 10]).best is None


@pytest.mark.parametrize("seed", range(6))
def test_rounding_alone_never_favours_a_higher_degree(seed):
    chance = random.Random(seed)
    x = [chance.uniform(0, 10) for _ in range(12)]
    assert compare(x, [v / 3 + 0.1 for v in x], degree=[1, 2, 3, 4]).best == "1"


def test_costs_that_agree_to_eleven_digits_are_a_tie():
    # Each y misses the optimum θ = 1 by 1. One update leaves the cost at ½ + ½·(1 − rate)².
    result = compare([1, 1], [0, 2], intercept=False, rate=[0.999999, 1], steps=1)
    assert result.runs["0.999999"].cost > result.runs["1"].cost
    assert result.best == "0.999999"  # the first of equals
