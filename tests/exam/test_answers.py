"""Answers as people write them, and the precision that each claims."""

import re
from decimal import Decimal
from fractions import Fraction as F

import pytest
from exam.paper import flat
from hypothesis import given, settings
from hypothesis import strategies as st
from support import problems, updated, with_ones

from gdlite import minimize, trace
from gdlite.common.numerals import assignments, brief, decimal, equals, show
from gdlite.exam.answers import read_answer
from gdlite.formulas import line_step

POINTS = [1, 2, 3], [1, 2, 3]  # one update at the rate 0.1 gives (1/5, 7/15)


def halved(start, answer):
    """At the rate 1/4, an update on a sum of squares halves each variable."""
    formula = "x^2+y^2" if "," in start else "x^2"
    return minimize(formula, start=start, rate="1/4", answer=answer)


@pytest.mark.parametrize(
    "form",
    [
        "0.2 {}",
        "(.20, {})",
        "θ=(0.2, {})ᵀ",
        "θ = [0.2; {}]^T",
        "θ⁽¹⁾ = (1/5, {})",
        "θ₀ := 0.2, θ₁ := {}",
        "θ1={}, θ0=0.2",
        "theta_0 = 0.2 and theta_1 ≈ {}",
        "w={}, b=0.2",
        "w = [{}] b = 0.2",
        "(w, b) = ({}, 0.2)",
        "斜率={}，截距=0.2",
        "slope {}, intercept 0.2",
        "斜率为{}，截距为0.2",
        "θ₀＝０．２，θ₁＝{}。",
        "（0.2、{}）",
        "[0.2        {}]",
        "array([0.2       , {}], dtype=float32)",
        "[[0.2       ]\n [{}]]",
        "[np.float64(0.2), np.float64({})]",
        "[Fraction(1, 5), {}]",
        "['0.2', '{}']",
        "{{'w': {}, 'b': 0.2}}",
        "⅕, {}",
        "θ₀ = 0 − 0.1 × 1/3 × (-6) = 0.2, θ₁ = {}",
    ],
)
def test_each_form_is_read_as_its_numbers(form):
    assert trace(*POINTS, rate=0.1, answer=form.format("0.467")).correct is True
    assert trace(*POINTS, rate=0.1, answer=form.format("0.477")).correct is False


@pytest.mark.parametrize(
    "text, value",
    [
        ("7/15 ≈ 0.467", F(7, 15)),
        ("4.67e-1", F("0.467")),
        ("4.67×10⁻¹", F("0.467")),
        ("2 x 10^3", 2000),
        ("4/5*10^2", 80),
        ("−1½", F(-3, 2)),
        ("3 - 0.25*6", F(3, 2)),
        ("(1+2)*(3+4)", 21),
        ("α < 0.1", F(1, 10)),
        ("0 < α < 1/4", F(1, 4)),
        ("J(0, 1) = 0.5", F(1, 2)),
        ("26/5 - 2√5", 5.2 - 2 * 5**0.5),
        ("2√5/5", 2 * 5**0.5 / 5),
    ],
)
def test_one_value(text, value):
    (typed,) = read_answer(text, ["x"])
    assert typed.value == pytest.approx(value)


@pytest.mark.parametrize(
    "answer",
    [[0.2, 0.47], (F(1, 5), F(7, 15)), [Decimal("0.2"), Decimal("0.47")], {"w": 0.47, "b": 0.2}],
)
def test_python_values(answer):
    assert trace(*POINTS, rate=0.1, answer=answer).correct


@pytest.mark.parametrize(
    "answer, slips",
    [
        *((right, None) for right in ["1/5, 7/15", "0.2, 0.47", "0.200, 0.4667"]),
        *((near, ["rounding"]) for near in ["0.2, 0.5", "0.2, 0.46", "0.2, 0.466"]),
        *((far, []) for far in ["0.2, 47/100", "7.7, 1.2", "0, 0.47", "0.2, 0.450"]),
        ("0, 0", ["step-count"]),
    ],
)
def test_an_answer_is_marked_at_its_own_precision(answer, slips):
    marked = trace(*POINTS, rate=0.1, answer=answer)
    assert (marked.correct, marked.slips) == (slips is None, slips or [])


@pytest.mark.parametrize(
    "start, answer, correct",
    [
        ("0.25", "0.12", True),  # a tie may round either way
        ("0.25", "0.13", True),
        ("0.2502", "0.12", False),
        ("0.2492", "0.13", True),  # 0.1246, kept as 0.125
        ("0.2488", "0.13", False),
        ("2.004, 0.94", "1, 0.47", True),  # 1.002, with its zeros dropped
        ("2.012, 0.94", "1, 0.47", False),
        ("2.004", "1", False),
        ("2.004, 0.94", "1/1, 0.47", False),
        ("0.404", "0.2", True),
        ("0.412", "0.2", False),
        ("4.66", "2.3", True),
        ("300.8", "150", True),
        ("301.2", "150", False),
        ("100.6", "50", False),
        ("0.0168", "0.008", True),
    ],
)
def test_rounding_and_dropped_zeros(start, answer, correct):
    assert halved(start, answer).correct is correct


def test_float_noise_is_allowed_in_answers_and_in_slips():
    assert trace(*POINTS, rate=0.1, answer="0.20000000000000004, 0.46666666666666673").correct
    assert trace(*POINTS, rate=0.1, answer=line_step(0, 0, *POINTS, 0.1)).correct
    assert trace(*POINTS, rate=0.1, answer="-0.2, -0.46666666666666673").slips == ["sign"]
    assert not trace(*POINTS, rate=0.1, answer="0.2, 0.46666666766666673").correct


def test_noise_may_stand_where_the_truth_is_zero():
    assert minimize("x^2", start=0.3, rate=0.5, answer="5.551115123125783e-17").correct


@given(problems(), st.integers(1, 4))
def test_what_python_works_out_in_floats_is_right(problem, steps):
    x, y, start = problem
    theta = [float(value) for value in start]
    for _ in range(steps):
        theta = updated(theta, with_ones(x), y, 0.1)
    assert trace(x, y, start=start, rate=0.1, steps=steps, answer=str(theta)).correct


def test_a_whole_number_is_right_once_floats_cannot_tell_it_from_the_truth():
    assert float(1 + F(2, 2**60)) == 1
    assert minimize("(x-1)^2", start=3, rate=0.25, steps=60, answer="1").correct


@given(problems(), st.integers(1, 9), st.sampled_from(["none", "standard"]))
@settings(max_examples=20)
def test_whatever_gdlite_prints_it_reads_back(problem, steps, scale):
    x, y, start = problem
    options = {"start": start, "rate": 0.07, "steps": steps, "scale": scale}
    worked = trace(x, y, **options)
    data = worked.as_json()
    for printed in [
        assignments(data["variables"], worked.theta),
        str(data["trace"][-1]["theta"]),
        repr(worked.theta),
        *(", ".join(map(write, worked.theta)) for write in (show, brief, decimal, equals)),
    ]:
        assert trace(x, y, **options, answer=printed).correct, printed


def test_lines_of_working_can_be_pasted_in():
    lines = re.findall(r"θ[₀₁] := .*", str(trace(*POINTS, rate=0.1)))
    assert len(lines) == 2 and trace(*POINTS, rate=0.1, answer="\n".join(lines)).correct


def test_capitals_are_other_variables():
    options = {"start": "x=2, X=4", "rate": 0.25}
    assert minimize("x^2+X^2", **options, answer="X=2, x=1").correct
    assert not minimize("x^2+X^2", **options, answer="X=1, x=2").correct


@pytest.mark.parametrize(
    "answer, message",
    [
        ("nan, nan", "diverged"),
        ("[-inf  inf]", "diverged"),
        ([float("nan"), 1], "diverged"),
        ("1", "one number for each"),
        ("1,two", "'two'"),
        ("w=1, w=2", "name each"),
        ("0.2, 7/15 = 0.8", "not the same"),
    ],
)
def test_what_cannot_be_read_is_not_marked(answer, message):
    with pytest.raises(ValueError, match=message):
        trace(*POINTS, rate=0.1, answer=answer)


def test_latex_is_read_or_refused_but_never_called_wrong():
    try:
        marked = trace(*POINTS, rate=0.1, answer=r"\theta_0=0.2, \theta_1=\frac{7}{15}")
    except ValueError:
        return
    assert marked.correct


def test_any_text_is_marked_or_refused_and_a_fair_share_is_marked():
    pieces = st.sampled_from([*"0127.,,=/-()[] ≈;θw", "0.2", "1e9", "√", "ᵀ"])
    number = st.integers().map(str) | st.floats(-9, 9).map(str)
    pair = st.builds("{}{}{}".format, number, st.sampled_from([",", " ", "；"]), number)
    outcomes = []

    @given(st.text(max_size=12), st.lists(pieces, max_size=9).map("".join), pair)
    def mark(anything, jumble, two_numbers):
        for text in (anything, jumble, two_numbers):
            try:
                outcomes.append("Your answer" in str(trace(*POINTS, rate=0.1, answer=text)))
            except ValueError:
                outcomes.append(False)

    mark()
    assert sum(outcomes) >= 0.3 * len(outcomes)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "form",
    [
        "y = {w}x + {b}",
        "y = {b} + ({w})x",
        "y={b}+{w}(x)",
        "h(x) = {b}·1 + {w}·x",
        "y = ({w} * x) + ({b})",
        "y = {b} {w:+} x",
        "y = x*{w} {b:+}",
        "y = [{w}]X + [{b}]",
        "sales = {w} TV + {b}",
        "ŷ = {w:.1e}x₁ + {b}",
        "y = {w}x + {b}/1",
    ],
)
def test_a_line_keeps_the_precision_of_its_numbers(form, sign):
    def mark(w, b):
        answer = form.format(w=sign * w, b=sign * b)
        return trace([1, 2, 3], [sign * y for y in (1, 2, 3)], rate=0.1, answer=answer).correct

    assert (mark(0.47, 0.2), mark(0.48, 0.2), mark(0.47, 0.21)) == (True, False, False)


def test_each_coefficient_of_a_line_has_its_own_digits():
    intercept, slope = read_answer("y = 1.2x + 1.200", ["θ₀", "θ₁"])
    assert (intercept.tolerance, slope.tolerance) == (F(1, 2000), F(1, 20))


@pytest.mark.parametrize("answer", ["y = 0.47x² + 0.2", "0.47x + 0.2z", "dunno"])
def test_what_is_not_a_line_is_not_read_as_one(answer):
    with pytest.raises(ValueError):
        trace(*POINTS, rate=0.1, answer=answer)


LINE = [1, 2, 3], [3, 5, 7]  # y = 2x + 1


@pytest.mark.parametrize(
    "form",
    [
        "b\u0302={}, \u00e2={}",
        "b\u0302 = {} a\u0302 = {}",
        "(b\u0302, \u00e2) = ({}, {})",
        "b_hat={}, a_hat={}",
        r"\hat{{b}}={}, \hat{{a}}={}",
        "b^={}, a^={}",
    ],
)
def test_with_hats_b_is_the_slope(form):
    assert trace(*LINE, method="normal", answer=form.format(2, 1)).correct
    assert trace(*LINE, method="normal", answer=form.format(1, 2)).slips == ["swapped"]


@pytest.mark.parametrize(
    "answer, reading, correct",
    [("a=2, b=1", "ax + b", True), ("a=1, b=2", "bx + a", True), ("a=2, b=5", "ax + b", False)],
)
def test_bare_a_and_b_are_told_how_they_were_read(answer, reading, correct):
    marked = trace(*LINE, method="normal", answer=answer)
    assert marked.correct is correct and f"read as y = {reading}" in flat(marked)
    assert reading in marked.as_json()["notes"][-1]
