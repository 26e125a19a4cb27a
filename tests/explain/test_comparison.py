import math
import re
from itertools import combinations

import pytest
from explain.runs import POINTS, J, X, Y, descent
from render.drawings import Drawing, strokes_of
from support import least_squares, polynomial_rows, updated

from gdlite import compare, example
from gdlite.render.blocks import Grid

RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1]


def column(result, heading):
    """The numbers under a heading of the table, with None for a dash."""
    grid = next(block for block in result.document() if isinstance(block, Grid))
    cells = [row[grid.header.index(heading)] for row in grid.rows]
    return [None if cell == "–" else float(cell) for cell in cells]


def test_each_degree_has_its_curve_its_training_cost_and_its_held_out_cost():
    x, y = [0, 1, 2, 3, 5, 6], [4, 1, 2, 2, 7, 13]
    result = compare(x, y, degree=[1, 2])
    figures = result.figures
    data, cost = Drawing(figures["data"]), Drawing(figures["cost"])
    training, held_out = [], []
    for degree, curve in zip([1, 2], data.lines("line")):
        rows = polynomial_rows(x, degree)
        theta = least_squares(rows, y)
        assert [curve[-1]] == data.at([(6, sum(t * v for t, v in zip(theta, rows[-1])))])
        training.append((degree, J(theta, rows, y)))
        without = [least_squares(rows[:i] + rows[i + 1 :], y[:i] + y[i + 1 :]) for i in range(6)]
        held_out.append((degree, sum(J(without[i], [rows[i]], [y[i]]) for i in range(6)) / 6))
    assert cost.dots("path") == [cost.at(training), cost.at(held_out)]
    for heading, points in [("training J", training), ("held-out J", held_out)]:
        assert column(result, heading) == pytest.approx([J for _, J in points], rel=1e-5)


def test_runs_that_stopped_early_are_drawn_at_the_costs_in_their_table():
    result = compare(example(), degree=[1, 2, 9], steps=5)
    drawing = Drawing(result.figures["cost"])
    lines = [zip([1, 2, 9], column(result, name)) for name in ("training J", "held-out J")]
    assert drawing.dots("path") == [drawing.at(line) for line in lines]
    assert "a stopped run has not reached" in " ".join(str(result).split())


def test_degrees_that_diverged_are_named_and_not_drawn():
    for figure in compare(example(), degree=[1, 2], rate=1).figures.values():
        drawing = Drawing(figure)
        assert not any(drawing.curves()) and "not drawn: degree 1, degree 2" in drawing.words


def test_an_exact_fit_is_drawn_at_zero():
    x = [0.1, 0.7, 1.3, 2.9, 3.1]
    drawing = Drawing(compare(x, [v * v for v in x], degree=[1, 2, 3]).figures["cost"])
    assert not drawing.y.log
    assert [line[1:] for line in drawing.dots("path")] == [drawing.at([(2, 0), (3, 0)])] * 2


def test_each_rate_has_its_own_costs():
    drawing = Drawing(compare(X, Y, rate=[0.01, 0.1], steps=8).figures["cost"])
    expected = [enumerate(map(J, descent([0, 0], rate, 8))) for rate in (0.01, 0.1)]
    assert drawing.dots("path") == [drawing.at(costs) for costs in expected]
    assert re.findall(r"rate ([\d.]+)", drawing.words) == ["0.01", "0.1"]


def test_methods_are_compared_by_the_rows_that_they_read():
    methods = ["batch", "stochastic"]
    result = compare(X, Y, method=methods, rate=0.01, order="listed", epochs=2)
    figures = result.figures
    batch, stochastic = descent([0, 0], 0.01, 2), [[0, 0]]
    for x, y in [*zip(X, Y)] * 2:
        stochastic.append(updated(stochastic[-1], [[1, x]], [y], 0.01))
    cost, paths = Drawing(figures["cost"]), Drawing(figures["paths"])
    first, second, third = map(J, batch)
    stairs = [(0, first), (4, first), (4, second), (8, second), (8, third)]
    assert cost.dots("path")[0] == cost.at(stairs)
    assert cost.dots("path")[1][::2] == cost.at(enumerate(map(J, stochastic)))
    assert paths.dots("path") == [paths.at(batch), paths.at(stochastic)]
    for heading, thetas in {
        "J, one pass": [batch[1], stochastic[4]],
        "final J": [batch[2], stochastic[8]],
    }.items():
        assert column(result, heading) == pytest.approx(list(map(J, thetas)), rel=1e-5)


def test_a_run_that_ends_within_its_first_pass_has_no_cost_for_one():
    result = compare(X, Y, method=["batch", "stochastic"], rate=0.01, steps=3)
    expected = J(descent([0, 0], 0.01, 1)[1])
    assert column(result, "J, one pass") == [pytest.approx(expected, rel=1e-5), None]


@pytest.mark.parametrize(
    "table, options",
    [(POINTS, {}), ((X, Y), {}), ([example()], {}), ([example()], {"scale": "standard"})],
    ids=["perfect", "noisy", "all diverge", "all converge"],
)
def test_each_of_the_usual_rates_has_a_curve_apart_from_the_others(table, options):
    drawing = Drawing(compare(*table, rate=RATES, **options).figures["cost"])
    curves = [[(drawing.x.pixel(x), drawing.y.pixel(y)) for x, y in c] for c in drawing.curves()]
    assert len(curves) == len(RATES)
    for curve, other in combinations(curves, 2):
        assert max(min(math.dist(point, near) for near in other) for point in curve) > 10


def test_a_log_axis_of_updates_starts_at_zero_and_is_true():
    drawing = Drawing(compare(X, Y, rate=[0.001, 0.1], steps=500).figures["cost"])
    costs = [J(theta) for theta in descent([0.0, 0.0], 0.001, 500)]
    slow = drawing.curves()[0]
    assert drawing.x.log
    assert [*slow[:3], slow[-1]] == drawing.at((k, costs[k]) for k in (0, 1, 2, 500))


def test_on_many_rows_the_noisy_paths_are_dashed_lines_that_leave_the_batch_dots_in_sight():
    x = [k * 37 % 100 for k in range(5000)]
    y = [2 * value + k * 53 % 41 for k, value in enumerate(x)]
    drawing = Drawing(compare(x, y, method=["batch", "stochastic", "minibatch"]).figures["paths"])
    ((_line, dots),) = drawing.groups("path")
    assert len(strokes_of(dots)) > 5 and len(drawing.groups("line")) == 2
    for (line,) in drawing.groups("line"):
        assert line.get("stroke-dasharray") != "none"
        assert 2 * float(line.get("stroke-width")) < float(dots.get("stroke-width"))
