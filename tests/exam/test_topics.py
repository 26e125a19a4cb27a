"""Every practice key, checked against nothing but the words of its question."""

import math
import re
from fractions import Fraction as F

import pytest
from exam.paper import chains, check_arithmetic, numbers, slope, stepped, value_of
from support import FACTORS, factor, least_squares, misses, slopes, updated

from gdlite import practice
from gdlite.exam.topics import TOPICS
from gdlite.symbolic.writing import written

ON_A_FUNCTION = ["formula", "line-search", "backwards"]
TRIAL_POINTS = [(F(1, 3), F(5, 7)), (F(-2), F(9)), (F(4), F(-1, 2))]


@pytest.fixture(scope="module", params=TOPICS)
def problems(request):
    """Problems on one topic, under each cost. Line searches are slow to make, and have no cost."""
    costs = {1: "J"} if request.param == "line-search" else dict(enumerate(FACTORS))
    sets = [practice(topic=request.param, count=5, seed=k, cost=cost) for k, cost in costs.items()]
    return [problem for each in sets for problem in each]


def read(problem):
    """The sentence that asks, and the labelled lines."""
    ask, given = problem.question.split("\n\n")
    return " ".join(ask.split()), dict(re.findall(r"(?m)^  (\S.*?)  +(.*)", given))


def function_of(given):
    names, text = re.fullmatch(r"g\((.*?)\) = (.*)", given["Function"]).groups()
    names = names.split(", ")
    return names, lambda *point: value_of(text, **dict(zip(names, point)))


def check_derivative(ask, given, text):
    names, g = function_of(given)
    j = 0 if "g′" in ask else names.index(re.search(r"∂g/∂(\w)", ask)[1])
    for point in TRIAL_POINTS:
        assert value_of(text, **dict(zip(names, point))) == slope(g, point, j)


def check_on_a_function(topic, ask, given, key):
    _, g = function_of(given)
    start, rate = numbers(given.get("Start", "")), numbers(given.get("Rate", ""))
    if topic == "backwards":
        path = [start or key, numbers(given["Reach"])]
        assert stepped(g, path[0], *rate or key) == path[1]
    elif topic == "line-search":  # the lowest point of a parabola through three points
        assert stepped(g, start, 1) != start, "it starts at the optimum"
        before, here, after = (g(*stepped(g, start, eta)) for eta in (-1, 0, 1))
        path = [start, stepped(g, start, (before - after) / (2 * (before - 2 * here + after)))]
    else:
        path = [start]
        for _ in range(int(numbers(ask)[0])):
            path.append(stepped(g, path[-1], *rate))
    assert topic == "backwards" or key == path[-1]
    assert all(g(*new) < g(*old) for old, new in zip(path, path[1:])), "it must go downhill"


def check_on_a_table(topic, ask, given, key):
    theta, rate = numbers(given.get("Start", given.get("θ", ""))), numbers(given.get("Rate", ""))
    rows = [numbers(row) for row in given["Rows"].split("(")[2:]]
    model, cost = given["Model"], given.get("Cost", "").partition("(")[0]
    X = [[1] * ("θ₀" in model) + row[:-1] + [row[0] ** 2] * ("²" in model) for row in rows]
    y = [row[-1] for row in rows]

    def squares(theta):
        return sum(e**2 for e in misses(theta, X, y))

    if topic == "cost":
        assert key == [factor(cost, len(y)) * squares(theta) / 2]
    elif topic == "gradient":
        assert key == slopes(theta, X, y, cost)
    elif topic == "normal":
        assert key == least_squares(X, y)
    elif topic == "stable-rate":  # at the limit, two updates come back to where they began
        assert key[0] > 0 and updated(updated([99], X, y, *key, cost), X, y, *key, cost) == [99]
    else:
        count, *picked = (int(n) for n in numbers(ask))
        batches = {"stochastic": [[k] for k in picked], "minibatch": [picked]}
        for K in batches.get(topic, [range(1, len(y) + 1)] * count):
            new = updated(theta, [X[k - 1] for k in K], [y[k - 1] for k in K], *rate, cost)
            assert squares(new) < squares(theta), "it must go downhill"
            theta = new
        assert key == theta


def test_every_key_is_right_and_every_descent_goes_downhill(problems):
    for problem in problems:
        (ask, given), key = read(problem), numbers(problem.answer)
        if problem.topic == "hypothesis":
            assert key == misses(numbers(given["θ"]), [[1, *numbers(given["x"])]], [0])
        elif problem.topic == "epoch":
            m = int(re.search(r"m = (\d+)", problem.question)[1])
            each = math.ceil(m / numbers(given["Batch size"])[0])
            assert key == [each * numbers(ask)[0]]
        elif problem.topic == "derivative":
            check_derivative(ask, given, problem.answer)
        elif problem.topic in ON_A_FUNCTION:
            check_on_a_function(problem.topic, ask, given, key)
        else:
            check_on_a_table(problem.topic, ask, given, key)


def test_every_working_adds_up_and_comes_to_its_key(problems):
    for problem in problems:
        lines = chains(problem.working)
        if problem.topic == "derivative":
            for link in lines[-1][1:]:
                check_derivative(*read(problem), link)
            continue
        key = numbers(problem.answer)
        if problem.topic == "stable-rate":
            names = {"c": value_of(lines[0][-1])}
        elif problem.topic == "normal":
            names = {"θ0": key[0], "θ1": key[1]}
        elif "Find the start" in problem.question:
            names = {"x": key[0]}
        else:
            names = {}
        assert check_arithmetic(problem.working, **names) >= 1, problem.working
        links = {link for line in lines for link in line}
        assert set(problem.answer.split(", ")) <= links, problem.working


def test_the_key_is_marked_right_however_it_is_written(problems):
    for problem in problems:
        feedback = problem.check(problem.answer)
        assert feedback.correct and problem.check(str(feedback).partition(": ")[2]).correct
        if problem.topic != "derivative":
            key = numbers(problem.answer)
            assert problem.check(", ".join(f"{float(value):.3f}" for value in key)).correct
            assert not problem.check([key[0] + 1, *key[1:]]).correct


def test_every_slip_is_wrong_and_named(problems):
    for problem in problems[::3]:
        for slip in problem.data.slips:
            is_formula = problem.topic == "derivative"
            feedback = problem.check(written(slip.values[0]) if is_formula else slip.values)
            assert not feedback.correct and slip.slip.name in feedback.slips
        assert "Not quite" in str(feedback)


def test_a_derivative_is_right_in_any_form():
    for problem in practice(topic="derivative", count=8, seed=2):
        names, _ = function_of(read(problem)[1])
        v, key = names[0], problem.answer
        assert problem.check(f"dg/d{v} = 2({key})/2 + {v} − {v}").correct
        assert not problem.check(f"{key} + {v}/1000").correct
        assert "convention" in problem.check(f"({key})/2").slips
        assert "sign" in problem.check(f"-({key})").slips
        with pytest.raises(ValueError, match="formula in"):
            problem.check("2q")


def test_a_stable_rate_may_be_an_inequality():
    (problem,) = practice(topic="stable-rate", count=1, seed=1)
    assert all(problem.check(form + problem.answer).correct for form in ("α < ", "0 < η < "))
    assert problem.check([F(problem.answer) / 2]).slips[-1] == "half"
