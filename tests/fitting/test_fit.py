"""From a table to θ, and the numbers and predictions that come with it."""

import copy
import json
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from fitting.samples import (
    AWKWARD,
    DESCENTS,
    SALES,
    Frame,
    exact_r_squared,
    failed,
    line_curvatures,
    stated_limit,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FACTORS, factor, least_squares, misses, polynomial_rows, problems, with_ones

from gdlite import Table, compare, example, fit, minimize, trace


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("method", [*DESCENTS, "normal"])
def test_defaults_reach_least_squares(name, method):
    x, y, degree = AWKWARD[name]
    X, exact_y = polynomial_rows(x, degree), [Fraction(str(v)) for v in y]
    best, model = least_squares(X, y), fit(x, y, degree=degree, method=method)
    total = sum((v - sum(exact_y) / len(y)) ** 2 for v in exact_y)
    r_squared = 1 - sum(e**2 for e in misses(best, X, exact_y)) / total
    assert model.status == "converged"
    assert model.r_squared == pytest.approx(r_squared, abs=1e-4)
    if method in ("batch", "normal"):
        assert model.theta == pytest.approx(best, rel=1e-6, abs=0)


@settings(max_examples=25)
@given(problems(), st.sampled_from(DESCENTS))
def test_each_descent_recovers_the_true_theta(problem, method):
    x, _, theta = problem
    y = misses(theta, with_ones(x), [0] * len(x))
    found = fit(x, y, method=method, batch_size=2).theta
    assert found == pytest.approx(theta, abs=1e-9 if method == "batch" else 0.15)


@settings(max_examples=25)
@given(problems(), st.integers(-9, 9), st.integers(-(10**6), 10**6), st.randoms())
def test_units_offset_and_row_order_do_not_matter(problem, exponent, offset, chance):
    x, y, _ = problem
    moved = [[(value + offset) * 10.0**exponent for value in row] for row in x]
    assert fit(moved, y).predict(moved) == pytest.approx(fit(x, y).predict(x), abs=1e-6)
    shuffled = zip(*chance.sample(list(zip(x, y)), len(y)))
    expected = fit(x, y, rate=0.01, steps=9).theta
    assert fit(*shuffled, rate=0.01, steps=9).theta == pytest.approx(expected, abs=1e-12)


def test_note_2_advertising():
    line, parabola = fit(example()), fit(example(), degree=2)
    assert line.predict(200) == pytest.approx([500], abs=15)
    assert parabola.cost < line.cost / 2
    limit = 2 * 20 / line_curvatures(example().columns[0])[1]
    assert stated_limit(failed(example(), rate=0.001)) == pytest.approx(limit, rel=1e-5)


@pytest.mark.parametrize("name", ["years", "timestamps", "y far from 0", "degree 18"])
def test_the_equation_is_usable_as_printed(name):
    x, y, degree = AWKWARD[name]
    model = fit(x, y, degree=degree)
    text = " ".join(model.document()[2].lines).replace("−", "-").replace(" ", "")
    terms = re.findall(r"([-+]?[\d.]+(?:e[-+]\d+)?)(?:·\(?(x)([-+][\d.]+)?\)?([⁰¹²³⁴-⁹]*))?", text)
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    for value, prediction in zip(x, model.predict(x)):
        total = sum(
            Fraction(c)
            * (Fraction(value) + Fraction(shift or 0)) ** int(k.translate(digits) or bool(v))
            for c, v, shift, k in terms
        )
        assert total == pytest.approx(prediction, rel=0, abs=0.15)


@pytest.mark.parametrize("method", [*DESCENTS, "normal"])
@pytest.mark.parametrize("level", [0, 0.1])
def test_constant_y(method, level):
    model = fit([1, 2, 3], [level] * 3, method=method)
    assert (model.theta, model.r_squared, model.status) == ([level, 0], None, "converged")


def test_it_takes_what_people_pass_and_changes_nothing():
    rows, y = [[1], [2], [3]], [3, 5, 7]
    for x in [rows, (1, 2, 3), range(1, 4), iter([1, 2, 3]), map(Decimal, "123"), zip([1, 2, 3])]:
        assert fit(x, y).theta == pytest.approx([1, 2])
    assert fit(Frame(rows, ["size"]), [[3], [5], [7]]).features == ["size"]
    given = [rows, y, [0.0, 0.0]]
    before = copy.deepcopy(given)
    fit(rows, y, start=given[2], method="stochastic")
    assert given == before


@pytest.mark.parametrize("cost", FACTORS)
@pytest.mark.parametrize("method", [*DESCENTS, "normal"])
def test_the_json_describes_the_run_and_the_optimum(method, cost):
    x, y = [1, 2, 4, 7], [3, 4, 9, 11]
    X = polynomial_rows(x, 1)
    model = fit(x, y, method=method, cost=cost, rate=0.001, steps=3, batch_size=2, predict=10)
    result = model.as_json()
    theta = result["theta"]
    E = sum(e**2 for e in misses(theta, X, y)) / 2
    assert result["optimum"] == pytest.approx(least_squares(X, y))
    assert result["cost"] == pytest.approx(E * factor(cost, 4))
    assert result["r_squared"] == pytest.approx(exact_r_squared(theta, X, y))
    assert result["predictions"] == pytest.approx([theta[0] + 10 * theta[1]])
    assert (result["max_rate"] is None) == (method != "batch")


@pytest.mark.parametrize("cost", FACTORS)
def test_the_table_shows_the_lowest_cost_beside_the_cost_reached(cost):
    text = str(fit([1, 2, 3], [1, 2, 4], cost=cost, rate=0.01, steps=0))
    shown = re.search(rf"^ +{cost} +([\d.]+) +([\d.]+)$", text, re.MULTILINE).groups()
    expected = [factor(cost, 3) * E for E in (21 / 2, 1 / 12)]
    assert [float(value) for value in shown] == pytest.approx(expected, rel=1e-5)


def test_a_failed_fit_still_gives_the_optimum():
    result = failed([1, 2, 3], [3, 5, 7], rate=10).model.as_json()
    assert (result["theta"], result["cost"]) == (None, None)
    assert result["optimum"] == pytest.approx([1, 2])


RESULTS = {
    "exact": lambda: fit([1, 2, 4], [1, 2, 3], method="normal", exact=True, predict=Fraction(1, 3)),
    "long decimals": lambda: fit(
        [1, 2, 3, 4, 10**8], SALES[:5], degree=3, method="normal", predict=2
    ),
    "whitened": lambda: fit([1, 2, 3, 4, 10**8], SALES[:5], degree=3, predict=Decimal(2)),
    "flat": lambda: fit([0, 0], [1, 1], intercept=False),
    "overflowed": lambda: failed([1e100, 2e100], [1, 2], rate=1e100).model,
    "degrees": lambda: compare([1, 2, 3], [1, 2, 4], degree=[1, 2]),
    "rates": lambda: compare([1, 2, 3], [1, 2, 4], rate=[Fraction(1, 10), 10]),
    "trace": lambda: trace([1, 2, 3], [1, 2, 4], rate=0.1, predict=Fraction(1, 3), answer=[0, 0]),
    "minimize": lambda: minimize("x^2", start=1, rate="exact"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_as_json_survives_strict_json(name):
    result = RESULTS[name]().as_json()
    assert json.loads(json.dumps(result, allow_nan=False)) == result


def houses():
    """price = 1 + 2·area + 30·rooms"""
    return fit(Table([[1, 2, 3, 5], [1, 3, 2, 2], [33, 95, 67, 71]], ["area", "rooms", "price"]))


class NamedFrame(Frame):
    def items(self):
        return zip(self.columns, zip(*self.rows))


@pytest.mark.parametrize(
    "points",
    [
        [[10, 4]],
        {"rooms": 4, "area": 10},
        {"Rooms": [4], "floor": [7], "AREA": [10]},
        NamedFrame([[4, 10]], ["rooms", "area"]),
        Table([[4], [10], [0]], ["rooms", "area", "price"]),
    ],
)
def test_predict_matches_columns_by_name(points):
    assert houses().predict(points) == pytest.approx([1 + 2 * 10 + 30 * 4])


@pytest.mark.parametrize(
    "points",
    [
        {"area": 10, "floor": 4},
        NamedFrame([[10, 4]], ["area", "floor"]),
        Table([[10], [4], [0]], ["area", "floor", "price"]),
    ],
)
def test_predict_never_falls_back_from_names_to_positions(points):
    with pytest.raises(ValueError, match="rooms"):
        houses().predict(points)
