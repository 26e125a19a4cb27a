"""From a table to θ: all of core, in order.

1. Condense the table.
2. Put it in the units of a scale, which the user or the recipe chooses.
3. Descend, at a rate that the user or the recipe chooses, until there is a reason to end.
4. Rewrite the last θ in the data's own units.

A Fit has its θ, status and cost when it is made. The functions at the end work out the rest.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from gdlite.core import recipe
from gdlite.core.condensing import Condensed, Progress, condense, lowest_E, optimum, variation
from gdlite.core.conventions import Convention
from gdlite.core.exact import check_exact_digits, check_exact_size, exact_solution
from gdlite.core.features import Hypothesis, Terms, term_count
from gdlite.core.options import Options
from gdlite.core.rescaling import rewrite
from gdlite.core.stability import stable_limit
from gdlite.core.stopping import Checkpoint, Run, run_descent
from gdlite.core.surface import (
    Surface,
    height,
    hypothesis_at,
    locate,
    make_surface,
    table_rows,
    without_dropped,
)
from gdlite.formulas import Vector
from gdlite.language import _
from gdlite.numerals import Number, is_exact
from gdlite.tables.table import Table
from gdlite.typed import exact

USUAL_EPOCHS = 100  # for a noisy method at the user's rate, which may never converge
# What rounding leaves in the predictions: a share of y's spread, and a smaller one of its size.
SPREAD_NOISE = 1e-13
SIZE_NOISE = 1e-15


class Fit(NamedTuple):
    """A finished fit."""

    surface: Surface
    asked: Options  # as the user gave them
    options: Options  # as they were run, with whatever the recipe chose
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
        return self.surface.condensed.table

    @property
    def steps(self) -> int:
        """The number of updates made."""
        return self.path[-1].step

    @property
    def failed(self) -> bool:
        """Whether its θ is of no use."""
        return self.status in ("diverged", "too-slow")


class Snapshot(NamedTuple):
    """θ in the data's units, and its cost, after so many updates."""

    step: int
    theta: list[float]
    cost: float


def fit_table(table: Table, raw: Terms, asked: Options, progress: Progress) -> Fit:
    """Fit by descent, or by the normal equation if that is the method."""
    condensed = condense(table, raw, progress)
    if asked.method == "normal":
        return solve_directly(condensed, asked)

    if asked.rate is None:
        surface = recipe.choose_surface(condensed, asked)
    else:
        surface = make_surface(condensed, asked.scale or "none")
    start = starting_point(surface, asked)
    rows = table_rows(surface) if asked.noisy else surface.few_rows

    options = asked
    if asked.rate is None:
        options = recipe.choose_rate(surface, asked, start, rows.X)
    elif asked.noisy and asked.steps is None:
        options = asked._replace(steps=USUAL_EPOCHS * asked.updates_per_epoch)
    run = run_descent(surface, options, start, rows, progress)
    return finish(surface, asked, options, run)


def starting_point(surface: Surface, asked: Options) -> list[float]:
    """The first θ, in the descent's units. A user who names a scale gives θ in its units."""
    raw = surface.condensed.raw
    if asked.start is None and asked.rate is None:
        return recipe.choose_start(surface.condensed)
    if asked.start is None:
        return [0.0] * term_count(raw)
    if asked.scale is None:  # the user knows of no scale, and so means the data's units
        return locate(surface, Hypothesis(raw, asked.start))
    return without_dropped(surface, asked.start)


def finish(surface: Surface, asked: Options, options: Options, run: Run) -> Fit:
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
        r_squared=r_squared(2 * height(surface, end), variation(surface.condensed)),
        dependent=surface.dropped,
    )


def solve_directly(condensed: Condensed, asked: Options) -> Fit:
    """The Fit at the optimum, which condensing has already found."""
    surface = make_surface(condensed, asked.scale or "none")
    best = optimum(condensed)
    return Fit(
        surface=surface,
        asked=asked,
        options=asked,
        path=[Checkpoint(0, locate(surface, best))],
        status="converged",
        hypothesis=best,
        theta=in_data_units(surface, best),
        cost=lowest_E(condensed) * asked.convention.factor(asked.m),
        r_squared=r_squared(2 * lowest_E(condensed), variation(condensed)),
        dependent=condensed.triangle.dependent,
    )


def solve_exactly(table: Table, raw: Terms, asked: Options, progress: Progress) -> Fit:
    """The same in fractions. θ, the cost and R² all come from the exact triangle."""
    check_exact_size(raw, asked.m)
    features, y = table.fractions()
    check_exact_digits(raw, features)
    terms = raw._replace(number=exact)
    _sums, triangle, theta = exact_solution(terms, features, y)
    best = Hypothesis(terms, theta)
    y_mean = sum(y) / Fraction(len(y))
    rounded = solve_directly(condense(table, raw, progress), asked)  # whose surface is drawn
    return rounded._replace(
        path=[Checkpoint(0, locate(rounded.surface, best))],
        hypothesis=best,
        theta=theta,
        cost=float(triangle.residual / 2 * asked.convention.factor(asked.m)),
        r_squared=r_squared(triangle.residual, sum((value - y_mean) ** 2 for value in y)),
        dependent=triangle.dependent,
    )


def in_data_units(surface: Surface, hypothesis: Hypothesis) -> list[float]:
    """The θ of a curve, for features that are not scaled."""
    try:
        return [float(theta_j) for theta_j in rewrite(hypothesis, surface.condensed.raw)]
    except OverflowError:
        raise ValueError(_("θ is too large in the data's units: change the units")) from None


def cost_at(surface: Surface, convention: Convention, theta: Vector) -> float:
    """The cost on the whole table, at a point of the surface."""
    m = len(surface.condensed.table.y)
    return height(surface, theta) * float(convention.factor(m))


def r_squared(unexplained: Number, to_explain: Number) -> float | None:
    """R² = 1 − Σ (h(x) − y)² / Σ (y − mean)². None if y is constant.

    >>> r_squared(1, 4)
    0.75
    """
    if to_explain == 0:
        return None
    return float(max(1 - unexplained / to_explain, -1e300))  # never −∞, which JSON cannot hold


def max_rate(surface: Surface, options: Options) -> float | None:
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


def lowest_cost(fit: Fit) -> float:
    """The cost at the optimum."""
    if fit.asked.method == "normal":
        return fit.cost
    return lowest_E(fit.surface.condensed) * fit.asked.convention.factor(fit.asked.m)


def cost_noise(fit: Fit) -> float:
    """The cost that rounding alone could leave, where a fit is perfect."""
    if is_exact(fit.theta):
        return 0.0
    condensed = fit.surface.condensed
    gap = SPREAD_NOISE * variation(condensed) ** 0.5 + SIZE_NOISE * condensed.y_length
    return gap**2 * fit.asked.convention.factor(fit.asked.m)
