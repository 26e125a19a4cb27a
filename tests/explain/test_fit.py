"""What the summary of a fit states, against independent calculations."""

import re

import pytest
from explain.runs import ROWS, YEARS, X, Y, descent
from support import least_squares, misses, polynomial_rows

from gdlite import example, fit

WIDE_X = list(range(0, 500, 50))
WIDE_Y = [2 + 5 * x for x in WIDE_X]


def words(model):
    return " ".join(str(model).split())


def test_the_table_has_the_theta_of_descent_beside_that_of_the_optimum():
    cells = re.findall(r"^ +θ[₀₁] +\S+ +(\S+) +(\S+)$", str(fit(X, Y, rate=0.1, steps=2)), re.M)
    reached, best = ([float(cell) for cell in column] for column in zip(*cells))
    assert reached == pytest.approx(descent([0, 0], 0.1, 2)[-1], rel=1e-5)
    assert best == pytest.approx(least_squares(ROWS, Y), rel=1e-5)


@pytest.mark.parametrize(
    "options",
    [{"cost": "MSE", "rate": 1e-5, "steps": 100}, {"method": "stochastic", "rate": 1e-6}],
)
def test_a_good_r_squared_does_not_hide_an_intercept_that_lags(options):
    model = fit(WIDE_X, WIDE_Y, **options)
    assert model.theta[0] < 0.02 and model.r_squared > 0.99999
    assert "θ₀ is still off. The intercept lags" in words(model)
    assert "very near" not in words(model)


@pytest.mark.parametrize("steps", [5, 100, 150, 200, 400])
def test_a_run_is_very_near_the_optimum_only_if_each_theta_is(steps):
    x, y = [1, 2, 3], [2.1, 3.9, 6.2]
    model = fit(x, y, rate=0.3, steps=steps)
    is_near = model.theta == pytest.approx(least_squares(polynomial_rows(x, 1), y), rel=0.01)
    assert ("very near the optimum" in words(model)) == is_near
    assert "intercept lags" not in words(model)


@pytest.mark.parametrize("method", ["batch", "normal"])
@pytest.mark.parametrize("spacing", [1, 60, 3600, 86_400, 30 * 86_400])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_theta_reproduces_a_fit_on_timestamps_or_a_note_says_that_it_cannot(
    method, spacing, degree
):
    x = [1_700_000_000 + spacing * k for k in range(12)]
    model = fit(x, YEARS[1], degree=degree, method=method)
    rows = [[float(value) ** k for k in range(degree + 1)] for value in x]
    worst = max(map(abs, misses(model.theta, rows, model.predict(x))))
    is_noted = any("cannot reproduce" in note for note in model.as_json()["notes"])
    assert worst > 1e-6 if is_noted else worst < 1e-3


def test_an_ordinary_fit_has_no_note_on_rounding():
    assert fit(example(), degree=3).notes == ["The example data is invented."]


def test_without_an_intercept_a_noisy_run_is_judged_against_the_best_fit_of_its_kind():
    x, y = [1, 2, 3, 4, 5], [101, 100, 102, 99, 101]
    model, best = (fit(x, y, intercept=False, method=name) for name in ("stochastic", "normal"))
    assert model.status == "converged" and best.r_squared < -99
    assert 5e-5 < best.r_squared - model.r_squared <= 5e-7 * (1 - best.r_squared)
