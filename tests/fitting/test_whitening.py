"""Whitened terms, and the note that tells of them."""

import pytest
from fitting.samples import SALES, YEARS, as_keywords
from support import least_squares, polynomial_rows

from gdlite import fit
from gdlite.fitting.surface import table_rows


def mentions_whitening(model):
    return any("whitened" in note for note in model.notes)


def test_whitened_terms_are_uncorrelated_and_of_size_one():
    X = table_rows(fit(YEARS, SALES, degree=4, scale="whiten").fit.surface).X
    for i in range(5):
        means = [sum(w[i] * w[j] for w in X) / 12 for j in range(5)]
        assert means == pytest.approx([float(i == j) for j in range(5)], abs=1e-9)


def test_one_update_at_the_rate_1_reaches_the_bottom_of_a_round_bowl():
    model = fit(YEARS, SALES, degree=4, scale="whiten", rate=1, steps=1)
    assert model.theta == pytest.approx(least_squares(polynomial_rows(YEARS, 4), SALES))
    assert model.max_rate == pytest.approx(2)


def test_the_user_is_told_when_whitening_was_chosen():
    chosen = fit(YEARS, SALES, degree=7)
    assert as_keywords(chosen.flags)["scale"] == "whiten"
    assert chosen.max_rate == pytest.approx(2)
    assert mentions_whitening(chosen)
    assert not mentions_whitening(fit(YEARS, SALES))
    assert not mentions_whitening(fit(YEARS, SALES, degree=7, scale="whiten"))


def test_a_y_far_from_0_is_fitted_with_whitened_terms_and_a_note():
    x, y = [-2, -1, 0, 1, 2], [10**7 + v for v in (1, 3, 2, 5, 4)]
    model = fit(x, y, degree=2)
    assert as_keywords(model.flags)["scale"] == "whiten" and mentions_whitening(model)
    assert model.theta == pytest.approx(least_squares(polynomial_rows(x, 2), y), abs=1e-6)
