"""Marks for θ, for each step, and for the cost or the gradient."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F

import pytest
from exam.paper import flat
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from support import FACTORS, factor, misses, problems, slopes, updated, with_ones

from gdlite import minimize, trace

POINTS = [1, 2, 3], [1, 2, 3]


def to_places(value, places, halves=ROUND_HALF_UP):
    in_full = Context(prec=60).divide(value.numerator, value.denominator)
    return in_full.quantize(Decimal(10) ** -places, halves)


def rounded_run(problem, rate, steps, places, halves=ROUND_HALF_UP):
    """Each θ of a student who rounds after every update."""
    x, y, theta = problem
    run = []
    for _ in range(steps):
        theta = updated([F(value) for value in theta], with_ones(x), y, rate)
        theta = [to_places(value, places, halves) for value in theta]
        run.append(theta)
    return run


@given(
    problems(),
    st.sampled_from([F(1, 10), F(1, 20), F(3, 100), F(1, 4)]),
    st.integers(2, 5),
    st.integers(2, 4),
    st.sampled_from([ROUND_HALF_UP, ROUND_HALF_EVEN]),
)
def test_rounding_after_each_update_is_right(problem, rate, steps, places, halves):
    x, y, start = problem
    run = rounded_run(problem, rate, steps, places, halves)
    texts = [", ".join(map(str, theta)) for theta in run]
    options = {"start": start, "rate": rate, "steps": steps}
    assert trace(x, y, **options, answer=texts[-1]).correct
    assert trace(x, y, **options, answer=texts).correct
    without_zeros = ", ".join(f"{value.normalize():f}" for value in run[-1])
    assume("." in without_zeros)
    assert trace(x, y, **options, answer=without_zeros).correct


@given(problems(), st.integers(2, 4), st.integers(1, 2))
@example(([[0], [-1], [0], [3]], [0, 0, 3, -9], [0, 0]), 3, 1)  # -0.42475, -0.425, -0.43
def test_so_is_keeping_more_places_in_the_working_than_in_the_answer(problem, steps, more):
    x, y, start = problem
    last = rounded_run(problem, F(1, 4), steps, 2 + more)[-1]
    answer = [to_places(F(value), 2) for value in last]
    assert trace(x, y, start=start, rate=0.25, steps=steps, answer=answer).correct


def test_so_is_rounding_to_significant_digits():
    x = F("123.4")
    for _ in range(6):
        x = F(f"{float(x * F('0.38')):.2e}")
    exact = F("123.4") * F("0.38") ** 6
    assert f"{float(x):.2e}" != f"{float(exact):.2e}"
    assert minimize("x^2", start="123.4", rate=0.31, steps=6, answer=float(x)).correct


def test_a_rounded_run_is_told_the_unrounded_value():
    # 1.26 × 0.9 = 1.134, and then 1.13 × 0.9 = 1.017, 1.02 × 0.9 = 0.918, 0.92 × 0.9 = 0.828.
    marked = minimize("x^2", start=1.26, rate=0.05, steps=5, answer="0.75")
    assert marked.correct and f"Unrounded, the result is x = {1.26 * 0.9**5:.7f}" in flat(marked)
    assert not minimize("x^2", start=1.26, rate=0.05, steps=5, answer="0.76").correct


@given(problems(), st.integers(1, 3))
def test_rounding_is_no_excuse_for_being_far_out(problem, steps):
    x, y, start = problem
    answer = rounded_run(problem, F(1, 100), steps, 3)[-1]
    answer[-1] += Decimal("0.01")
    assert trace(x, y, start=start, rate=0.01, steps=steps, answer=answer).correct is False


def test_one_slip_is_marked_once():
    marked = minimize("(x-1)^2", start=3, rate=0.1, answer=["2.6", "2.92", "2.536"])
    assert (marked.first_wrong_step, marked.slips) == (2, ["sign"])
    assert "yours:  x := 2.6 + 0.1 × 3.2 = 2.92" in str(marked)
    assert "follows from your last step" in str(marked)


def test_the_first_of_two_slips_is_the_one_named():
    marked = minimize("(x-1)^2", start=3, rate=0.1, answer=["3.4", "-1.4"])
    assert (marked.first_wrong_step, marked.slips) == (1, ["sign"])


def test_note_2_gets_a_kind_word():
    marked = minimize("(x-1)^2", start=3, rate=0.1, answer=["2.6", "2.3", "2.1", "1.9"])
    assert (marked.first_wrong_step, marked.slips) == (3, ["rounding"])
    assert "note 2" in flat(marked).lower() and "x := 2.3 − 0.2 = 2.1" in flat(marked)


@given(problems(), st.sampled_from(list(FACTORS)), st.integers(0, 2))
@settings(max_examples=20)
def test_the_cost_or_the_gradient_at_the_last_step(problem, cost, steps):
    x, y, start = problem
    X, theta = with_ones(x), start
    for _ in range(steps):
        theta = updated(theta, X, y, F(1, 50), cost)
    keys = {
        "cost": [factor(cost, len(y)) * sum(e**2 for e in misses(theta, X, y)) / 2],
        "gradient": slopes(theta, X, y, cost),
    }
    for ask, key in keys.items():
        options = {"start": start, "cost": cost, "rate": 0.02, "steps": steps, "ask": ask}
        assert trace(x, y, **options, answer=key).correct is True
        assert trace(x, y, **options, answer=[key[0] + F(1000, 7), *key[1:]]).correct is False


def test_the_cost_at_a_rounded_theta_is_right():
    errors = misses([F("0.2"), F("0.47")], with_ones([[1], [2], [3]]), [1, 2, 3])
    cost = to_places(sum(e**2 for e in errors) / 6, 2)  # where the unrounded θ has 0.47
    assert cost == Decimal("0.46") and trace(*POINTS, rate=0.1, ask="cost", answer=cost).correct


@pytest.mark.parametrize(
    "answer",
    ["-2, -14/3", "∇J = (-2, -4.67)ᵀ", "∂J/∂θ₁ = -14/3, ∂J/∂θ₀ = -2", "dj_dw=-4.67, dj_db=-2"],
)
def test_with_no_rate_the_gradient_is_at_the_start(answer):
    assert trace(*POINTS, ask="gradient", answer=answer).correct


def test_a_large_cost_at_the_start_does_not_excuse_a_wrong_one_at_the_end():
    options = {"start": 10**7, "rate": 0.25, "steps": 22, "ask": "cost"}
    assert minimize("x^2", **options, answer=f"{(10**7 / 2**22) ** 2:.2f}").correct
    assert not minimize("x^2", **options, answer="50.0").correct


def test_an_answer_may_keep_the_order_in_which_the_start_was_named():
    options = {"start": "w=0, b=0", "rate": 0.1, "cost": "MSE"}
    b, w = updated([0, 0], with_ones([[1], [2], [3], [4]]), [3, 5, 7, 9], F(1, 10), "MSE")
    assert trace([1, 2, 3, 4], [3, 5, 7, 9], **options, answer=[w, b]).correct


@pytest.mark.parametrize("answer, status", [("0.2,0.47", 0), ("0.2,0.43", 1), ("0.2", 2)])
def test_the_exit_status_is_the_mark(cli, answer, status):
    assert cli("trace", "--points", "1,1 2,2 3,3", "--rate", "0.1", "--answer", answer)[0] == status


def test_a_negative_half_may_be_rounded_away_from_zero():
    # Halving: -0.245 is taken as -0.25, and -0.125 as -0.13, and -0.065 as -0.07.
    assert minimize("x^2+y^2", start="-0.49, 80", rate=0.25, steps=3, answer="-0.07, 10.00").correct


def test_each_value_may_be_rounded_to_its_own_places():
    x, y = F("1.26"), F("1.26")
    for _ in range(5):
        x, y = F(to_places(x * F("0.9"), 2)), F(to_places(y * F("0.9"), 4))
    answer = [float(x), float(y)]
    assert minimize("x^2+y^2", start="1.26, 1.26", rate=0.05, steps=5, answer=answer).correct


def with_guard_digit(problem, rate, steps, slip_at=None):
    """The answers, to two places, of a student who keeps three, and may add one step."""
    x, y, theta = problem
    answers = []
    for k in range(steps):
        theta = updated(theta, with_ones(x), y, -rate if k == slip_at else rate)
        theta = [F(to_places(value, 3)) for value in theta]
        answers.append(", ".join(str(to_places(value, 2)) for value in theta))
    return answers


@given(problems(), st.sampled_from([F(1, 100), F(3, 100), F(1, 4)]), st.integers(1, 5))
def test_a_guard_digit_is_right_at_each_step(problem, rate, steps):
    x, y, start = problem
    marked = trace(x, y, start=start, rate=rate, answer=with_guard_digit(problem, rate, steps))
    assert marked.correct and not marked.slips


@given(problems())
def test_with_a_guard_digit_one_slip_is_still_marked_once(problem):
    x, y, start = problem
    assume(max(map(abs, slopes(start, with_ones(x), y))) > 1)
    answers = with_guard_digit(problem, F(1, 20), 4, slip_at=0)
    marked = trace(x, y, start=start, rate=0.05, answer=answers)
    assert [mark.step for mark in marked.worked.marking.marks if mark.wrong] == [1]
    assert "sign" in marked.slips


def test_a_second_slip_is_marked_too():
    marked = minimize("(x-1)^2", start=3, rate=0.1, answer=["3.4", "2.92", "2.56"])
    assert [mark.outcome for mark in marked.worked.marking.marks] == ["wrong", "follows", "wrong"]


def test_a_wrong_answer_says_which_numbers_are_right():
    assert "Right: θ₀. Wrong: θ₁." in flat(trace(*POINTS, rate=0.1, answer="0.2, 0.9"))
    assert "Right: θ₁. Wrong: θ₀." in flat(trace(*POINTS, rate=0.1, answer="0.9, 0.47"))
    assert "Right:" not in flat(trace(*POINTS, rate=0.1, answer="0.9, 0.9"))


def test_predictions_are_marked_at_each_point():
    options = {"rate": 0.1, "ask": "prediction", "predict": [3, 30]}  # h = 1/5 + 7/15·x
    assert trace(*POINTS, **options, answer="1.6, 14.2").correct
    assert trace(*POINTS, **options, answer="h(30) = 14.2, h(3) = 1.6").correct
    assert trace(*POINTS, **options, answer="1.61, 14.30").correct  # from θ₁ = 0.47
    assert "Right: h(3). Wrong: h(30)." in flat(trace(*POINTS, **options, answer="1.6, 15.2"))
    assert trace(*POINTS, **options, answer="-1.6, -14.2").slips == ["sign"]


def test_with_no_rate_a_prediction_is_at_the_start():
    assert trace(*POINTS, start="-1, 2", ask="prediction", predict=6, answer=11).correct


@pytest.mark.parametrize("scale", ["mean", "standard", "whiten"])
def test_a_prediction_does_not_depend_on_the_scale(scale):
    options = {"method": "normal", "scale": scale, "ask": "prediction", "predict": 5}
    assert trace([1, 2, 4], [3, 4, 9], **options, answer="10.857").correct  # 1/2 + 29/14 × 5
    assert not trace([1, 2, 4], [3, 4, 9], **options, answer="10.357").correct


@pytest.mark.parametrize("answer, correct", [("10.86", True), ("10.85", True), ("10.83", False)])
def test_a_prediction_may_come_from_the_rounded_line(answer, correct):
    options = {"method": "normal", "ask": "prediction", "predict": 5}  # 0.5 + 2.07 × 5 = 10.85
    assert trace([1, 2, 4], [3, 4, 9], **options, answer=answer).correct is correct


def test_a_prediction_needs_a_point():
    with pytest.raises(ValueError, match="--predict"):
        trace(*POINTS, rate=0.1, ask="prediction", answer="1")
    with pytest.raises(ValueError, match="--predict"):
        minimize("x^2", rate=0.1, ask="prediction", answer="1")
