"""--exact: every number belongs to the exact θ, or the table is refused at once."""

import re
from fractions import Fraction

import pytest
from fitting.samples import SALES, YEARS, exact_r_squared, noise, term_rows
from support import least_squares, misses

from gdlite import fit, trace
from gdlite.common import limits
from gdlite.fitting.exact import exact_solution
from gdlite.fitting.features import raw_terms

TABLES = {  # rows of features, y and the degree
    "decimals": ([[0.1], [0.25], [0.7], [1.2]], [Fraction(1, 3), 2, Fraction(5, 2), 7], 2),
    "a far row": ([[k, k * k % 7] for k in range(11)] + [[99999999, 3]], SALES, 3),
    "dependent in floats only": ([[k / 10, k / 10 / 3] for k in SALES], YEARS, 1),
    "y finer than floats": ([[1], [2], [3]], [10**12 + Fraction(k, 1000) for k in (1, 2, 4)], 1),
}


def exactly(x, y, **options):
    return fit(x, y, method="normal", exact=True, **options)


@pytest.mark.parametrize("name", TABLES)
def test_every_number_belongs_to_the_exact_theta(name):
    x, y, degree = TABLES[name]
    X = term_rows(x, degree)
    best = least_squares(X, y)
    model = exactly(x, y, degree=degree, cost="MSE")
    assert model.theta == best
    assert model.predict(x) == misses(best, X, [0] * len(y))
    assert model.as_json()["optimum"] == [float(value) for value in best]
    assert not any("θ = 0" in note for note in model.notes)
    mean_square = sum(e**2 for e in misses(best, X, y)) / len(y)
    assert model.cost == pytest.approx(mean_square, rel=1e-12, abs=0)
    assert model.r_squared == pytest.approx(exact_r_squared(best, X, y), abs=1e-9)


def test_the_equation_keeps_a_slope_that_floats_cannot_see():
    model = exactly([10**17 + 1, 10**17 + 3, 10**17 + 4], [2, 6, 8])
    assert model.theta == [-2 * 10**17, 2]
    assert re.search(r"y = .*\b2·", str(model))


def test_an_exactly_dependent_column_gets_zero_and_a_note():
    model = exactly([[1, 0.1], [2, 0.2], [4, 0.4]], [1, 2, 3])
    assert model.theta == [Fraction(1, 2), Fraction(9, 14), 0]
    assert model.notes == ["θ = 0 for x₂: determined by the terms before."]


@pytest.mark.parametrize(
    "run",
    [exactly, lambda x, y, **more: trace(x, y, method="normal", **more)],
    ids=["fit", "trace"],
)
def test_what_is_too_long_for_fractions_is_refused(run, monkeypatch):
    x, y = noise(40, 1)
    with pytest.raises(ValueError, match="3,000 digits"):
        run(x, y, degree=20)
    with pytest.raises(ValueError, match="30 terms"):
        run(*noise(40, 30))
    monkeypatch.setattr(limits, "EXACT_CELLS", 79)
    with pytest.raises(ValueError, match="79 rows × terms"):
        run(x, y)


def test_a_long_theta_within_the_limit_is_printed_in_full():
    x, y = noise(12, 1)
    model = exactly(x, y, degree=6)
    assert model.theta == least_squares(term_rows(x, 6), y)
    assert str(model.theta[0]) in "".join(str(model).split())


def test_a_theta_too_long_to_print_is_refused_before_it_is_worked_out():
    x, y = noise(40, 1)
    with pytest.raises(ValueError, match="3,000 digits"):
        exactly(x, y, degree=16)


def test_the_exact_solution_has_its_sums_and_its_residual():
    x, y = [[Fraction(1), Fraction(2), Fraction(3)]], [Fraction(2), Fraction(3), Fraction(5)]
    solution = exact_solution(raw_terms(1, 1, True)._replace(number=Fraction), x, y)
    assert solution.sums == [[3, 6, 10], [6, 14, 23], [10, 23, 38]]
    assert solution.theta == [Fraction(1, 3), Fraction(3, 2)]
    assert solution.factors.residual == Fraction(1, 6)  # the errors are −1/6, 1/3 and −1/6
