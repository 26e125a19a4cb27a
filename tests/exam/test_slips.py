"""Each slip is made on purpose here, and must then be named."""

import re
import statistics
from fractions import Fraction as F

import pytest
from exam.paper import check_arithmetic, flat
from hypothesis import assume, given, settings
from support import least_squares, misses, problems, slopes, updated, with_ones

from gdlite import minimize, trace
from gdlite.exam.slips import Slip
from gdlite.explain.slips import story

POINTS = [1, 2, 3], [1, 2, 3]
RATE = F(1, 100)
SLIPS = "sign sequential no-x convention no-rate stale step-count method swapped".split()  # noqa: SIM905


def made_on_purpose(slip, theta, X, y):
    """Two batch updates under J, with one slip."""
    first = slopes(theta, X, y)
    for k in range(3 if slip == "step-count" else 2):
        gradient = slopes(theta, X, y)
        if slip == "sequential":
            for j in range(len(theta)):
                theta = [*theta[:j], updated(theta, X, y, RATE)[j], *theta[j + 1 :]]
        elif slip == "method":
            for x_i, y_i in zip(X, y):
                theta = updated(theta, [x_i], [y_i], RATE)
        else:
            used = {
                "sign": [-g for g in gradient],
                "no-x": [gradient[0]] * len(theta),
                "convention": slopes(theta, X, y, "E"),
                "no-rate": [g / RATE for g in gradient],
                "stale": first if k else gradient,
            }.get(slip, gradient)
            theta = [t - RATE * g for t, g in zip(theta, used)]
    return theta[::-1] if slip == "swapped" else theta


@pytest.mark.parametrize("slip", SLIPS)
@settings(max_examples=12)
@given(problems())
def test_each_slip_is_named(slip, problem):
    x, y, start = problem
    wrong, right = (made_on_purpose(s, start, with_ones(x), y) for s in (slip, None))
    assume(wrong != right)
    marked = trace(x, y, start=start, rate=RATE, steps=2, answer=wrong)
    assert marked.correct is False and slip in marked.slips and f"Slip: {slip}" in str(marked)
    assert trace(x, y, start=start, rate=RATE, steps=2, answer=right).correct


@pytest.mark.parametrize("slip", SLIPS)
def test_no_other_slip_is_named_and_its_lines_add_up(slip):
    x, y, start = [[1], [2], [4]], [3, 1, 7], [F(1), F(-2)]
    wrong = made_on_purpose(slip, start, with_ones(x), y)
    marked = trace(x, y, start=start, rate=RATE, steps=2, answer=[float(t) for t in wrong])
    assert marked.slips == [slip]
    lines = re.findall(r"(?:yours|right):(  .* := .*)", str(marked))
    assert check_arithmetic("\n".join(lines)) == len(lines)
    assert len(lines) == (0 if slip in ("step-count", "method", "swapped") else 2)


def test_the_slope_may_be_updated_first():
    theta_1 = F(7, 15)
    theta_0 = updated([0, theta_1], [[1, 1], [1, 2], [1, 3]], [1, 2, 3], F(1, 10))[0]
    marked = trace(*POINTS, rate=0.1, answer=[theta_0, theta_1])
    assert marked.slips == ["sequential"] and "the new θ₁" in flat(marked)


def test_other_lost_factors_are_named():
    assert minimize("(x-1)^2", start=3, rate=0.1, answer="2.8").slips == ["convention"]
    assert "kept the ½" in flat(trace(*POINTS, rate=0.1, answer="0.1, 7/30"))
    options = {"method": "minibatch", "batch_size": 2, "rate": 0.1, "answer": "0.1, 1/6"}
    assert "divided by all" in flat(trace(*POINTS, **options))


def test_batch_descent_for_an_epoch_of_stochastic():
    options = {"method": "stochastic", "epochs": 1, "rate": 0.1}
    assert trace(*POINTS, **options, answer="0.2, 7/15").slips == ["method"]


def test_no_x_with_no_intercept():
    assert "no-x" in trace([1, 2, 4], [1, 2, 3], intercept=False, rate=0.1, answer="0.2").slips


def test_slips_in_a_cost_or_a_gradient():
    x, y, theta = [[1], [2], [4]], [3, 1, 7], [F(1), F(3)]
    errors, gradient = misses(theta, with_ones(x), y), slopes(theta, with_ones(x), y)
    for ask, answer, slip in [
        ("cost", [sum(e**2 for e in errors) / 3], "convention"),
        ("cost", [sum(errors) / 6], "no-square"),
        ("cost", [sum(errors) ** 2 / 6], "no-square"),
        ("gradient", [-g for g in gradient], "sign"),
        ("gradient", [3 * g for g in gradient], "convention"),
        ("gradient", [gradient[0]] * 2, "no-x"),
        ("gradient", gradient[::-1], "swapped"),
    ]:
        assert trace(x, y, start=theta, ask=ask, answer=answer).slips == [slip]


def test_a_function_has_no_error_to_speak_of():
    marked = minimize("x^2+3y^2", start="1,1", ask="gradient", answer="-2, -6")
    assert marked.slips == ["sign"] and "h(x)" not in str(marked)


@pytest.mark.parametrize("ask", ["theta", "cost", "gradient"])
@pytest.mark.parametrize("used, other", [("sample", "standard"), ("standard", "sample")])
def test_the_other_sigma(used, other, ask):
    x, y = [2104, 1600, 2400, 1416], [400, 330, 369, 232]
    sigma = statistics.stdev(x) if used == "sample" else statistics.pstdev(x)
    X = [[1, (value - statistics.mean(x)) / sigma] for value in x]
    theta = updated(updated([0, 0], X, y, 0.3), X, y, 0.3)
    cost = sum(e**2 for e in misses(theta, X, y)) / 8
    values = {"theta": theta, "cost": [cost], "gradient": slopes(theta, X, y)}[ask]
    options = {"rate": 0.3, "steps": 2, "ask": ask, "answer": [round(v, 4) for v in values]}
    assert trace(x, y, scale=used, **options).correct
    marked = trace(x, y, scale=other, **options)
    assert marked.slips == ["sigma"] and f"--scale {used}" in flat(marked)


def test_batch_descent_for_one_stochastic_update():
    assert trace(*POINTS, method="stochastic", rate=0.1, answer="0.2, 7/15").slips == ["method"]


def test_a_slip_is_shown_in_the_update_where_it_begins():
    # 3 − 0.1 × 4 = 2.6, and with the same slope again, 2.2 and 1.8.
    text = flat(minimize("(x-1)^2", start=3, rate=0.1, steps=3, answer="1.8"))
    assert "x := 2.6 − 0.1 × 4 = 2.2" in text and "(in update 2)" in text


X, Y = [1, 2, 4, 5, 7], [3, 1, 7, 4, 12]
ROWS = with_ones([[x] for x in X])


def descended(batches, rate=RATE):
    """θ after one update on each batch of rows, which are counted from 1."""
    theta = [0.0, 0.0]
    for K in batches:
        theta = updated(theta, [ROWS[i - 1] for i in K], [Y[i - 1] for i in K], rate)
    return theta


@pytest.mark.parametrize(
    "options, taken",
    [
        ({"order": "3,1"}, [[1], [3]]),
        ({"order": "3,5"}, [[1], [2]]),
        ({"order": "4,2,3"}, [[2], [4], [3]]),
        ({}, [[5], [4], [3], [2], [1]]),
        ({"order": "shuffle"}, [[1], [2], [3], [4], [5]]),
        ({"method": "minibatch", "order": "{4, 1}, {3, 2}"}, [[3, 2], [4, 1]]),
    ],
)
def test_rows_in_another_order(options, taken):
    options = {"method": "stochastic", "rate": RATE, "steps": len(taken), **options}
    marked = trace(X, Y, **options, answer=descended(taken))
    rows = ", ".join(str(row) for K in taken for row in K)
    assert marked.slips == ["order"] and f"another order: {rows}." in flat(marked)


def test_another_order_is_named_at_the_step_where_it_begins():
    answers = [descended([[3]]), descended([[3], [2]])]
    marked = trace(X, Y, method="stochastic", order="3,1,2", rate=RATE, answer=answers)
    assert (marked.first_wrong_step, marked.slips) == (2, ["order"])


@pytest.mark.parametrize("updates_before, row", [(0, 3), (1, 3), (1, 5)])
def test_the_loss_of_one_row_is_not_the_cost(updates_before, row):
    theta = descended([[3]] * updates_before)
    loss = misses(theta, ROWS, Y)[row - 1] ** 2 / 2
    options = {"method": "stochastic", "order": "3,5", "rate": RATE, "steps": 1, "ask": "cost"}
    assert trace(X, Y, **options, answer=loss).slips == ["row-loss"]


EVERY_ROW = [1, 2, 3, 4, 5]


def long_run_marked(theta, **options):
    return trace(X, Y, rate=RATE, steps=200, answer=[round(t, 6) for t in theta], **options)


@pytest.mark.parametrize("count", [20, 199, 201, 1500])
def test_a_long_run_finds_the_step_at_which_theta_occurs(count):
    marked = long_run_marked(descended([EVERY_ROW] * count))
    assert marked.slips == ["step-count"] and f"at step {count:,}." in flat(marked)


def test_a_short_answer_occurs_at_a_range_of_steps():
    steps = [k for k in range(400) if round(0.99**k, 2) == 0.13]
    marked = minimize("x^2", start=1, rate=0.005, steps=50, answer="0.13")
    assert f"at step {steps[0]}–{steps[-1]}." in flat(marked)


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_a_long_run_knows_the_optimum(scale):
    marked = long_run_marked(map(float, least_squares(ROWS, Y)), scale=scale)
    assert marked.slips == ["step-count"] and "Your θ is the optimum" in flat(marked)


@pytest.mark.parametrize("divisor", [4, 5])
@pytest.mark.parametrize(
    "kept, lost, other", [([2, 3, 4, 5], "first", "last"), ([1, 2, 3, 4], "last", "first")]
)
def test_a_lost_row_is_named_as_the_first_or_the_last(kept, lost, other, divisor):
    marked = long_run_marked(descended([kept] * 200, RATE * 4 / divisor))
    assert marked.slips == ["skipped-row"]
    assert f"The {lost} row" in flat(marked) and f"{other} row" not in flat(marked)


def test_a_lost_row_in_a_cost_or_in_the_normal_equation():
    cost = F(sum(y**2 for y in Y[1:]), 2 * 4)
    assert "The first row" in flat(trace(X, Y, ask="cost", answer=cost))
    best = least_squares(ROWS[:-1], Y[:-1])
    assert "The last row" in flat(trace(X, Y, method="normal", answer=best))


def test_a_long_run_is_not_to_be_checked_line_by_line():
    marked = long_run_marked([7.77, 1.23])
    assert not marked.slips and "--steps 1" in flat(marked) and "line by line" not in flat(marked)


@pytest.mark.parametrize(
    "slip, words",
    [
        (Slip("skipped-row", "first"), "The first row is left out"),
        (Slip("skipped-row", "last"), "The last row is left out"),
        (Slip("skipped-row", "rest"), "Only the first row counts"),
        (Slip("last-row"), "Only the last row counts"),
    ],
)
def test_each_story_names_its_own_row(slip, words):
    assert story(slip).startswith(words)
