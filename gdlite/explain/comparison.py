"""A comparison of fits, in words and figures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gdlite.common.language import _, paragraph
from gdlite.common.numerals import decimal, just_below
from gdlite.explain import notation
from gdlite.explain.cost_figures import CostPlot
from gdlite.explain.data_figures import fitted_curves
from gdlite.explain.fit import Prediction, dependence_notes, shown_cost, without_rounding
from gdlite.fitting.batches import rows_visited
from gdlite.fitting.comparison import Compared
from gdlite.fitting.fit import Fit, max_rate, minimum_cost
from gdlite.fitting.surface import hypothesis_at, theta_for
from gdlite.render.axes import Axis, value_axis
from gdlite.render.blocks import Document, Grid, Heading
from gdlite.render.charts import FEW_POINTS, line_chart
from gdlite.render.figure import Figure, Mark, Point

# The axis of cost follows a diverging run up to this many times the others' highest cost, and a
# perfect fit down to this share of it. Any farther would flatten the other curves.
CEILING = 100
FLOOR = 1e-4
LONG_RUN = 100  # updates or rows: beside a longer run, a quick one shows only on a log axis


def status_name(status: str) -> str:
    """A status, as a table shows it."""
    names = {
        "converged": _("converged"),
        "stopped": _("stopped"),
        "diverged": _("diverged"),
        "too-slow": _("too-slow"),
    }
    return names[status]


def run_name(varied: str, label: str, fit: Fit) -> str:
    """A run, as a legend or a sentence names it."""
    if varied == "degree":
        return _("degree {degree}", degree=label)
    if varied == "rate":
        return _("rate {rate}", rate=label)
    return notation.method_name(fit.asked.method)


def document(compared: Compared, predictions: Mapping[str, Sequence[Prediction]]) -> Document:
    """The table of runs, the winner, and the lesson."""
    first = next(iter(compared.fits.values()))
    table = first.table
    places = {"target": table.target, "features": notation.some_names(table.features)}
    titles = {
        "degree": _("{target} against {features}, by degree", **places),
        "rate": _("{target} against {features}, by rate", **places),
        "method": _("{target} against {features}, by method", **places),
    }
    rows = [run_row(compared, label, predictions[label]) for label in compared.fits]
    header = [name for name in max(rows, key=len) if any(row.get(name) for row in rows)]
    grid = Grid(header, [[row.get(name) or "–" for name in header] for row in rows], left=2)
    return [
        Heading(titles[compared.varied], level=1),
        grid,
        paragraph(verdict(compared, first)),
        lesson(compared.varied),
        paragraph(notes(compared, first)),
    ]


def run_costs(compared: Compared, label: str) -> dict[str, float]:
    """Those of a run's costs that exist, for both the table and the figure."""
    fit = compared.fits[label]
    costs = {}
    if fit.status != "diverged":
        costs["final"] = fit.cost
    held_out = compared.held_out_costs.get(label)
    if held_out is not None and not fit.failed:
        costs["held out"] = held_out
    for step, theta in fit.path:
        if step == fit.options.updates_per_epoch and compared.varied == "method":
            costs["one pass"] = shown_cost(fit, theta)
    return {kind: without_rounding(fit, cost) for kind, cost in costs.items()}


def run_row(compared: Compared, label: str, predictions: Sequence[Prediction]) -> dict[str, str]:
    """One run's cells, by their headings."""
    fit = compared.fits[label]
    name = fit.asked.convention.name
    varied = {"degree": _("degree"), "rate": _("rate"), "method": _("method")}[compared.varied]
    row = {varied: label, _("status"): status_name(fit.status), _("updates"): f"{fit.steps:,}"}
    if compared.varied == "method":
        row[_("rows visited")] = f"{rows_visited(fit.options, fit.steps):,}"
    headings = {
        "one pass": _("{cost}, one pass", cost=name),
        "final": _("final {cost}", cost=name),
        "held out": _("held-out {cost}", cost=name),
    }
    if compared.varied == "degree":
        headings["final"] = _("training {cost}", cost=name)
    costs = run_costs(compared, label)
    for kind, heading in headings.items():
        row[heading] = decimal(costs[kind]) if kind in costs else ""
    for point, value in predictions:
        where = notation.point_text(fit.table.features, point)
        row[_("at {point}", point=where)] = decimal(value)
    return row


def verdict(compared: Compared, first: Fit) -> list[str]:
    """Which run won and, among rates, which are stable."""
    if compared.best is None:
        sentences = [_("No run wins.")]
    elif compared.varied == "degree":
        best = run_name(compared.varied, compared.best, compared.fits[compared.best])
        sentences = [_("Best: {run}, with the lowest held-out cost.", run=best)]
    else:
        best = run_name(compared.varied, compared.best, compared.fits[compared.best])
        sentences = [
            _("Best: {run}, with the lowest cost (in a tie, the fewest updates).", run=best)
        ]
    if compared.best and any(fit.failed for fit in compared.fits.values()):
        sentences.append(_("A run that failed cannot win."))
    limit = max_rate(first.surface, first.options) if compared.varied == "rate" else None
    if limit:
        sentences.append(_("Descent is stable below the rate {limit}.", limit=just_below(limit)))
    return sentences


def lesson(varied: str) -> str:
    """What such a comparison shows."""
    if varied == "degree":
        return _(
            "A higher degree always fits the training rows at least as well. The held-out cost "
            "predicts each row from all the others: where it rises, the curve is overfitting."
        )
    if varied == "rate":
        return _(
            "Too small a rate crawls, and too large a rate overshoots by more at every update."
        )
    return _(
        "A batch update reads every row, while the others move after one row or a few. "
        "They gain more from the first pass over the table, and then need time to settle."
    )


def notes(compared: Compared, first: Fit) -> list[str]:
    """The cost, the notes of the table and of the runs, and the options that no run had use for."""
    sentences = [_("The cost is {formula}.", formula=notation.cost_formula(first.asked.convention))]
    if compared.varied == "degree" and any(f.status == "stopped" for f in compared.fits.values()):
        sentences.append(
            _("The held-out cost is that of the optimum, which a stopped run has not reached.")
        )
    sentences += first.table.notes
    for fit in compared.fits.values():
        sentences += [note for note in dependence_notes(fit) if note not in sentences]
    return sentences + notation.unused_option_notes(*[fit.asked for fit in compared.fits.values()])


def figures(compared: Compared) -> dict[str, Figure]:
    """The curves and the costs by degree; or the costs by step, and the paths."""
    fits = {run_name(compared.varied, label, fit): fit for label, fit in compared.fits.items()}
    if compared.varied == "degree":
        diverged = [label for label, fit in fits.items() if fit.status == "diverged"]
        note = [_("Diverged, and not drawn: {runs}.", runs=", ".join(diverged))] if diverged else []
        return {
            "data": fitted_curves(fits).adding([], note),
            "cost": cost_by_degree(compared).adding([], note),
        }
    result = {"cost": learning_curves(fits, by_rows=compared.varied == "method")}
    n = len(next(iter(fits.values())).theta)
    if n == 1 or (n == 2 and compared.varied == "method"):
        result["paths"] = paths(fits)
    return result


def paths(fits: Mapping[str, Fit]) -> Figure:
    """Every run's path, on the first run's surface."""
    first = next(iter(fits.values()))
    routes = {}
    framed = []
    for label, fit in fits.items():
        curves = [hypothesis_at(fit.surface, theta) for step, theta in fit.path]
        routes[label] = [theta_for(first.surface, curve) for curve in curves]
        framed += routes[label][:1] if fit.status == "diverged" else routes[label]
    plot = CostPlot(first, framed)
    marks = []
    for colour, (label, route) in enumerate(routes.items()):
        # The dots of many small noisy steps would merge into a band that hides the other paths.
        kind = "line" if fits[label].options.is_stochastic and len(route) > FEW_POINTS else "path"
        points = [plot.place(theta) for theta in route]
        marks.append(Mark(kind, points, label, colour, dashed=True))
    return plot.figure(marks)


def learning_curves(fits: Mapping[str, Fit], by_rows: bool) -> Figure:
    """Each run's cost against its updates, or against the rows that they read."""
    lines: dict[str, list[Point]] = {}
    stable_costs = []
    for label, fit in fits.items():
        line = lines[label] = []
        for step, theta in fit.path:
            x = rows_visited(fit.options, step) if by_rows else step
            if by_rows and line:  # the cost stays level while an update reads its rows
                line.append((x, line[-1][1]))
            line.append((x, shown_cost(fit, theta)))
        if fit.status != "diverged":
            stable_costs += [cost for x, cost in line]
    name = fit.asked.convention.name
    title = _("{cost} as the descent goes on", cost=name)
    figure = line_chart(title, _("rows visited") if by_rows else _("update"), name, lines)
    if figure.x_axis.high > LONG_RUN:
        figure = figure._replace(x_axis=Axis(-0.2, 1.2 * figure.x_axis.high, log=True, offset=1))
    if not stable_costs:
        return figure
    highest = max(stable_costs)
    floor = without_rounding(fit, minimum_cost(fit)) or FLOOR * highest
    if any(fit.status == "diverged" for fit in fits.values()):
        highest *= CEILING
    return figure._replace(y_axis=value_axis([max(min(stable_costs), floor), highest]))


def cost_by_degree(compared: Compared) -> Figure:
    """The training cost and the held-out cost, as the table has them."""
    lines: dict[str, list[Point]] = {"final": [], "held out": []}
    for label, fit in compared.fits.items():
        for kind, cost in run_costs(compared, label).items():
            lines[kind].append((fit.surface.terms.degree, cost))
    name = fit.asked.convention.name
    lines = {_("training"): sorted(lines["final"]), _("held out"): sorted(lines["held out"])}
    return line_chart(_("{cost} by degree", cost=name), _("degree"), name, lines)
