import math

import pytest
from explain.runs import POINTS, YEARS, J, X, Y, descent, fitted
from render.drawings import Drawing, strokes_of
from support import factor, least_squares

from gdlite import fit, trace


@pytest.mark.parametrize("command", [fit, trace])
@pytest.mark.parametrize("x", [X, [-x for x in X]], ids=["leaning left", "leaning right"])
def test_the_contours_are_level_and_the_path_crosses_them(command, x):
    rows = [[1, value] for value in x]
    drawing = Drawing(command(x, Y, rate=0.2, start=[-1, 3], steps=5).figures["contours"])
    rings = [ring for ring in drawing.lines("thin") if ring]
    assert len(rings) >= 5
    assert all(drawing.is_level(ring, lambda *theta: J(theta, rows)) for ring in rings)
    path = drawing.at(descent([-1, 3], 0.2, 5, rows))
    assert drawing.dots("path") == drawing.lines("path") == [path]
    assert drawing.dots("cross") == [drawing.at([least_squares(rows, Y)])]
    assert "--scale" not in drawing.words


def test_scaled_contours_are_in_scaled_units_and_say_so():
    years, sales = YEARS
    rows = [[1, (year - 2015.5) / math.sqrt(143 / 12)] for year in years]
    drawing = Drawing(fit(*YEARS, scale="standard", rate=0.5, steps=4).figures["contours"])
    assert drawing.dots("path") == [drawing.at(descent([0, 0], 0.5, 4, rows, sales))]
    for ring in filter(None, drawing.lines("thin")):
        assert drawing.is_level(ring, lambda *theta: J(theta, rows, sales))
    assert "units of --scale standard" in drawing.words


def test_the_path_lies_on_the_parabola():
    def cost(theta):
        return 7 / 3 * (theta - 1) ** 2

    drawing = Drawing(fit(*POINTS, intercept=False, rate=0.3, steps=4).figures["parabola"])
    (curve,) = drawing.lines("line")
    assert curve[0][0] < 0 and curve[-1][0] > 2
    assert all(drawing.is_on(point, cost) for point in curve)
    thetas = [1 - (1 - 0.3 * 14 / 3) ** k for k in range(5)]
    assert drawing.dots("path") == [drawing.at((theta, cost(theta)) for theta in thetas)]
    assert drawing.dots("cross") == [drawing.at([(1, 0)])]


@pytest.mark.parametrize("cost, start", [("J", 2), ("J", -1), ("E", 0), ("MSE", 3), ("SSE", -2)])
def test_tangents_touch_the_parabola_at_its_slope(cost, start):
    model = fit(*POINTS, intercept=False, cost=cost, start=[start], rate=0.01, steps=1)
    drawing = Drawing(model.figures["tangents"])
    curvature = float(14 * factor(cost, 3))
    thetas = [1, (1 + start) / 2, start]
    points = [(theta, curvature / 2 * (theta - 1) ** 2) for theta in thetas]
    assert drawing.dots("tangent") == [drawing.at([point]) for point in points]
    for theta, ((x1, y1), *_, (x2, y2)) in zip(thetas, drawing.lines("tangent")):
        slope = curvature * (theta - 1)
        assert (y2 - y1) / (x2 - x1) == pytest.approx(slope, rel=0.01)
        assert f"slope {slope:.3g} at {theta:g}" in drawing.words


def test_a_diverging_path_is_true_as_far_as_it_goes_and_says_where_that_is():
    model = fitted(X, Y, rate=0.5)
    drawing = Drawing(model.figures["contours"])
    (dots,) = drawing.dots("path")
    assert len(dots) > 2 and dots == drawing.at(descent([0, 0], 0.5, len(dots) - 1))
    assert f"{len(dots) - 1} of the {model.steps} steps are shown" in drawing.words


def box_reader(drawing):
    """Where a point (θ₀, θ₁, cost) belongs in a box, going by the ticks on its three edges."""
    marks = list(drawing.root.iterfind("{*}g"))
    edges = [[], [], []]
    for line, label in zip(marks[1::2], marks[2::2]):
        if label.get("class") != "text" or line.get("class") != "thin":
            break
        (x1, y1), (x2, y2) = strokes_of(line[0])[0]
        edge = 2 if abs(x2 - x1) < 10 else 0 if x2 > x1 else 1
        edges[edge].append((float(label[0].text.replace("−", "-")), complex(x1, y1)))
    corner, along = (complex(*pixel) for pixel in strokes_of(marks[0][0])[0][:2])

    def place(point):
        total = -corner - along  # θ₁'s edge starts at the far end of θ₀'s
        for value, ((low, start), *_, (high, end)) in zip(point, edges):
            total += start + (end - start) * (float(value) - low) / (high - low)
        return total

    return place


@pytest.mark.parametrize("x", [X, [-x for x in X]], ids=["leaning left", "leaning right"])
def test_the_path_on_the_bowl_stands_at_its_theta_and_its_cost(x):
    rows = [[1, value] for value in x]
    drawing = Drawing(fit(x, Y, rate=0.1, steps=3).figures["bowl"])
    place = box_reader(drawing)
    path = [place([*theta, J(theta, rows)]) for theta in descent([0, 0], 0.1, 3, rows)]
    dots = [complex(*run[0]) for run in strokes_of(drawing.groups("path")[0][-1])]
    assert dots == pytest.approx(path, abs=1)
    assert place([0, 0, 1]).imag < place([0, 0, 0]).imag


@pytest.mark.parametrize("table, rate", [((X, Y), 0.1), (YEARS, 1e-7)], ids=["small x", "years"])
def test_what_is_called_a_bowl_has_its_rim_above_its_bottom(table, rate):
    figures = fit(*table, rate=rate, steps=20).figures
    if "bowl" not in figures:
        assert table is YEARS  # whose valley is too narrow to draw
        return
    drawing = Drawing(figures["bowl"])
    lines = [stroke for mark in drawing.groups("thin") for stroke in strokes_of(mark[0])]
    rim = [line for line in lines if len(line) > 30][-1]
    [[(_, bottom)]] = strokes_of(drawing.groups("cross")[0][0])
    assert max(y for x, y in rim) < bottom - 20
