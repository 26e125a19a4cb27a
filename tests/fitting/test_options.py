"""What is refused, and how the rest is read."""

import math

import pytest
from fitting.samples import SALES, YEARS, options_for

from gdlite import fit
from gdlite.common import limits


@pytest.mark.parametrize(
    "x, y, options, message",
    [
        ([1, math.nan], [1, 2], {}, "row 2 of x"),
        ([1, 2], [math.inf, 2], {}, "row 1 of y"),
        ([1, "2"], [1, 2], {}, "row 2 of x"),
        ([1, None], [1, 2], {}, "row 2 of x"),
        ([[1, 2], [3]], [1, 2], {}, "row 2 has 1"),
        ([1, 2, 3], [1, 2], {}, "3 and 2"),
        ([], [], {}, "empty"),
        ({1, 2}, [1, 2], {}, "not set"),
        ([1e200, 1], [1, 2], {}, "too large"),
        ([1, 2], [1e-200, 2e-200], {}, "too small"),
        ([1e20, 2e20], [1, 2], {"degree": 9}, "x⁹ is too large"),
        ([1, 2], [1, 2], {"degree": 21}, "limit of 20"),
        ([[1] * 250], [1], {}, "limit of 250"),
        ([1, 2], [1, 2], {"steps": 10**9}, "limit"),
        ([1, 2], [1, 2], {"steps": 1, "epochs": 1}, "not both"),
        ([1, 2], [1, 2], {"rate": -1}, "above 0"),
        ([1, 2], [1, 2], {"method": "adam"}, "one of batch"),
        ([1, 2], [1, 2], {"order": [3]}, "--order"),
        ([1, 2], [1, 2], {"exact": True}, "--method normal"),
        ([1, 2], [1, 2], {"degree": 0, "intercept": False}, "nothing to fit"),
    ],
)
def test_bad_input(x, y, options, message):
    with pytest.raises(ValueError, match=message):
        fit(x, y, **options)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"rate": 0}, "above 0"),
        ({"decay": -0.5}, "0 or more"),
        ({"order": [0]}, "--order"),
        ({"start": [1, 2, 3]}, "--start"),
        ({"method": "minibatch", "batch_size": 0}, "--batch-size"),
        ({"method": "minibatch", "order": "{1}, {2, 3}"}, "each set K"),
        ({"method": "stochastic", "epochs": limits.STEPS // 2}, "--epochs"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        fit([1, 2, 3], [1, 2, 4], **options)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="stpes"):
        fit([1, 2], [1, 2], stpes=3)


def test_sets_give_the_rows_and_the_batch_size():
    options = options_for(5, method="minibatch", order="K={4, 1}, {3, 2}, {5}")
    assert (options.order, options.batch_size) == ([3, 0, 2, 1, 4], 2)


def test_an_epoch_includes_its_short_last_batch():
    assert options_for(7, method="minibatch", batch_size=3, epochs=2).steps == 6


@pytest.mark.parametrize(
    "method, order, is_idle",
    [("batch", "random", True), ("stochastic", "listed", True), ("stochastic", "random", False)],
)
def test_a_seed_is_reported_exactly_when_it_changes_nothing(method, order, is_idle):
    one, other = (fit(YEARS, SALES, method=method, order=order, seed=seed) for seed in (1, 2))
    assert (one.theta == other.theta) == is_idle
    assert ("--seed" in " ".join(one.notes)) == is_idle
