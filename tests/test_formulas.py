"""formulas.py directly: the numbers in the notes, and the properties that must hold."""

import random
from fractions import Fraction as F
from itertools import islice

import pytest
from hypothesis import given
from support import ROOT, least_squares, problems, python, updated, with_ones

import gdlite
from gdlite import formulas as f

X3, Y3 = [[1], [2], [3]], [1, 2, 3]


def after(steps, descent):
    return next(islice(descent, steps - 1, None))


@pytest.mark.parametrize(
    "theta, cost, slope",
    [
        ("0", "7/3", "-14/3"),
        ("1/2", "7/12", "-7/3"),
        ("1", "0", "0"),
        ("3/2", "7/12", "7/3"),
        ("2", "7/3", "14/3"),
    ],
)
def test_note_1_table(theta, cost, slope):
    assert f.J([F(theta)], X3, Y3) == F(cost)
    assert f.E([F(theta)], X3, Y3) == 3 * F(cost)
    assert f.gradient_J([F(theta)], X3, Y3) == [F(slope)]


def test_note_1_lines_on_the_contour_plot():
    thetas = [(800, F("-1.5")), (360, 0), (220, F("0.13"))]
    assert [f.h(theta, [1, 100]) for theta in thetas] == [650, 360, 233]


def test_note_2_parabola():
    def slope(x):
        return [2 * x[0] - 2]

    steps = islice(f.descend(slope, [F(3)], F(1, 10)), 4)
    assert [x for (x,) in steps] == [F("2.6"), F("2.28"), F("2.024"), F("1.8192")]
    assert next(f.descend(slope, [F(-1)], F(1, 10))) == [F("-0.6")]


def test_note_2_set_K():
    K = [61, 53, 59, 16, 30, 21, 85, 31, 51, 10]
    X, y = [[1, i] for i in range(101)], list(range(101))
    theta = next(f.minibatch_descent([0, 0], X, y, F(1, 1000), [K]))
    assert theta == [F(sum(K), 1000), F(sum(k * k for k in K), 1000)]


def test_a_polynomial_is_a_row_of_powers():
    assert f.h([1, -2, 0, 3], f.powers(F(1, 2), 3)) == F(3, 8)


def test_unequal_lengths_are_an_error():
    with pytest.raises(ValueError, match="2 and 3"):
        f.dot([1, 2], [1, 2, 3])


@given(problems())
def test_gradients_equal_central_differences_exactly(problem):
    x, y, theta = problem
    X, nudge = with_ones(x), F(1, 7)
    for cost, gradient in [(f.J, f.gradient_J), (f.E, f.gradient_E)]:
        for j, slope in enumerate(gradient(theta, X, y)):
            up, down = ([t + d * (i == j) for i, t in enumerate(theta)] for d in (nudge, -nudge))
            assert slope == (cost(up, X, y) - cost(down, X, y)) / (2 * nudge)


@given(problems())
def test_each_descent_recovers_the_true_theta(problem):
    x, _, theta = problem
    X, zeros, chance = with_ones(x), [0.0] * len(theta), random.Random(0)
    y = [float(sum(t * v for t, v in zip(theta, row))) for row in X]
    eta, rows = 1 / max(sum(v * v for v in row) for row in X), range(len(X))
    for descent in [
        f.batch_descent(zeros, X, y, eta / len(X)),
        f.stochastic_descent(zeros, X, y, eta, iter(lambda: chance.choice(rows), None)),
        f.minibatch_descent(zeros, X, y, eta / 2, iter(lambda: chance.sample(rows, 2), None)),
    ]:
        assert any(
            found == pytest.approx(theta, abs=1e-4) for found in islice(descent, 0, 10**5, 99)
        )


@given(problems())
def test_the_descents_are_one_rule(problem):
    x, y, theta = problem
    X, m, eta = with_ones(x), len(y), F(1, 50)
    picks = [m - 1, 0, 1, 0]
    one_row = f.minibatch_descent(theta, X, y, eta, [[k] for k in picks])
    assert list(one_row) == list(f.stochastic_descent(theta, X, y, eta, picks))
    all_rows = list(f.minibatch_descent(theta, X, y, eta, [range(m)] * 3))
    assert all_rows == list(islice(f.batch_descent(theta, X, y, eta), 3))
    assert all_rows[0] == updated(theta, X, y, eta, "E")
    assert all_rows == list(islice(f.descend(lambda t: f.gradient_J(t, X, y), theta, m * eta), 3))


@given(problems())
def test_line_step_is_batch_descent(problem):
    x, y, theta = problem
    x, alpha = [row[0] for row in x], F(1, 10)
    batch = f.batch_descent(theta[:2], [[1, v] for v in x], y, alpha / len(y))
    assert f.line_step(*theta[:2], x, y, alpha) == next(batch)


@given(problems())
def test_the_stable_limit_divides_falling_from_diverging(problem):
    x, y, theta = problem
    X, limit = with_ones(x), gdlite.fit(x, y, cost="E", rate=1e-9, steps=0).max_rate
    start = [float(t) + 0.1**j / 3 for j, t in enumerate(theta)]
    costs = [f.E(t, X, y) for t in islice(f.batch_descent(start, X, y, 0.999 * limit), 100)]
    assert all(later <= earlier + 1e-12 for earlier, later in zip(costs, costs[1:]))
    assert f.E(after(2000, f.batch_descent(start, X, y, 1.01 * limit)), X, y) > 1e6


@given(problems())
def test_the_gradient_vanishes_at_least_squares(problem):
    x, y, _ = problem
    assert not any(f.gradient_E(least_squares(with_ones(x), y), with_ones(x), y))


def test_it_is_short_and_checks_itself_alone(tmp_path):
    source = (ROOT / "gdlite/formulas.py").read_bytes()
    assert len(source.splitlines()) <= 200
    (tmp_path / "formulas.py").write_bytes(source)
    run = python("-S", "-m", "doctest", "-v", "formulas.py", cwd=tmp_path)
    assert run.returncode == 0 and b"Test passed" in run.stdout
