"""The figures of the two notes, drawn afresh."""

from __future__ import annotations

from gdlite.core.comparison import compare_fits
from gdlite.exam.landscape import explore
from gdlite.exam.long_run import long_run
from gdlite.exam.problem import work_out
from gdlite.exam.topics import formula_problem
from gdlite.explain import comparison
from gdlite.explain.cost_figures import CostPlot
from gdlite.explain.data_figures import fitted_curves
from gdlite.explain.fit import Prediction
from gdlite.explain.gallery import gallery
from gdlite.explain.landscape import landscape_figure
from gdlite.explain.lesson import parts
from gdlite.explain.lesson.note2 import DEGREES
from gdlite.explain.lesson.parts import fitted, pair
from gdlite.formulas import h
from gdlite.language import _
from gdlite.numerals import in_floats, show
from gdlite.render.axes import spanning
from gdlite.render.blocks import Gallery
from gdlite.render.figure import INK, Figure, Mark
from gdlite.tables.inline import example
from gdlite.tables.table import Table


def galleries() -> dict[str, Gallery]:
    """Every figure, by the name under which the lesson asks for it."""
    return {
        **three_point_galleries(),
        **house_galleries(),
        **function_galleries(),
        **ad_galleries(),
    }


def three_point_galleries() -> dict[str, Gallery]:
    """The five lines, their costs, and the tangents."""
    table = Table([parts.THREE_X, parts.THREE_Y])
    plot = CostPlot(fitted(table, intercept=False, method="normal"), [[0], [2]])
    lines = []
    spots = []
    for colour, theta1 in enumerate(parts.CANDIDATES):
        label = f"θ₁ = {show(theta1)}"
        lines.append(
            Mark("line", [(0, 0), (3, float(h([theta1], [3])))], label, colour, dashed=True)
        )
        spots.append(Mark("spot", [plot.place([float(theta1)])], label, colour))
    points = Mark("spot", list(zip(parts.THREE_X, parts.THREE_Y)), _("data"), INK)
    candidates = Figure(
        _("Five candidate lines"), "x", "y", [*lines, points], spanning([0, 3]), spanning([0, 6])
    )
    return {
        "five lines": pair(candidates=candidates, parabola=plot.figure(spots)),
        "tangents": pair(tangents=plot.tangents([2])),
    }


def house_galleries() -> dict[str, Gallery]:
    """Three lines beside their three points on the contours, and the bowl."""
    table = Table([parts.HOUSE_SIZES, parts.HOUSE_PRICES])
    guesses = [in_floats(theta) for theta in parts.GUESSES]
    plot = CostPlot(fitted(table, method="normal"), guesses)
    marks = [Mark("dots", list(zip(parts.HOUSE_SIZES, parts.HOUSE_PRICES)), _("data"), INK)]
    spots = []
    for colour, theta in enumerate(guesses):
        label = f"θ = ({show(theta[0])}, {show(theta[1])})"
        marks.append(
            Mark(
                "line",
                [(size, h(theta, [1, size])) for size in (0, 550)],
                label,
                colour,
                dashed=True,
            )
        )
        spots.append(Mark("spot", [plot.place(theta)], label, colour))
    invented = [_("The houses are invented.")]
    lines = Figure(
        _("Three lines"),
        _("size"),
        _("price"),
        marks,
        spanning([0, 550]),
        spanning([0, 800]),
        invented,
    )
    scaled = fitted(table, method="normal", scale="standard")  # unscaled, the bowl is a trough
    return {
        "contours": pair(lines=lines, contours=plot.figure(spots)._replace(notes=invented)),
        "bowl": pair(bowl=CostPlot(scaled, []).bowl([scaled.path[0].theta])),
    }


def descent_figure(title: str, formula: str, start: int, rate: str, steps: int) -> Figure:
    """A run on the curve of a formula."""
    problem = formula_problem(formula, start, rate=rate)
    working = work_out(problem, steps)
    around = explore(problem, working, long_run(problem, working))
    return landscape_figure(problem, working, around)._replace(title=title)


def function_galleries() -> dict[str, Gallery]:
    """Two rates on the parabola, and two starts on the curve with two valleys."""
    small = descent_figure(_("η = 0.1 walks down"), "(x - 1)^2", 3, "0.1", 8)
    large = descent_figure(_("η = 1.1 jumps ever farther"), "(x - 1)^2", 3, "1.1", 5)
    shallow = descent_figure(_("From 2: the shallow valley"), parts.TWO_VALLEYS, 2, "0.02", 40)
    deep = descent_figure(_("From −2: the deep valley"), parts.TWO_VALLEYS, -2, "0.02", 40)
    return {
        "rates": pair(small_rate=small, large_rate=large),
        "valleys": pair(shallow_valley=shallow, deep_valley=deep),
    }


def ad_galleries() -> dict[str, Gallery]:
    """The advertisements: their line, its descent, three degrees and three methods."""
    table = example()
    line = fitted(table, cost="E", scale="standard", rate="0.015", steps=20)
    best = fitted(table, cost="E")
    at_200 = Prediction([200], h(best.theta, [1, 200]))
    slider = next(block for block in gallery(line) if isinstance(block, Gallery))

    by_degree = {str(k): fitted(table, cost="E", degree=k, method="normal") for k in DEGREES}
    degrees = comparison.figures(compare_fits("degree", by_degree))
    by_method = {}
    for method in ("batch", "stochastic", "minibatch"):
        keywords = {"method": method, "batch_size": 4, "order": "random", "steps": 30}
        by_method[method] = fitted(table, scale="standard", rate="0.2", **keywords)
    methods = comparison.figures(compare_fits("method", by_method))
    return {
        "advertising": pair(advertising=fitted_curves({"h(x)": best}, [at_200])),
        "descent": slider._replace(figures=dict(zip(["steps", "path"], slider.figures.values()))),
        "overfitting": pair(overfitting=degrees["data"], held_out=degrees["cost"]),
        "three descents": pair(three_descents=methods["paths"], three_costs=methods["cost"]),
    }
