"""Finding the rate, or the start, from where the updates ended."""

import re
from fractions import Fraction as F

import pytest
from exam.paper import check_arithmetic, value_of
from hypothesis import assume, given
from hypothesis import strategies as st
from support import FACTORS, problems, slopes, updated, with_ones

from gdlite import minimize, trace
from gdlite.exam.topics import table_problem
from gdlite.exam.worked import Request, solve_and_mark

COSTS = st.sampled_from(list(FACTORS))


@given(problems(), COSTS, st.sampled_from([F(1, 10), F(1, 3), F(2)]))
def test_the_rate_is_found(problem, cost, rate):
    x, y, start = problem
    assume(any(slopes(start, with_ones(x), y)))
    reach = updated(start, with_ones(x), y, rate, cost)
    worked = trace(x, y, start=start, cost=cost, find="rate", reach=reach, answer=[rate])
    assert worked.found == [rate] and worked.correct and worked.theta == reach
    assert check_arithmetic(str(worked).split("Your answer")[0]) >= 4


@given(problems(), COSTS, st.integers(1, 3))
def test_the_start_is_found(problem, cost, steps):
    x, y, start = problem
    reach = start
    for _ in range(steps):
        reach = updated(reach, with_ones(x), y, F(1, 1000), cost)
    worked = trace(
        x, y, rate=0.001, cost=cost, steps=steps, find="start", reach=reach, answer=start
    )
    assert worked.found == start and worked.correct


def test_the_equations_that_are_shown_hold_at_the_start():
    # (1, 2) goes to (1 − 0.1 × 4, 2 − 0.1 × 9).
    worked = minimize("x^2+xy+2y^2", rate=0.1, find="start", reach="0.6, 1.1")
    equations = re.findall(r"(?m)^  (.*·x.*·y.*) = (\S+)$", str(worked).split("Finding")[1])
    assert [value_of(left, x=1, y=2) - F(right) for left, right in equations] == [0, 0]
    assert worked.as_json()["found"] == ["1", "2"]


def test_a_constant_prediction_from_the_command_line(cli):
    options = "--degree 0 --cost MSE --rate 1/4 --steps 2 --find start --reach 1/4 --json"
    status, data, _ = cli("trace", "--points", "1,-2 1,-1 1,2 1,4", *options.split())
    assert (status, [F(text) for text in data["found"]]) == (0, [F(-5, 4)])


def test_a_rounded_point_gives_the_shortest_rate():
    assert trace([1, 2, 3], [1, 2, 3], find="rate", reach="0.2, 0.47").found == [F(1, 10)]


@pytest.mark.parametrize(
    "y, options, answer",
    [
        ([1, 2, 4], {"find": "rate", "reach": "0.78, 1.89"}, "1/3"),  # which gives (7/9, 17/9)
        ([1, 2, 3], {"find": "start", "reach": "0.2, 0.47", "rate": 0.1}, "0, 0"),
    ],
)
def test_any_answer_that_reaches_a_rounded_point_is_right(y, options, answer):
    assert trace([1, 2, 3], y, **options, answer=answer).correct


@pytest.mark.parametrize(
    "given_too, answer, slip",
    [
        ({"find": "rate", "start": 3}, "-0.1", "sign"),
        ({"find": "rate", "start": 3}, "0.2", "convention"),  # 2.6 = 3 − 0.2 × (3 − 1)
        ({"find": "start", "rate": 0.1}, "7/3", "sign"),  # 2.6 = x + 0.1 × 2(x − 1)
        ({"find": "start", "rate": 0.1}, "2.92", "new-slope"),  # 2.6 + 0.1 × 2(2.6 − 1)
    ],
)
def test_slips(given_too, answer, slip):
    assert minimize("(x-1)^2", reach="2.6", answer=answer, **given_too).slips == [slip]


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("x^2", {"find": "rate", "start": 1, "reach": 2}, "no rate"),
        ("x^2", {"find": "rate", "start": 1, "reach": 1}, "no rate"),
        ("x^2", {"find": "rate", "start": 0, "reach": 1}, "no rate"),
        ("x^2+y^2", {"find": "rate", "start": "1,1", "reach": "0.5,0.6"}, "no rate"),
        ("x^2", {"find": "rate", "start": 0, "reach": 0}, "every rate"),
        ("x^2", {"find": "start", "rate": 0.5, "reach": 0}, "many starts"),
        ("x^2", {"find": "start", "rate": 0.5, "reach": 1}, "no start"),
        ("x^3", {"find": "start", "rate": 0.1, "reach": 1}, "quadratic"),
        ("x^2", {"find": "rate", "start": 1, "reach": 0, "steps": 2}, "one update"),
        ("x^2", {"find": "rate", "rate": 0.1, "reach": 0}, "leave out --rate"),
        ("x^2", {"find": "rate", "start": 1}, "go together"),
    ],
)
def test_no_answer_or_many(text, options, message):
    with pytest.raises(ValueError, match=message):
        minimize(text, **options)


@pytest.mark.parametrize(
    "keywords, asked",
    [
        ({}, Request(find="rate", reach="0.2, 7/15")),
        ({"rate": 0.1}, Request(find="start", reach="1, 1")),
        ({"method": "normal"}, Request()),
    ],
)
def test_working_a_problem_does_not_change_it(keywords, asked):
    problem = table_problem([[1, 2, 3], [1, 2, 3]], **keywords)
    before = problem.start, problem.options
    solved = solve_and_mark(problem, asked).problem
    assert (problem.start, problem.options) == before != (solved.start, solved.options)
