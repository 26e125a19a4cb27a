"""Figures of the data with curves through it, and of the cost as a run goes on."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from gdlite.common.language import _
from gdlite.explain.fit import Prediction, shown_cost
from gdlite.fitting.features import Hypothesis, predict
from gdlite.fitting.fit import Fit
from gdlite.render.axes import Axis, between, spanning
from gdlite.render.charts import line_chart
from gdlite.render.figure import INK, Figure, Mark

MAX_DOTS = 1500
MARGIN = 0.5  # for a curve above and below the data, as a share of y's range


class DataPlot:
    """One table's data, ready to have curves drawn on it."""

    def __init__(self, fit: Fit, predictions: Sequence[Prediction] = ()) -> None:
        """Find the span of x, which holds the data and the points predicted at."""
        self.table = fit.table
        self.has_one_feature = len(self.table.features) == 1
        self.spots = []
        if self.has_one_feature:
            self.spots = [(float(point[0]), float(value)) for point, value in predictions]
        xs = [min(self.table.columns[0]), max(self.table.columns[0])]
        xs += [x for x, y in self.spots]
        if not fit.hypothesis.terms.intercept:
            xs.append(0.0)
        self.span = Axis(min(xs), max(xs)) if min(xs) < max(xs) else spanning(xs)

    def sample(self, most: int) -> list[int]:
        """The indices of at most `most` rows: always the same ones."""
        m = len(self.table.y)
        return random.Random(0).sample(range(m), min(m, most))

    def curve(self, hypothesis: Hypothesis, max_dots: int = MAX_DOTS) -> Mark:
        """The curve over x or, for several features, its predictions against the actual values."""
        if self.has_one_feature:
            xs = between(self.span.low, self.span.high, 200 if hypothesis.terms.degree > 1 else 8)
            return Mark("line", list(zip(xs, map(float, predict(hypothesis, [xs])))))
        rows = self.sample(max_dots)
        features = [[column[i] for i in rows] for column in self.table.columns]
        actual = [self.table.y[i] for i in rows]
        return Mark("dots", list(zip(actual, map(float, predict(hypothesis, features)))))

    def figure(self, title: str, curves: list[Mark], margin: float = MARGIN) -> Figure:
        """The curves with the data, on a y axis that does not follow them too far from it."""
        table = self.table
        ys = [min(table.y), max(table.y), *[y for x, y in self.spots]]
        farthest = spanning(ys, margin)
        predicted = [y for curve in curves for x, y in curve.points]
        y_axis = spanning(ys + [y for y in predicted if farthest.holds(y)])
        notes = []
        if not all(y_axis.holds(y) for y in predicted):
            notes.append(_("Some predictions are off the scale."))

        if self.has_one_feature:
            dots = [(table.columns[0][i], table.y[i]) for i in self.sample(MAX_DOTS)]
            marks = [Mark("dots", dots, _("data"), INK), *curves]
            if self.spots:
                marks.append(Mark("spot", self.spots, _("prediction"), 1))
            x_axis = spanning([self.span.low, self.span.high])
            labels = table.features[0], table.target
        else:
            dots = list(curves[0].points) if curves else []
            x_axis = spanning(ys, 0.15)
            diagonal = [(x_axis.low, x_axis.low), (x_axis.high, x_axis.high)]
            marks = [Mark("thin", diagonal, _("a perfect fit"), INK), *curves]
            labels = (
                _("actual {target}", target=table.target),
                _("predicted {target}", target=table.target),
            )
        if len(dots) < len(table.y):
            notes.append(
                _("{shown:,} of the {m:,} rows are drawn.", shown=len(dots), m=len(table.y))
            )
        return Figure(title, labels[0], labels[1], marks, x_axis, y_axis, notes)


def fitted_curves(fits: Mapping[str, Fit], predictions: Sequence[Prediction] = ()) -> Figure:
    """The data, and the curve that each fit ended on, under its label."""
    plot = DataPlot(next(iter(fits.values())), predictions)
    curves = []
    for colour, (label, fit) in enumerate(fits.items()):
        if fit.status != "diverged":
            curve = plot.curve(fit.hypothesis, MAX_DOTS // len(fits))
            curves.append(curve._replace(label=label, colour=colour, dashed=True))
    return plot.figure(_("The data and the fit"), curves)


def cost_by_step(fit: Fit) -> Figure:
    """The cost of a fit against its updates."""
    name = fit.asked.convention.name
    line = [(step, shown_cost(fit, theta)) for step, theta in fit.path]
    return line_chart(_("{cost} as the descent goes on", cost=name), _("update"), name, {"": line})
