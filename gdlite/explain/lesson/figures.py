"""The lesson's figures, each after a sentence that names its data and says what to look at."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Numbers, decimal
from gdlite.explain.cost_figures import CostPlot
from gdlite.explain.lesson import examples
from gdlite.explain.lesson.examples import ADS, ADS_IN_HUNDREDS, HOUSES, THREE, Data, Run, trained
from gdlite.fitting.fit import fit_table
from gdlite.fitting.options import read_table_options
from gdlite.fitting.reduction import no_progress
from gdlite.formulas import Vector, h, powers
from gdlite.render.axes import Axis, between, spanning
from gdlite.render.blocks import Document, Gallery, Switch
from gdlite.render.figure import INK, Figure, Mark
from gdlite.tables.table import Table

Models = dict[str, Vector]  # each θ under its label
Runs = dict[str, Run]

RATES = (0.003, 0.01, 0.03, 0.1, 0.2, 0.4, 0.5, 0.55, 0.58, 0.6)  # on the slider
OPENING_RATE = RATES.index(0.55)  # it zigzags, which shows most on paper
CLICKS = Axis(0, 780)
COSTS = Axis(200, 2e6, log=True)


def data_figure(
    title: str, data: Data, labels: Sequence[str], models: Models, y_axis: Axis
) -> Figure:
    """Training examples, with labelled models."""
    x_axis = spanning([0, *data.x])
    marks = [Mark("dots", list(zip(*data)), _("training examples"), INK)]
    for colour, (label, theta) in enumerate(models.items()):
        xs = between(x_axis.low, x_axis.high, 80)
        curve = [(x, h(theta, powers(x, len(theta) - 1))) for x in xs]
        marks.append(Mark("line", curve, label, colour, dashed=True))
    return Figure(title, labels[0], labels[1], marks, x_axis, y_axis)


def ads_figure(data: Data, x_label: str, degrees: Sequence[int]) -> Figure:
    """Advertisements, with the best polynomial of each degree."""
    names = {1: _("line"), 2: _("parabola"), 4: _("degree 4")}
    models = {names[degree]: trained(data, degree) for degree in degrees}
    return data_figure(_("Invented advertisements"), data, [x_label, _("clicks")], models, CLICKS)


def houses_figure(models: Models, y_axis: Axis) -> Figure:
    """The houses, with labelled lines."""
    return data_figure(_("Invented houses"), HOUSES, [_("size"), _("price")], models, y_axis)


def cost_plot(data: Data, points: Sequence[Vector]) -> CostPlot:
    """J around its optimum and these points. With one number in each, they have no intercept."""
    table = Table(data)
    keywords = {"method": "normal", "intercept": len(points[0]) == 2}
    terms, options = read_table_options(table, keywords, "shuffle", limits.STEPS)
    return CostPlot(fit_table(table, terms, options, no_progress), points)


def with_spots(plot: CostPlot, models: Models) -> Figure:
    """The cost, with a spot for each labelled θ, in the colour that `data_figure` gives it."""
    spots = []
    for colour, (label, theta) in enumerate(models.items()):
        spots.append(Mark("spot", [plot.place(theta)], label, colour))
    return plot.figure(spots)


def advertising() -> Gallery:
    """The best line, and its prediction at 200."""
    spot = Mark("spot", [(200, h(trained(ADS), [1, 200]))], _("prediction"), 1)
    figure = ads_figure(ADS, _("spending"), [1]).adding([spot])
    words = _("Here are the twenty advertisements and that line. The large dot is h(200).")
    return Gallery({"advertising": figure}, introduction=words)


def polynomial() -> Gallery:
    """A line and a parabola."""
    figure = ads_figure(ADS, _("spending"), [1, 2])
    words = _(
        "On the same advertisements, the best line is too low at both ends and too high in the "
        "middle. The best parabola follows the bend."
    )
    return Gallery({"polynomial": figure}, introduction=words)


def five_lines() -> Gallery:
    """Five lines through the origin, and their costs."""
    slopes: Models = {f"θ₁ = {slope:g}": [slope] for slope in between(0, 2, 4)}
    models: Models = {label: [0, *theta] for label, theta in slopes.items()}
    lines = data_figure(_("Five candidate lines"), THREE, "xy", models, Axis(-0.3, 6.3))
    parabola = with_spots(cost_plot(THREE, [[0]]), slopes)
    words = _(
        "Each of those five lines is one point on the graph of J, in the same colour. The better "
        "the line fits the three points, the lower its point lies."
    )
    return Gallery({"candidates": lines, "parabola": parabola}, introduction=words)


def houses() -> Document:
    """The bowl, and three lines beside their three points on its contours."""
    plot = cost_plot(HOUSES, examples.GUESSES)
    models: Models = {f"θ = {theta}": theta for theta in examples.GUESSES}
    pair = {"lines": houses_figure(models, Axis(0, 850)), "contours": with_spots(plot, models)}
    words = _(
        "Each of those three lines is one point on the contours of J, in the same colour. The best "
        "of them lies nearest to the centre."
    )
    bowl_words = _("This is the same J from the side. The cross at the bottom is the optimum.")
    return [
        Gallery(pair, introduction=words),
        Gallery({"bowl": plot.bowl(examples.GUESSES[:1])}, introduction=bowl_words),
    ]


def function_figure(title: str, g: Callable[[float], float], xs: Numbers, span: Numbers) -> Figure:
    """A descent through these x, on the curve of g between the ends of `span`."""
    curve = [(x, g(x)) for x in between(*span)]
    path = [(x, g(x)) for x in xs]
    marks = [
        Mark("line", curve, "g(x)"),
        Mark("path", path, _("the descent"), 1),
        Mark("ring", path[:1], _("start"), INK),
    ]
    return Figure(title, "x", "g", marks, spanning(span), spanning([y for x, y in curve]))


def two_rates() -> Gallery:
    """A small rate and a large one on the parabola."""
    pair = {}
    for name, eta in [("small-rate", 0.1), ("large-rate", 1.1)]:
        xs = examples.parabola_steps(3, eta)
        pair[name] = function_figure(f"η = {eta}", lambda x: (x - 1) ** 2, xs, [-3.3, 5.3])
    words = _(
        "Here are four updates on g from x = 3. At η = 0.1 they walk towards the minimum, in ever "
        "shorter steps. At η = 1.1 each jumps over it, and lands higher than before."
    )
    return Gallery(pair, introduction=words)


def valleys() -> Gallery:
    """Two starts on the curve with two valleys."""
    pair = {}
    for name, start in [("shallow-valley", 2), ("deep-valley", -2)]:
        title = _("From x = {start}", start=start)
        xs = examples.valley_steps(start)
        pair[name] = function_figure(title, lambda x: x**4 - 3 * x**2 + x, xs, [-2.1, 2.1])
    words = _("Here are those two runs at η = 0.02. Neither climbs the hill between the valleys.")
    return Gallery(pair, introduction=words)


def tangents() -> Gallery:
    """The slopes of J at three points."""
    words = _(
        "Here is J for the three points again, with its tangents at θ₁ = 1, 1.5 and 2. The farther "
        "from the optimum, the steeper they are."
    )
    return Gallery({"tangents": cost_plot(THREE, [[0]]).tangents([2])}, introduction=words)


def runs_figures(name: str, runs: Runs, x_label: str, first_colour: int = 0) -> dict[str, Figure]:
    """The paths of runs on the same data, and their cost curves."""
    paths = []
    curves = []
    for colour, (label, run) in enumerate(runs.items(), first_colour):
        paths.append(Mark("path", run.path, label, colour))
        curves.append(Mark("line", run.costs, label, colour, dashed=True))
    x_axis = spanning([epoch for epoch, cost in run.costs])
    return {
        name: cost_plot(run.data, run.path).figure(paths),
        f"{name}-cost": Figure(_("The cost curve"), x_label, "J", curves, x_axis, COSTS),
    }


def rates(typical: Runs) -> Gallery:
    """The cost curves of some typical runs, and a slider for the learning rate of one more."""
    runs = [examples.run(ADS_IN_HUNDREDS, alpha) for alpha in RATES]
    paths = []
    curves = []
    captions = []
    for i, run in enumerate(runs):
        paths.append(Mark("path", run.path, _("the chosen α"), 3, frame=i))
        curves.append(paths[i]._replace(points=run.costs))
        cost = decimal(run.costs[-1][1], 3)
        captions.append(_("At α = {alpha}, J ends at {cost}.", alpha=RATES[i], cost=cost))
    contours = cost_plot(ADS_IN_HUNDREDS, runs[OPENING_RATE].path).figure(paths)
    costs = runs_figures("rate", typical, _("update"))["rate-cost"].adding(curves)
    pair = {
        "rate": contours._replace(opening_frame=OPENING_RATE),
        "rate-cost": costs._replace(opening_frame=OPENING_RATE),
    }
    words = _(
        "Here is the path of 40 updates on those data, for one chosen α. Its cost curve, J against "
        "the updates, is drawn with the three of the table. Each mark on the axis of J is ten "
        "times the last."
    )
    task = _("Try it: find the rate that ends with the lowest J, and the smallest that diverges.")
    return Gallery(pair, captions, words, task, _("Learning rate α"))


def each_run(runs: Runs, sentences: dict[str, str], x_label: str) -> dict[str, Gallery]:
    """A gallery for each run, with the name and the sentence that are at its place."""
    galleries = {}
    for colour, (label, name) in enumerate(zip(runs, sentences)):
        pair = runs_figures(name, {label: runs[label]}, x_label, colour)
        galleries[label] = Gallery(pair, introduction=sentences[name])
    return galleries


def scaling(runs: Runs) -> Switch:
    """The unscaled run and the scaled one."""
    sentences = {
        "unscaled": _(
            "On the unscaled advertisements at α = 0.00005, θ soon reaches the floor of a long "
            "valley, and all but stops. Compare the two axes: the valley is far narrower than it "
            "looks. The cost curve seems finished, far from the optimum."
        ),
        "scaled": _(
            "On the scaled advertisements at α = 0.5, the contours are circles, and every step "
            "points straight at the optimum."
        ),
    }
    task = _("Try it: switch scaling on and off. Which parameter is left behind without it?")
    return Switch(task, each_run(runs, sentences, _("update")))


def three_descents(runs: Runs) -> Switch:
    """The three descents together, and each alone."""
    words = _(
        "Here are those three runs of 20 epochs, on the scaled advertisements at α = 0.2. See how "
        "far each has come after one epoch."
    )
    together = Gallery(runs_figures("three-descents", runs, _("epoch")), introduction=words)
    sentences = {
        "batch": _(
            "On the scaled advertisements at α = 0.2, batch descent makes 20 updates in its 20 "
            "epochs, and each lowers J."
        ),
        "stochastic": _(
            "On the scaled advertisements at α = 0.2, stochastic descent makes 400 updates. It "
            "arrives first, and never rests."
        ),
        "minibatch": _(
            "On the scaled advertisements at α = 0.2, mini-batch descent makes 80 updates, and "
            "jitters far less."
        ),
    }
    task = _("Try it: switch between the descents. Which is the fastest, and which the steadiest?")
    return Switch(task, {_("All three"): together, **each_run(runs, sentences, _("epoch"))})


def overfitting() -> Gallery:
    """Three degrees through five advertisements, with the other fifteen."""
    figure = ads_figure(examples.SEEN, _("spending, scaled"), examples.DEGREES)
    crosses = Mark("cross", list(zip(*examples.HELD_OUT)), _("held-out examples"), 6)
    words = _(
        "Degree 4 passes through all five training examples, but swings away from the held-out "
        "ones between them. The parabola misses a little, and predicts best."
    )
    return Gallery({"overfitting": figure.adding([crosses])}, introduction=words)
