"""The working of descent on a table."""

import re
from fractions import Fraction as F

import pytest
from exam.paper import chains, check_arithmetic, flat, value_of
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FACTORS, factor, misses, problems, slopes, updated, with_ones

from gdlite import fit, trace
from gdlite.common.numerals import decimal, show
from gdlite.symbolic.calculus import derivative
from gdlite.symbolic.parser import parse
from gdlite.symbolic.tree import evaluate

POINTS = [1, 2, 3], [1, 2, 3]
METHODS = st.sampled_from(["batch", "stochastic", "minibatch"])
COSTS = st.sampled_from(list(FACTORS))


@given(
    problems(),
    METHODS,
    COSTS,
    st.sampled_from(["none", "standard", "sample", "minmax", "mean", "whiten"]),
    st.sampled_from(["listed", "shuffle", "random", [2, 1, 3]]),
)
@settings(max_examples=20)
def test_the_exact_trace_agrees_with_fit(problem, method, cost, scale, order):
    x, y, start = problem
    options = {"method": method, "cost": cost, "scale": scale, "order": order, "start": start}
    options.update(rate=0.002, decay=0.5, steps=5, batch_size=2, predict=x[:2])
    worked, model = trace(x, y, **options), fit(x, y, **options)
    assert worked.theta == pytest.approx(model.scaled_theta, abs=1e-9)
    assert worked.trace[-1].cost == pytest.approx(model.cost, abs=1e-9)
    assert worked.predictions == pytest.approx(model.predictions, abs=1e-9)
    assert worked.exact or scale in ("standard", "sample", "whiten")
    assert "Update 5" in str(worked)


@given(problems(), METHODS, COSTS)
@settings(max_examples=20)
def test_every_step_is_right_and_every_line_adds_up(problem, method, cost):
    x, y, theta = problem
    X = with_ones(x)
    worked = trace(x, y, start=theta, method=method, batch_size=2, cost=cost, rate=0.1, steps=2)
    size = {"batch": len(y), "stochastic": 1, "minibatch": 2}[method]
    for k, step in enumerate(worked.trace[:2]):
        first = k * size % len(y)
        rows = X[first : first + size], y[first : first + size]
        assert step.theta == theta and step.gradient == slopes(theta, *rows, cost)
        assert step.cost == factor(cost, len(y)) * sum(e**2 for e in misses(theta, X, y)) / 2
        theta = updated(theta, *rows, F(1, 10), cost)
    assert worked.theta == theta
    assert check_arithmetic(str(worked)) >= 2 * len(theta)


def test_a_line_of_working():
    text = str(trace(*POINTS, rate=0.1))
    assert "θ₁ := θ₁ − α · 1/m · Σ error·x = 0 − 0.1 × 1/3 × (-14) = 7/15 ≈ 0.466667" in text


def test_numbers_are_shown_as_on_paper():
    assert [decimal(F(n, 1000), 2) for n in (125, -125, 135)] == ["0.13", "-0.13", "0.14"]
    assert [show(F(1, 1024)), show(F(-1, 3)), show(-0.0)] == ["0.0009765625", "-1/3", "0"]


def test_long_and_large_traces_stay_short():
    worked = trace(range(500), range(500), rate=1e-6, steps=2000)
    assert len(worked.trace) == 2001 and not worked.exact
    assert len(str(worked).splitlines()) < 120 and "floats" in str(worked)
    wild = trace(*POINTS, rate=100, steps=1000)
    assert len(wild.trace) < 100 and wild.verdict == "diverges" and "overflow" in str(wild)


@pytest.mark.parametrize("start", ["w=2,b=1", "b = 1, w = 2", "w_0=1, w_1=2", {"θ₁": 2, "θ₀": 1}])
def test_a_named_start(start):
    expected = updated([1, 2], [[1, 1], [1, 2], [1, 3]], [1, 2, 3], F(1, 10))
    assert trace(*POINTS, start=start, rate=0.1).theta == expected


@pytest.mark.parametrize(
    "order, sets",
    [
        ("K={4, 1}", [[4, 1]]),
        ("4,1", [[4, 1]]),
        ("K={4, 1}, K={2, 3}", [[4, 1], [2, 3]]),
        ("K1={1,2,4}, K2={3,4,1}", [[1, 2, 4], [3, 4, 1]]),
    ],
)
def test_sets_of_rows_as_questions_write_them(order, sets):
    x, y, theta = [1, 2, 3, 4], [2, 1, 5, 3], [0, 0]
    for K in sets:
        theta = updated(theta, [[1, x[k - 1]] for k in K], [y[k - 1] for k in K], F(1, 10))
    worked = trace(x, y, method="minibatch", order=order, rate=0.1, steps=len(sets))
    assert worked.theta == theta and f"|K| = {len(sets[0])}" in flat(worked)
    assert set(re.findall(r"\bm = (\d+)", flat(worked))) == {"4"}


def summed(text, rows, **names):
    """The value of "factor · Σ term", where each row has its own names for the term."""
    before, term = text.split("Σ")
    total = sum(value_of(term.replace("h(x)", "v").strip(), **row) for row in rows)
    return value_of(before.strip() + " 1", **names) * total


@pytest.mark.parametrize("cost", FACTORS)
@pytest.mark.parametrize("degree, intercept", [(1, True), (2, True), (2, False)])
@settings(max_examples=3)
@given(st.lists(st.integers(-5, 5), min_size=3, max_size=3))
def test_the_derivation_agrees_with_the_differentiator(cost, degree, intercept, values):
    x, y = [1, 2, 4], [3, 1, 7]
    worked = trace(x, y, cost=cost, degree=degree, intercept=intercept, rate=0.1, derive=True)
    section = str(worked).split("Where the update comes from")[1].split("At the start")[0]
    said = {links[0]: links[-1] for links in chains(section.replace("2m", "(2·m)"))}
    powers = range(0 if intercept else 1, degree + 1)
    theta = {f"θ{j}": F(values[j]) for j in powers}

    models = ["+".join(f"θ{j}*{x_i**j}" for j in powers) for x_i in x]
    squares = "+".join(f"({model}-{y_i})^2" for model, y_i in zip(models, y))
    u = parse(f"({factor(cost, 3) / 2})*({squares})")
    rows = [{"x": a, "y": b, "v": value_of(said["v"], x=a, **theta)} for a, b in zip(x, y)]
    assert summed(said["u"], rows, m=3) == evaluate(u, theta)
    for j in powers:
        symbol, true_slope = "θ" + "₀₁₂"[j], evaluate(derivative(u, f"θ{j}"), theta)
        chained = f"{said['∂u/∂v']}·{said[f'∂v/∂{symbol}']}"
        assert summed(chained, rows, m=3) == true_slope
        assert summed(said[f"∂{cost}/∂{symbol}"], rows, m=3) == true_slope
        old, move = said[symbol].split(" − ", 1)
        assert old == symbol and summed(move, rows, m=3, α=5, η=5) == 5 * true_slope
    assert ("cancels the ½" in flat(section)) == (cost in ("J", "E"))


@pytest.mark.parametrize(
    "options, message",
    [
        ({}, "needs a rate"),
        ({"rate": 0.1, "steps": 3, "answer": ["1,2", "3,4"]}, "once for each update"),
        ({"steps": 0, "answer": "1,2"}, "--steps 1"),
        ({"rate": 0.1, "steps": 10**6}, "limit"),
        ({"rate": 0.1, "start": "w=1,z=2"}, "name each"),
        ({"rate": "exact", "method": "stochastic"}, "batch descent"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ValueError, match=message):
        trace(*POINTS, **options)
