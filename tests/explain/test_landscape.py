import math
import re

import pytest
from render.drawings import Drawing, strokes_of

from gdlite import minimize


def two_valleys(x):
    return x**4 - 3 * x**2 + x


def run_on_two_valleys(rate, steps):
    xs = [2.0]
    for _ in range(steps):
        xs.append(xs[-1] - rate * (4 * xs[-1] ** 3 - 6 * xs[-1] + 1))
    return [(x, two_valleys(x)) for x in xs]


def test_the_run_lies_on_the_curve_and_both_valleys_are_in_view():
    drawing = Drawing(minimize("x^4-3x^2+x", start=2, rate=0.02, steps=10).figures["curve"])
    (curve,) = drawing.lines("line")
    assert all(drawing.is_on(point, two_valleys) for point in curve)
    assert min(y for x, y in curve) == pytest.approx(-3.514, abs=0.02)
    assert drawing.dots("path") == [drawing.at(run_on_two_valleys(0.02, 10))]
    assert drawing.dots("ring") == [drawing.at([(2, 6)])]


@pytest.fixture(scope="module")
def wild():
    figures = minimize("x^4-3x^2+x", start=2, rate=0.2, steps=10).figures
    return {name: Drawing(figure) for name, figure in figures.items()}


def test_a_wild_run_shows_only_true_points_and_says_how_many(wild):
    run = run_on_two_valleys(0.2, 6)
    (dots,) = wild["curve"].dots("path")
    assert len(dots) >= 3 and dots == wild["curve"].at(run[: len(dots)])
    assert f"{len(dots) - 1} of the 7 steps are shown" in wild["curve"].words
    assert wild["cost"].dots("path") == [wild["cost"].at(enumerate(g for x, g in run))]


def test_a_wild_run_does_not_flatten_the_valleys_that_it_starts_among(wild):
    ruler = wild["curve"].y
    assert ruler.pixel(two_valleys(-1.3)) - ruler.pixel(two_valleys(2)) > 10


def test_a_run_of_thousands_of_steps_is_drawn_whole():
    figures = minimize("x^2+y^2", start="3,4", rate=0.0005, steps=5000).figures
    contours, cost = Drawing(figures["contours"]), Drawing(figures["cost"])
    shares = [0.999**k for k in range(5001)]
    assert contours.dots("path") == [contours.at((3 * share, 4 * share) for share in shares)]
    assert cost.lines("line") == [cost.at(enumerate(25 * share**2 for share in shares))]
    assert "steps are shown" not in contours.words + cost.words


def test_the_contours_of_a_lopsided_function_are_level():
    figures = minimize("(x-1)^2 + 2y^2 + x*y", start="4,-3", rate=0.1, steps=1).figures
    drawing = Drawing(figures["contours"])
    rings = drawing.lines("pairs")
    assert len(rings) >= 8
    for ring in rings:
        assert drawing.is_level(ring, lambda x, y: (x - 1) ** 2 + 2 * y**2 + x * y)
    assert drawing.dots("path") == [drawing.at([(4, -3), (3.7, -2.2)])]


def test_a_curve_is_not_joined_across_a_pole():
    drawing = Drawing(minimize("x^2+1/x", start=2, rate=0.8, steps=1).figures["curve"])
    strokes = [
        drawing.values(run) for mark in drawing.groups("line") for run in strokes_of(mark[0])
    ]
    sides = [{x > 0 for x, y in stroke} for stroke in strokes]
    assert sides == [{False}, {True}]


def test_a_curve_is_drawn_only_where_the_function_is_defined():
    drawing = Drawing(minimize("x - sqrt(x)", start=3, rate=0.5, steps=8).figures["curve"])
    (curve,) = drawing.lines("line")
    assert min(curve)[0] > -drawing.x.per_pixel / 2
    assert all(drawing.is_on(point, lambda x: x - math.sqrt(max(x, 0))) for point in curve)


@pytest.mark.parametrize("steps", [5, 13, 20])
def test_a_diverging_run_is_drawn_for_as_long_as_it_is_within_the_axes(steps):
    figure = minimize("x^2+y^2", start="3,4", rate=1.1, steps=steps).figures["contours"]
    run = [(3 * (-1.2) ** k, 4 * (-1.2) ** k) for k in range(steps + 1)]
    (left, right, *_), (bottom, top, *_) = figure.x_axis, figure.y_axis
    inside = [(x, y) for x, y in run if left <= x <= right and bottom <= y <= top]
    drawing = Drawing(figure)
    assert drawing.dots("path") == [drawing.at(inside)]
    counts = re.findall(rf"(\d+) of the {steps} steps are shown", drawing.words)
    assert counts == ([] if inside == run else [str(len(inside) - 1)])


@pytest.mark.parametrize("rate", [1e-6, 0.001, 0.01, 0.1])
@pytest.mark.parametrize("text, start", [("x^2", "3"), ("x^2+y^2", "3,4")])
def test_a_short_run_can_be_told_from_its_start(text, start, rate):
    figure, _cost = minimize(text, start=start, rate=rate, steps=2).figures.values()
    (path,) = Drawing(figure).groups("path")
    [first], _, [last] = strokes_of(path[-1])
    assert math.dist(first, last) > 5
