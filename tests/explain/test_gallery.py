import re
from html import unescape
from statistics import pstdev
from xml.etree import ElementTree

import pytest
from explain.runs import POINTS, YEARS, J, X, Y, descent, fitted
from hypothesis import given, settings
from hypothesis import strategies as st
from render.drawings import Drawing
from support import with_ones

from gdlite import compare, example, fit, minimize, trace


def check_figures(result):
    assert str(result) and result._repr_html_()
    figures = result.figures
    for svg in (figure.svg() for figure in figures.values()):
        assert ElementTree.fromstring(svg).tag.endswith("svg")
        assert not re.search(r"\b(nan|inf)\b", svg)
    return list(figures)


def captions(result):
    return [
        unescape(text) for text in re.findall("<p data-frame.*?>(.*?)</p>", result._repr_html_())
    ]


def step_of(caption):
    return int(re.match(r"Step ([\d,]+)", caption)[1].replace(",", ""))


def typed_in(caption, x):
    """What the caption's equation gives on a calculator."""
    formula = re.search(r"y = (.*?)\.( [A-Za-z]|$)", caption)[1]
    for sign, typed in {"−": "-", "·": "*", "²": "**2", "³": "**3"}.items():
        formula = formula.replace(sign, typed)
    return eval(formula, {"x": x})


@pytest.mark.parametrize(
    "make, names",
    [
        (lambda: fit(example()), "steps contours data cost bowl"),
        (lambda: fit(*POINTS, intercept=False), "steps parabola data cost tangents"),
        (lambda: fit(example(), degree=3), "steps cost data"),
        (lambda: fit(example(), method="normal"), "data contours bowl"),
        (lambda: fitted(example(), rate=1), "steps contours cost bowl"),
        (lambda: trace(*POINTS, rate=0.1), "steps contours data cost bowl"),
        (lambda: minimize("ln(x)+1/x", start=3, rate=0.5), "curve cost"),
        (lambda: minimize("x^2+y^4", start="1,1", rate=0.1), "contours cost"),
        (lambda: minimize("x^2+y^2+z^2", start="1,1,1", rate=0.1), "cost"),
        (lambda: compare(example(), degree=[1, 2]), "data cost"),
        (lambda: compare(*POINTS, rate=[0.01, 0.1, 1]), "cost"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_result_has_its_figures(make, names):
    assert check_figures(make()) == names.split()


VALUES = st.sampled_from([0, 0, 1, 1, -2, 0.1, 3, 2020, 1e-30, 1e30])
TABLES = st.integers(2, 3).flatmap(
    lambda n: st.lists(st.tuples(*[VALUES] * n), min_size=1, max_size=4)
)
OPTIONS = {
    "degree": st.integers(0, 3),
    "intercept": st.booleans(),
    "method": st.sampled_from(["batch", "stochastic", "minibatch", "normal"]),
    "scale": st.sampled_from(["none", "standard", "minmax", "whiten"]),
}
ALWAYS = {"steps": st.sampled_from([0, 1, 20]), "rate": st.sampled_from([1e-9, 0.1, 1e9])}


def test_any_run_can_be_drawn():
    drawn = []

    @settings(max_examples=60)
    @given(
        TABLES, st.fixed_dictionaries(ALWAYS, optional=OPTIONS), st.sampled_from([fitted, trace])
    )
    def draw(rows, options, command):
        try:
            result = command([row[:-1] for row in rows], [row[-1] for row in rows], **options)
        except ValueError:
            drawn.append(False)
        else:
            drawn.append(bool(check_figures(result)))

    draw()
    assert sum(drawn) > 0.6 * len(drawn)


def test_each_stop_has_its_own_line_point_and_caption():
    model = fit(X, Y, rate=0.1, steps=6)
    path = descent([0, 0], 0.1, 6)
    steps, contours = Drawing(model.figures["steps"]), Drawing(model.figures["contours"])
    ends = [[line[0], line[-1]] for line in steps.lines("line")]
    assert ends == [steps.at([(0, a), (4, a + 4 * b)]) for a, b in path]
    assert contours.dots("ring") == [contours.at([theta]) for theta in path]
    assert "this step" in contours.words
    assert [step_of(caption) for caption in captions(model)] == list(range(7))
    costs = [float(re.search(r"J = (\S+)\. ", caption)[1]) for caption in captions(model)]
    assert costs == pytest.approx([float(J(theta)) for theta in path], rel=1e-5)


def test_with_more_parameters_the_point_moves_along_the_cost():
    x = [[0, 1], [1, 0], [2, 2], [4, 1]]
    drawing = Drawing(fit(x, Y, rate=0.05, steps=5).figures["cost"])
    costs = [J(theta, with_ones(x)) for theta in descent([0, 0, 0], 0.05, 5, with_ones(x))]
    assert drawing.dots("ring") == [drawing.at([point]) for point in enumerate(costs)]


@pytest.mark.parametrize("first", [2010, 1_700_000_000], ids=["years", "timestamps"])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_caption_can_be_used_as_it_is_printed(first, degree):
    x, y = range(first, first + 12), YEARS[1]
    model = fit(x, y, degree=degree, scale="standard", rate=0.1, steps=5)
    for caption in captions(model):
        cost = sum((typed_in(caption, a) - b) ** 2 for a, b in zip(x, y)) / 24
        assert cost == pytest.approx(float(re.search(r"J = (\S+)\. ", caption)[1]), rel=1e-3)
    last = [typed_in(captions(model)[-1], value) for value in x]
    assert last == pytest.approx(model.predict(x), abs=pstdev(y) / 1000)


def test_rounding_is_not_shown_as_an_intercept():
    assert captions(fit(*POINTS))[-1].endswith("J = 0. In the data's units, y = 0 + 1·x.")


def test_the_slider_of_a_long_run_stops_at_the_first_steps_and_the_last():
    model = fit(X, Y, rate=0.001, steps=1000)
    path = descent([0.0, 0.0], 0.001, 1000)
    stops = [step_of(caption) for caption in captions(model)]
    assert stops == sorted(set(stops)) and stops[:2] == [0, 1] and stops[-1] == 1000
    assert len(stops) <= 51
    contours = Drawing(model.figures["contours"])
    assert contours.dots("ring") == [contours.at([path[step]]) for step in stops]


def test_a_figure_says_when_a_line_cannot_be_seen():
    drawing = Drawing(fitted(example(), rate=1).figures["steps"])
    assert [bool(line) for line in drawing.lines("line")] == [True, False]
    assert "off the scale" in drawing.words
