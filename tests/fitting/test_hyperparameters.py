"""The scale and rate that are chosen, and those offered after a failure."""

import re

import pytest
from fitting.samples import (
    AWKWARD,
    DESCENTS,
    SALES,
    YEARS,
    as_keywords,
    failed,
    noise,
    stated_limit,
    term_rows,
)
from support import FACTORS, least_squares, misses, polynomial_rows

from gdlite import example, fit


@pytest.mark.parametrize("order", ["listed", "shuffle", "random"])
def test_a_short_last_batch_weighs_no_more(order):
    model = fit([1, 2, 3, 4, 5], [1, 2, 3, 4, 15], method="minibatch", batch_size=4, order=order)
    assert model.r_squared == pytest.approx(9 / 13, abs=1e-4)


@pytest.mark.parametrize("method", DESCENTS)
@pytest.mark.parametrize("name", ["years", "y far from 0", "tiny x", "too few rows"])
def test_the_flags_repeat_the_run(name, method):
    x, y, degree = AWKWARD.get(name, ([1, 2, 4], [1, 4, 5], 3))
    chosen = fit(x, y, degree=degree, method=method)
    again = fit(x, y, degree=degree, method=method, **as_keywords(chosen.flags))
    assert again.predict(x) == pytest.approx(chosen.predict(x), rel=1e-13, abs=1e-9)


def test_a_noisy_descent_recovers_from_a_far_start():
    assert fit(YEARS, SALES, degree=2, method="stochastic", start=[1, 1, 1]).status == "converged"


@pytest.mark.parametrize("level", [100, 10**6, 10**12])
@pytest.mark.parametrize("method", ["stochastic", "minibatch"])
def test_noisy_defaults_cope_with_a_far_y_and_no_intercept(level, method):
    x, y = range(1, 13), [level + v for v in SALES]
    model = fit(x, y, method=method, intercept=False)
    assert model.status == "converged" and model.steps < 20_000
    assert model.theta == pytest.approx(least_squares([[v] for v in x], y), rel=1e-3)


@pytest.mark.parametrize("cost", FACTORS)
def test_the_chosen_batch_rate_is_stable_and_brisk(cost):
    model = fit(example(), degree=3, cost=cost)
    rate = float(as_keywords(model.flags)["rate"])
    assert 0.7 * model.max_rate < rate < 0.96 * model.max_rate


def test_the_intercept_starts_at_a_far_mean():
    assert fit([1, 2, 3], [1001, 1002, 1006]).history[0].theta == [1003, 0]
    assert fit([1, 2, 3], [1, 2, 6]).history[0].theta == [0, 0]


def test_a_typed_decay_is_kept():
    assert as_keywords(fit(YEARS, SALES, method="stochastic", decay=0.7).flags)["decay"] == "0.7"


FAILURES = {
    "too large": ([1, 2, 3], [1, 2, 4], {"rate": 1}),
    "at the limit": ([1], [1], {"rate": 2, "intercept": False}),
    "too small": ([1, 2, 3], [1, 2, 4], {"rate": 1e-9}),
    "a sum": ([1, 2, 3], [1, 2, 4], {"rate": 0.1, "cost": "SSE"}),
    "a decay": ([1, 2, 3], [1, 2, 4], {"rate": 10, "decay": 1}),
    "years": (YEARS, SALES, {"rate": 0.01}),
    "years, unscaled": (YEARS, SALES, {"rate": 0.01, "scale": "none"}),
    "years, slowly": (YEARS, SALES, {"rate": 1e-7}),
    "alike terms": (YEARS, SALES, {"rate": 1, "degree": 8, "scale": "standard"}),
    "stochastic": ([1, 2, 3], [3, 5, 7], {"rate": 1, "method": "stochastic"}),
    "mini-batch": ([1, 2, 3], [3, 5, 7], {"rate": 1, "method": "minibatch", "batch_size": 2}),
}


@pytest.mark.parametrize("name", FAILURES)
def test_the_flags_offered_after_a_failure_work(name):
    x, y, options = FAILURES[name]
    advice = re.search(r"Try (--\w+ \S+ ?)+", str(failed(x, y, **options)))[0]
    model = fit(x, y, **{**options, **as_keywords(advice)})
    X = term_rows([[v] for v in x], options.get("degree", 1), options.get("intercept", True))
    best = misses(least_squares(X, y), X, [0] * len(y))
    assert model.predict(x) == pytest.approx(best, abs=0.05 if "method" in options else 1e-6)


@pytest.mark.parametrize("name", ["too large", "a decay", "years", "years, unscaled"])
def test_leaving_out_what_the_advice_names_works(name):
    x, y, options = FAILURES[name]
    advice = str(failed(x, y, **options)).partition("leave out")[2]
    if advice:
        kept = {key: value for key, value in options.items() if f"--{key}" not in advice}
        assert fit(x, y, **kept).theta == pytest.approx(least_squares(polynomial_rows(x, 1), y))


@pytest.mark.parametrize("name", ["too large", "a sum", "stochastic", "mini-batch"])
def test_the_rate_offered_is_below_the_limit_stated(name):
    x, y, options = FAILURES[name]
    error = failed(x, y, **options)
    offered = float(re.search(r"Try --rate ([\d.]*\d)", str(error))[1])
    assert stated_limit(error) / 4 < offered < stated_limit(error)


def test_on_a_round_bowl_each_update_goes_half_way():
    slopes = [snapshot.theta[1] for snapshot in fit([1, 2, 3], [8, 16, 24]).history[:4]]
    assert slopes == pytest.approx([0, 4, 6, 7])


def test_the_flags_repeat_a_run_that_dropped_a_column():
    x, y = [[1, 1], [2, 2], [4, 4]], [3, 5, 9]
    flags = as_keywords(fit(x, y).flags)
    assert "rate" in flags
    assert fit(x, y, **flags).theta == pytest.approx([1, 2, 0])


def test_a_longer_table_gets_a_lower_noisy_rate():
    # An epoch of m updates shrinks the error by exp(−η·m). Far past exp(−6), η only adds jitter.
    rate = float(as_keywords(fit(*noise(600, 1), method="stochastic").flags)["rate"])
    assert rate * 600 == pytest.approx(6, rel=0.1)
