import pytest
from explain.runs import ROWS, J, X, Y, descent
from render.drawings import Drawing
from support import least_squares, misses, polynomial_rows, with_ones

from gdlite import Table, fit


@pytest.mark.parametrize("degree", [1, 2])
def test_the_data_the_curve_and_the_prediction_are_where_they_belong(degree):
    theta = least_squares(polynomial_rows(X, degree), Y)

    def h(x):
        return sum(value * x**k for k, value in enumerate(theta))

    model = fit(Table([X, Y], ["hours", "marks"]), degree=degree, predict=[6])
    drawing = Drawing(model.figures["data"])
    assert sorted(drawing.dots("dots")[0]) == drawing.at(zip(X, Y))
    assert drawing.dots("spot") == [drawing.at([(6, h(6))])]
    (curve,) = drawing.lines("line")
    assert [curve[0], curve[-1]] == drawing.at([(0, h(0)), (6, h(6))])
    assert all(drawing.is_on(point, h) for point in curve)
    assert drawing.root.find("{*}text[@transform]").text == "marks"
    assert "drawn" not in drawing.words and "off the scale" not in drawing.words


def test_several_features_are_drawn_as_predicted_against_actual():
    x, y = [[0, 1], [1, 0], [2, 2], [4, 1], [3, 5]], [1, 3, 4, 9, 12]
    errors = misses(least_squares(with_ones(x), y), with_ones(x), y)
    drawing = Drawing(fit(x, y).figures["data"])
    expected = [(actual, actual + error) for actual, error in zip(y, errors)]
    assert sorted(drawing.dots("dots")[0]) == drawing.at(expected)
    assert all(drawing.is_on(point, lambda actual: actual) for point in drawing.lines("thin")[0])


def test_a_sample_of_rows_spans_the_table_and_says_how_many_it_has():
    x = range(4000)
    drawing = Drawing(fit(x, [value**2 for value in x]).figures["data"])
    (dots,) = drawing.dots("dots")
    assert len(dots) < 4000 and f"{len(dots):,} of the 4,000 rows are drawn" in drawing.words
    assert min(dots)[0] < 100 and max(dots)[0] > 3900
    assert all(drawing.is_on(dot, lambda value: value**2) for dot in dots)


def test_a_curve_that_leaves_the_scale_is_cut_and_not_flattened():
    drawing = Drawing(fit(X, Y, rate=0.1, start=[-40, 25], steps=0).figures["data"])
    (line,) = drawing.lines("line")
    assert len(line) >= 2 and all(drawing.is_on(point, lambda x: 25 * x - 40) for point in line)
    assert "off the scale" in drawing.words


@pytest.mark.parametrize("cost, times", [("J", 1), ("E", 4), ("MSE", 2)])
@pytest.mark.parametrize("start", [[0, 0], [90, 50]], ids=["even scale", "log scale"])
def test_the_cost_is_drawn_at_every_step(cost, times, start):
    model = fit(X, Y, cost=cost, rate=0.2 / times, start=start, steps=20)
    drawing = Drawing(model.figures["cost"])
    costs = [times * J(theta) for theta in descent(start, 0.2, 20)]
    assert drawing.dots("path") == [drawing.at(enumerate(costs))]


def test_a_long_run_is_drawn_to_its_end_and_says_that_it_is_thinned():
    path = descent([0.0, 0.0], 0.0001, 3000, ROWS)
    figures = fit(X, Y, rate=0.0001, steps=3000).figures
    cost, contours = Drawing(figures["cost"]), Drawing(figures["contours"])
    (line,) = cost.lines("line")
    assert [line[0], line[-1]] == cost.at([(0, J(path[0])), (3000, J(path[-1]))])
    assert all(cost.is_on(point, lambda k: J(path[min(max(round(k), 0), 3000)])) for point in line)
    (dots,) = contours.dots("path")
    assert [dots[0], dots[-1]] == contours.at([path[0], path[-1]])
    assert f"{len(dots) - 1} of the 3,000 steps are shown" in contours.words
