"""From features to terms."""

import pytest

from gdlite import fit


def test_each_feature_has_its_own_powers_in_order():
    x = [[a, b] for a in range(3) for b in range(3)]
    y = [1 + 2 * a + 3 * a**2 + 4 * b + 5 * b**2 for a, b in x]
    assert fit(x, y, degree=2).theta == pytest.approx([1, 2, 3, 4, 5])


def test_degree_0_is_the_mean():
    assert fit([1, 2, 3], [1, 2, 6], degree=0).theta == pytest.approx([3])


def test_a_note_names_the_powers_of_the_feature_that_is_constant():
    model = fit([[1, 5], [2, 5], [3, 5], [4, 5]], [1, 4, 9, 16], degree=2)
    assert model.theta == pytest.approx([0, 0, 1, 0, 0], abs=1e-9)
    (note,) = [note for note in model.notes if "θ = 0" in note]
    assert "constant" in note and note.count("x₂") == 2
