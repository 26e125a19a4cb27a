"""The scales, and the units of θ and of the start."""

import math
import statistics
from fractions import Fraction

import pytest
from fitting.samples import SALES, YEARS
from support import misses, updated

from gdlite import fit, trace


def test_scales_and_starts():
    x, y = [10, 20, 30], [1, 2, 3]
    assert fit(x, y, scale="minmax", rate=0.5).scaled_theta == pytest.approx([1, 2])
    assert fit(x, y, scale="standard").scaled_theta == pytest.approx([2, math.sqrt(2 / 3)])
    assert fit(x, y, scale="standard", intercept=False).predict(0) == [0]
    assert fit(x, y, start=[5, 7], steps=0).theta == pytest.approx([5, 7])
    assert fit(x, y, start=[5, 7], steps=0, scale="minmax").scaled_theta == [5, 7]
    far = fit(YEARS, SALES, degree=5, start=[1, 2, 0, 0, 0, 0], steps=0)
    assert far.predict(2015) == pytest.approx([4031])


X, Y = [2, 3, 7, 12], [1, 4, 4, 9]
SCALES = {
    "none": (0, 1),
    "standard": (6, statistics.pstdev(X)),
    "sample": (6, statistics.stdev(X)),
    "minmax": (2, 10),
    "mean": (6, 10),
}


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("intercept", [True, False])
def test_an_update_is_taken_on_the_scaled_feature(scale, intercept):
    centre, spread = SCALES[scale]
    if intercept:
        rows, theta = [[1, (x - centre) / spread] for x in X], [1, 2]
    else:
        rows, theta = [[x / spread] for x in X], [2]
    options = {"scale": scale, "intercept": intercept, "start": theta, "rate": 0.01, "steps": 1}
    expected = updated(theta, rows, Y, 0.01)
    model = fit(X, Y, **options)
    assert model.scaled_theta == pytest.approx(expected)
    assert model.predict(X) == pytest.approx(misses(expected, rows, [0] * 4))
    assert trace(X, Y, **options).theta == pytest.approx(expected)


def test_a_whole_sample_deviation_keeps_the_working_exact():
    # μ = 20 and σ = 10, so z is −1, 0, 1.
    worked = trace([10, 20, 30], [1, 2, 5], scale="sample", rate=0.1)
    assert worked.theta == [Fraction(8, 30), Fraction(4, 30)]


def test_one_row_has_no_sample_deviation_and_is_still_fitted():
    assert fit([5], [3], scale="sample").theta == pytest.approx([3, 0])


def test_a_constant_feature_stands_in_for_a_missing_intercept():
    model = fit([-4, -4], [7, 9], intercept=False, scale="standard")
    assert model.theta == pytest.approx([-2])
    assert model.scaled_theta == pytest.approx([-8])


def test_mean_normalisation_is_exact_and_states_its_formula():
    worked = trace([10, 20, 60], [3, 4, 9], scale="mean", rate=0.5)
    rows = [[1, Fraction(x - 30, 50)] for x in (10, 20, 60)]
    assert worked.theta == updated([0, 0], rows, [3, 4, 9], Fraction(1, 2))
    assert "z = (x − μ)/(max − min), with μ = 30, max − min = 50" in str(worked)
