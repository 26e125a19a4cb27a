"""`compare`: the same table fitted at several degrees, at several rates or by several methods."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from gdlite import limits
from gdlite.data import as_table
from gdlite.fitting import pictures
from gdlite.fitting.bowl import Bowl
from gdlite.fitting.landscape import Landscape
from gdlite.fitting.model import DescentError, Model, fit
from gdlite.fitting.summary import WHITENED, cost_text, listing, place
from gdlite.formulas import dot
from gdlite.numerals import decimal, just_below, listed
from gdlite.render.blocks import Document, Gallery, Grid, Heading
from gdlite.render.figure import Figure, Mark, series, spanning
from gdlite.render.result import Result

LESSONS = {
    "degree": "A higher degree always fits the training rows at least as well. The held-out cost "
    "predicts each row from all the others: where it rises, the curve is overfitting.",
    "rate": "Too small a rate crawls, and too large a rate overshoots by more at every update.",
    "method": "A batch update reads every row, while the others move after one row or a few. "
    "They gain more from the first pass over the table, and then need time to settle.",
}


def compare(x: Any, y: Any = None, **options: Any) -> Comparison:
    """Fit once for each value in a list given as degree, rate or method. Other options are fit's.

    >>> compare([1, 2, 3, 4, 5], [1, 4, 9, 16, 25], degree=[1, 2, 3]).best
    '2'
    """
    table = as_table(x, y)
    lists = {name: listed(options[name]) for name in LESSONS if options.get(name) is not None}
    varied = [name for name, values in lists.items() if len(values) > 1]
    if len(varied) != 1 or not all(lists.values()):
        raise ValueError(
            "give a list to one of --degree, --rate and --method, as in --degree 1,2,9"
        )
    name = varied[0]
    limits.check(len(lists[name]), limits.COMPARED_RUNS, f"the {name} count", "list fewer")
    options.update({other: values[0] for other, values in lists.items()})
    runs = {}
    for value in lists[name]:
        try:
            model = fit(table, **{**options, name: value})
        except DescentError as error:
            model = error.model
        runs[str(value)] = model
    return Comparison(name, runs)


def held_out_cost(model: Model) -> float | None:
    """Leave-one-out cross-validation of least squares, with no need to refit.

    A row's error, were it held out, is its residual divided by 1 − its leverage.
    None if some row cannot be predicted from the others.
    """
    best, m = model.bowl.best, model.rows
    freedoms = [1 - dot(x, x) / m for x in Bowl(best, "whiten").X]
    if min(freedoms) < 1e-14:
        return None
    misses = [float(error) / free for error, free in zip(best.triangle.directions[-1], freedoms)]
    return min(dot(misses, misses) / 2, 1e300) * model.convention.factor(m)


class Comparison(Result):
    """`runs` holds a Model for each label, and `best` is the label that won."""

    def __init__(self, varied: str, runs: dict[str, Model]) -> None:
        self.varied, self.runs = varied, runs
        self.first = next(iter(runs.values()))

    @cached_property
    def held_out_costs(self) -> dict[str, float | None]:
        runs = self.runs if self.varied == "degree" else {}
        return {label: held_out_cost(run) for label, run in runs.items()}

    @property
    def best(self) -> str | None:
        """Of runs that tie but for rounding, the simplest or the quickest wins."""
        costs = self.held_out_costs or {label: run.cost for label, run in self.runs.items()}
        scores = {k: v for k, v in costs.items() if v is not None and not self.runs[k].failure}
        lowest = min(scores.values(), default=0)
        near = lowest * (1 + 1e-9) + self.first.cost_noise
        tied = {label: self.runs[label] for label in scores if scores[label] <= near}
        return min(tied, key=lambda k: (tied[k].bowl.terms.n, tied[k].steps), default=None)

    def as_json(self) -> dict[str, Any]:
        runs = [{"label": label, **run.as_json()} for label, run in self.runs.items()]
        for run, cost in zip(runs, self.held_out_costs.values()):
            run["held_out_cost"] = cost
        return {"runs": runs, "best": self.best}

    def document(self) -> Document:
        table, best = self.first.table, self.best
        rows = [self._row(label, run) for label, run in self.runs.items()]
        verdict = "No run wins."
        if best is not None:
            measure = (
                "held-out cost" if self.held_out_costs else "cost (in a tie, the fewest updates)"
            )
            among = " of the runs that did not fail" * any(r.failure for r in self.runs.values())
            verdict = f"Best{among}: {self.varied} {best}, with the lowest {measure}."
        if self.varied == "rate" and self.first.max_rate:
            verdict += f" The largest stable rate is {just_below(self.first.max_rate)}."
        notes = dict.fromkeys(n for run in self.runs.values() for n in run.notes if n != WHITENED)
        header = [*max(rows, key=len)]
        return [
            Heading(f"{table.target} against {listing(table.features)}, by {self.varied}", level=1),
            Grid(header, [[row.get(name, "–") for name in header] for row in rows], left=2),
            verdict,
            LESSONS[self.varied],
            " ".join([f"The cost is {self.first.convention.formula}.", *notes]),
        ]

    def _row(self, label: str, run: Model) -> dict[str, str]:
        name = run.convention.name
        row = {self.varied: label, "status": run.status, "updates": f"{run.steps:,}"}
        if self.varied == "method":
            row["rows visited"] = f"{run.recipe.rows_visited(run.steps):,}"
            first_pass = [theta for step, theta in run.path if step <= run.recipe.per_epoch]
            row[f"{name}, one pass"] = cost_text(run.cost_at(first_pass[-1]), run)
        if run.failure != "diverged":
            row[f"{'training' if self.held_out_costs else 'final'} {name}"] = cost_text(
                run.cost, run
            )
        if (held_out := self.held_out_costs.get(label)) is not None and not run.failure:
            row[f"held-out {name}"] = cost_text(held_out, run)
        for query, value in zip(run.queries, run.predictions):
            row[f"at {place(run.features, query)}"] = decimal(value)
        return row

    def gallery(self) -> Document:
        runs = list(self.runs.values())
        labels = [k if self.varied == "method" else f"{self.varied} {k}" for k in self.runs]
        if self.varied == "degree":
            return [Gallery({"data": pictures.data(runs, labels), "cost": self._cost_by_degree()})]
        figures = {"cost": self._early_costs(runs, labels)}
        if self.first.bowl.terms.n <= (2 if self.varied == "method" else 1):
            bowl = self.first.bowl
            paths = [[bowl.locate(r.bowl.curve(at)) for _, at in pictures.in_view(r)] for r in runs]
            framed = [path[:2] if run.failure else path for path, run in zip(paths, runs)]
            land = Landscape(self.first, [theta for path in framed for theta in path])
            marks = [
                Mark("path", list(map(land.place, path)), label, colour)
                for colour, (path, label) in enumerate(zip(paths, labels))
            ]
            figures["paths"] = land.figure(marks)
        return [Gallery(figures)]

    def _early_costs(self, runs: list[Model], labels: list[str]) -> Figure:
        """The part of the runs in which they differ: until the last is nearly at the bottom."""
        figure = pictures.cost_by_step(runs, labels, rows=self.varied == "method")
        start = max(mark.points[0][1] for mark in figure.marks)
        near = self.first.lowest_cost + (start - self.first.lowest_cost) / 200
        ends = [next((x for x, y in m.points if y <= near), m.points[-1][0]) for m in figure.marks]
        return figure._replace(
            x_axis=spanning([0, max(*ends, 4)], 0.02),
            y_axis=spanning([0, start * (2 if any(run.failure for run in runs) else 1.1)], 0.02),
            y_label=f"Cost {self.first.convention.name}",
        )

    def _cost_by_degree(self) -> Figure:
        degrees = {label: run.bowl.terms.degree for label, run in self.runs.items()}
        training = sorted((degrees[k], run.lowest_cost) for k, run in self.runs.items())
        held = sorted((degrees[k], v) for k, v in self.held_out_costs.items() if v is not None)
        lines = {"training": training, "held out": held}
        return series("degree", f"Cost {self.first.convention.name}", lines)
