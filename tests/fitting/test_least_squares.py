"""Elimination."""

from fractions import Fraction

import pytest
from hypothesis import given
from support import least_squares, misses, problems, with_ones

from gdlite import fit
from gdlite.fitting.least_squares import eliminate, gram_matrix, solve


@given(problems())
def test_the_normal_equation_agrees_with_an_independent_solver(problem):
    x, y, _ = problem
    best = least_squares(with_ones(x), y)
    assert fit(x, y, method="normal", exact=True).theta == best
    assert fit(x, y, method="normal").theta == pytest.approx(best, abs=1e-10)


@given(problems())
def test_the_triangle_completes_the_square(problem):
    x, y, theta = problem
    X = with_ones(x)
    columns = [[Fraction(v) for v in column] for column in [*zip(*X), y]]
    factors = eliminate(gram_matrix(columns))
    distances = misses(theta, factors.rows.values(), factors.targets.values())
    squares = sum(pivot * d**2 for pivot, d in zip(factors.pivots.values(), distances))
    assert squares + factors.residual == sum(e**2 for e in misses(theta, X, y))
    assert solve(factors, factors.targets) == least_squares(X, y)


def test_dependent_terms_get_zero_and_a_note():
    model = fit([[1, 0.1, 100], [2, 0.1, 200], [3, 0.1, 300], [4, 0.1, 400]], [4, 7, 10, 13])
    assert model.theta == pytest.approx([1, 3, 0, 0])
    assert model.notes[:2] == [
        "θ = 0 for x₂: constant.",
        "θ = 0 for x₃: determined by the terms before.",
    ]
