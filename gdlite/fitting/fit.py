"""From a table to θ: the whole of a fit, in order.

1. Reduce the table.
2. Put it in the units of a scale, which the user or gdlite chooses.
3. Descend, at a rate that the user or gdlite chooses, until there is a reason to end.
4. Rewrite the last θ in the data's own units.

A Fit has its θ, status and cost when it is made. The functions at the end work out the rest.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from gdlite.common.language import _
from gdlite.common.numerals import Number, is_exact
from gdlite.common.typed import exact
from gdlite.fitting import hyperparameters
from gdlite.fitting.conventions import Convention
from gdlite.fitting.exact import check_exact_digits, check_exact_size, exact_solution
from gdlite.fitting.features import Hypothesis, Terms, term_count
from gdlite.fitting.options import Options
from gdlite.fitting.reduction import (
    Progress,
    ReducedTable,
    minimum_E,
    optimum,
    reduce_table,
    total_sum_of_squares,
)
from gdlite.fitting.scaling import rescaled_theta
from gdlite.fitting.stability import stable_limit
from gdlite.fitting.stopping import Checkpoint, Run, run_descent
from gdlite.fitting.surface import (
    CostSurface,
    hypothesis_at,
    make_surface,
    objective,
    table_rows,
    theta_for,
    zero_dropped_terms,
)
from gdlite.formulas import Vector
from gdlite.tables.table import Table

USUAL_EPOCHS = 100  # for stochastic descent at the user's rate, which may never converge
# Rounding error in the predictions, relative to the spread of y and to the size of y.
Y_SPREAD_ROUNDOFF = 1e-13
Y_NORM_ROUNDOFF = 1e-15


class Fit(NamedTuple):
    """A finished fit."""

    surface: CostSurface
    asked: Options  # as the user gave them
    options: Options  # as they were run, with whatever gdlite chose
    path: list[Checkpoint]
    status: str
    hypothesis: Hypothesis
    theta: list[Number]  # in the data's units
    cost: float
    r_squared: float | None
    dependent: list[int]  # the terms whose θⱼ was held at 0

    @property
    def table(self) -> Table:
        """The table that was fitted."""
        return self.surface.reduced.table

    @property
    def steps(self) -> int:
        """The number of updates made."""
        return self.path[-1].step

    @property
    def failed(self) -> bool:
        """Whether it diverged or was too slow."""
        return self.status in ("diverged", "too-slow")


class Snapshot(NamedTuple):
    """θ in the data's units, and its cost, after `step` updates."""

    step: int
    theta: list[float]
    cost: float


def fit_table(table: Table, raw: Terms, asked: Options, progress: Progress) -> Fit:
    """Fit by descent, or by the normal equation if that is the method."""
    reduced = reduce_table(table, raw, progress)
    if asked.method == "normal":
        return solve_directly(reduced, asked)

    if asked.rate is None:
        surface = hyperparameters.choose_surface(reduced, asked)
    else:
        surface = make_surface(reduced, asked.scale or "none")
    start = starting_point(surface, asked)
    rows = table_rows(surface) if asked.is_stochastic else surface.reduced_rows

    options = asked
    if asked.rate is None:
        options = hyperparameters.choose_rate(surface, asked, start, rows.X)
    elif asked.is_stochastic and asked.steps is None:
        options = asked._replace(steps=USUAL_EPOCHS * asked.updates_per_epoch)
    run = run_descent(surface, options, start, rows, progress)
    return make_fit(surface, asked, options, run)


def starting_point(surface: CostSurface, asked: Options) -> list[float]:
    """The first θ, in the descent's units. A user who names a scale gives θ in its units."""
    raw = surface.reduced.raw
    if asked.start is None and asked.rate is None:
        return hyperparameters.choose_start(surface.reduced)
    if asked.start is None:
        return [0.0] * term_count(raw)
    if asked.scale is None:  # the user knows of no scale, and so means the data's units
        return theta_for(surface, Hypothesis(raw, asked.start))
    return zero_dropped_terms(surface, asked.start)


def make_fit(surface: CostSurface, asked: Options, options: Options, run: Run) -> Fit:
    """The Fit for the end of a run."""
    end = run.path[-1].theta
    hypothesis = hypothesis_at(surface, end)
    return Fit(
        surface=surface,
        asked=asked,
        options=options,
        path=run.path,
        status=run.status,
        hypothesis=hypothesis,
        theta=in_data_units(surface, hypothesis),
        cost=cost_at(surface, asked.convention, end),
        r_squared=r_squared(2 * objective(surface, end), total_sum_of_squares(surface.reduced)),
        dependent=surface.dropped,
    )


def solve_directly(reduced: ReducedTable, asked: Options) -> Fit:
    """The Fit at the optimum, which the reduction has already found."""
    surface = make_surface(reduced, asked.scale or "none")
    best = optimum(reduced)
    return Fit(
        surface=surface,
        asked=asked,
        options=asked,
        path=[Checkpoint(0, theta_for(surface, best))],
        status="converged",
        hypothesis=best,
        theta=in_data_units(surface, best),
        cost=minimum_E(reduced) * asked.convention.factor(asked.m),
        r_squared=r_squared(2 * minimum_E(reduced), total_sum_of_squares(reduced)),
        dependent=reduced.factors.dependent,
    )


def solve_exactly(table: Table, raw: Terms, asked: Options, progress: Progress) -> Fit:
    """The same in fractions. θ, the cost and R² all come from the exact factors."""
    check_exact_size(raw, asked.m)
    features, y = table.fractions()
    check_exact_digits(raw, features)
    terms = raw._replace(number=exact)
    _sums, factors, theta = exact_solution(terms, features, y)
    best = Hypothesis(terms, theta)
    y_mean = sum(y) / Fraction(len(y))
    rounded = solve_directly(reduce_table(table, raw, progress), asked)  # whose surface is drawn
    return rounded._replace(
        path=[Checkpoint(0, theta_for(rounded.surface, best))],
        hypothesis=best,
        theta=theta,
        cost=float(factors.residual / 2 * asked.convention.factor(asked.m)),
        r_squared=r_squared(factors.residual, sum((value - y_mean) ** 2 for value in y)),
        dependent=factors.dependent,
    )


def in_data_units(surface: CostSurface, hypothesis: Hypothesis) -> list[float]:
    """The θ of a curve, for features that are not scaled."""
    try:
        return [float(theta_j) for theta_j in rescaled_theta(hypothesis, surface.reduced.raw)]
    except OverflowError:
        raise ValueError(_("θ is too large in the data's units: change the units")) from None


def cost_at(surface: CostSurface, convention: Convention, theta: Vector) -> float:
    """The cost on the whole table, at a θ in the surface's units."""
    m = len(surface.reduced.table.y)
    return objective(surface, theta) * float(convention.factor(m))


def r_squared(unexplained: Number, to_explain: Number) -> float | None:
    """R² = 1 − Σ (h(x) − y)² / Σ (y − mean)². None if y is constant.

    >>> r_squared(1, 4)
    0.75
    """
    if to_explain == 0:
        return None
    return float(max(1 - unexplained / to_explain, -1e300))  # never −∞, which JSON cannot hold


def max_rate(surface: CostSurface, options: Options) -> float | None:
    """The rate below which batch descent is stable. None for the other methods."""
    if options.method != "batch":
        return None
    return stable_limit(surface.eigenvalues.largest * options.convention.factor(options.m))


def history(fit: Fit) -> list[Snapshot]:
    """θ and the cost at each checkpoint."""
    snapshots = []
    for step, point in fit.path:
        theta = in_data_units(fit.surface, hypothesis_at(fit.surface, point))
        cost = cost_at(fit.surface, fit.asked.convention, point)
        snapshots.append(Snapshot(step, theta, cost))
    return snapshots


def minimum_cost(fit: Fit) -> float:
    """The cost at the optimum."""
    if fit.asked.method == "normal":
        return fit.cost
    return minimum_E(fit.surface.reduced) * fit.asked.convention.factor(fit.asked.m)


def cost_rounding_error(fit: Fit) -> float:
    """The cost that rounding alone could leave, where a fit is perfect."""
    if is_exact(fit.theta):
        return 0.0
    reduced = fit.surface.reduced
    gap = (
        Y_SPREAD_ROUNDOFF * total_sum_of_squares(reduced) ** 0.5 + Y_NORM_ROUNDOFF * reduced.y_norm
    )
    return gap**2 * fit.asked.convention.factor(fit.asked.m)
