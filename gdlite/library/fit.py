"""`fit`, and the model that it returns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Union

from gdlite.common import limits
from gdlite.common.language import _
from gdlite.common.numerals import Columns, Number, in_floats
from gdlite.explain import fit as words
from gdlite.explain.data_figures import cost_by_step, fitted_curves
from gdlite.explain.gallery import gallery
from gdlite.fitting import fit as fitting
from gdlite.fitting.fit import Fit, Snapshot
from gdlite.fitting.options import Keywords, read_table_options
from gdlite.fitting.reduction import Progress, no_progress
from gdlite.library.predicting import predicted_values, predictions_at, read_queries
from gdlite.library.result import Result
from gdlite.render.blocks import Document, Sketch
from gdlite.tables.given import as_table
from gdlite.tables.table import Table

if TYPE_CHECKING:
    from typing import Unpack  # Unpack[Keywords] says that **keywords are those of Keywords

Data = Union[Table, Iterable[float], Iterable[Iterable[float]]]


class Model(Result):
    """A fitted model: see `theta`, `predict`, `status`, `cost`, `r_squared` and `history`."""

    def __init__(self, fit: Fit, queries: Columns) -> None:
        """Keep a finished fit, and predict at the points that came with it."""
        self.fit = fit
        self.table = fit.table
        self.features = self.table.features
        self.rows = fit.asked.m
        self.theta = fit.theta  # intercept first, in the data's own units
        self.scaled_theta = list(fit.path[-1].theta)  # in the units that the descent used
        self.status = fit.status
        self.steps = fit.steps
        self.cost = fit.cost
        self.r_squared = fit.r_squared
        self.predicted = [] if fit.failed else predictions_at(fit.hypothesis, queries)
        self.predictions = [prediction.value for prediction in self.predicted]
        self.exit_status = 1 if fit.failed else 0

    @property
    def max_rate(self) -> float | None:
        """The rate below which batch descent is stable. None for the other methods."""
        return fitting.max_rate(self.fit.surface, self.fit.options)

    @property
    def history(self) -> list[Snapshot]:
        """(step, θ in the data's units, cost): every step at first, thinned on a long run."""
        return fitting.history(self.fit)

    @property
    def flags(self) -> str:
        """The flags that repeat the settings that gdlite chose."""
        return words.flags(self.fit)

    @property
    def notes(self) -> list[str]:
        """How the table was read, and the settings chosen."""
        return words.notes(self.fit)

    def predict(self, x: Data | float) -> list[Number]:
        """The prediction for each number, or row of numbers, in the data's own units."""
        if self.fit.failed:
            raise ValueError(_("this fit failed, so it predicts nothing"))
        return predicted_values(self.fit.hypothesis, read_queries(x, self.table))

    def document(self) -> Document:
        """The fit in words, under a sketch."""
        if self.fit.failed:
            figure = cost_by_step(self.fit)
        else:
            figure = fitted_curves({"h(x)": self.fit}, self.predicted)
        return [words.title(self.fit), Sketch(figure), *words.summary(self.fit, self.predicted)]

    def report(self) -> Document:
        """The words, and then every figure."""
        return self.document() + gallery(self.fit, self.predicted)

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        failed = self.fit.failed
        diverged = self.status == "diverged"
        return {
            "status": self.status,
            "theta": None if failed else in_floats(self.theta),
            "scaled_theta": None if failed else self.scaled_theta,
            "optimum": in_floats(words.optimum_theta(self.fit)),
            "features": self.features,
            "target": self.table.target,
            "rows": self.rows,
            "steps": self.steps,
            "cost": None if diverged else self.cost,
            "r_squared": None if diverged else self.r_squared,
            "predictions": in_floats(self.predictions),
            "max_rate": self.max_rate,
            "flags": self.flags,
            "notes": [words.failure(self.fit), *self.notes] if failed else self.notes,
        }


class DescentError(ArithmeticError):
    """A descent diverged or was too slow. `model` holds the run so far."""

    def __init__(self, model: Model) -> None:
        """Keep the model."""
        super().__init__(model)
        self.model = model

    def __str__(self) -> str:
        """Why it failed, and what would work."""
        return words.failure(self.model.fit)


def fit(
    x: Data,
    y: Iterable[float] | None = None,
    *,
    exact: bool = False,
    predict: Data | float | None = None,
    progress: Progress = no_progress,
    **keywords: Unpack[Keywords],
) -> Model:
    """Fit y against x, which holds numbers or rows of numbers; or fit a Table.

    With no rate, this chooses settings that reach the least-squares answer. With a rate, it runs
    exactly the settings given. Bad input raises ValueError, and a failed descent DescentError.

    The other keywords are the flags of `gdlite fit --help`: degree=1, intercept=True,
    method="batch", cost="J", rate, decay, start, steps, epochs, batch_size=10, order="shuffle",
    seed=0 and scale.

    >>> model = fit([1, 2, 3], [3, 5, 7])
    >>> [round(value, 9) for value in model.theta + model.predict([10])]
    [1.0, 2.0, 21.0]
    """
    table = as_table(x, y)
    raw, options = read_table_options(table, keywords, "shuffle", limits.STEPS)
    queries = read_queries(predict, table)
    if options.line_search and options.method != "normal":
        raise ValueError(_("--rate exact goes with trace and minimize: here, leave out --rate"))
    if exact and options.method != "normal":
        raise ValueError(_("--exact goes with --method normal; trace shows a descent in fractions"))
    solve = fitting.solve_exactly if exact else fitting.fit_table
    model = Model(solve(table, raw, options, progress), queries)
    if model.fit.failed:
        raise DescentError(model)
    return model
