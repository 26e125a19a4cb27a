"""Choosing the scaling and the learning rate, when the user gives no rate.

Along an eigenvector of the Hessian with the eigenvalue λ, an update shrinks the error by 1 − η·λ.
The largest λ keeps η small, and the smallest then sets the pace. The number of updates grows with

    the condition number = largest eigenvalue / smallest eigenvalue

In order: standardise; whiten if the condition number is still high; take a rate that suits both
eigenvalues; and for stochastic and mini-batch descent, let it decay so that the jitter dies down.
"""

from __future__ import annotations

import math

from gdlite.common.numerals import tidy
from gdlite.fitting.batches import batch_sizes
from gdlite.fitting.conventions import CONVENTIONS
from gdlite.fitting.eigenvalues import EIGENVALUE_TOLERANCE
from gdlite.fitting.features import term_count
from gdlite.fitting.options import Options
from gdlite.fitting.reduction import ReducedTable
from gdlite.fitting.stability import eigenvalue_bound, safe_rate
from gdlite.fitting.stopping import stochastic_tolerance, update_budget
from gdlite.fitting.surface import CostSurface, distance_to_optimum, make_surface, table_rows
from gdlite.formulas import Matrix, Vector

BATCH_CONDITION = 1000  # above this, batch descent would need tens of thousands of updates
STOCHASTIC_CONDITION = 10  # lower for the other two methods, whose rate must also decay
UPDATES_PER_CONDITION = 40  # batch descent needs at most this many times the condition number
TOTAL_DECAY = 150  # decay is chosen to remove the initial error before the rate falls 150-fold
LARGE_MEAN = 10  # standard deviations of y, from 0 to its mean
HUGE_MEAN = 1e4  # |mean| / σ of y above which rounding in θ₀ spoils the θⱼ correlated with it


def eigenvalue_range(surface: CostSurface) -> tuple[float, float]:
    """The Hessian's smallest and largest eigenvalue, both above 0 so that they can divide."""
    smallest, largest = surface.eigenvalues
    largest = largest or 1.0  # on a flat cost, any rate will do
    return max(smallest, EIGENVALUE_TOLERANCE * largest), largest


def is_ill_conditioned(surface: CostSurface, options: Options) -> bool:
    """Whether the condition number is too high for this method."""
    if options.is_stochastic:
        max_condition = float(STOCHASTIC_CONDITION)
    else:
        updates = update_budget(options, term_count(surface.terms))
        max_condition = min(BATCH_CONDITION, updates / UPDATES_PER_CONDITION)
    smallest, largest = eigenvalue_range(surface)
    return largest / smallest > max_condition


def drops_nonzero_columns(surface: CostSurface) -> bool:
    """Whether a column was dropped that a run with a typed rate would use.

    No flags could then repeat this run. They can under whitening, which always drops such columns.
    """
    if not surface.dropped or surface.scale == "whiten":
        return False
    untouched = make_surface(surface.reduced, surface.scale)
    return untouched.reduced_rows != surface.reduced_rows


def choose_surface(reduced: ReducedTable, options: Options) -> CostSurface:
    """Use the user's scale. Failing that, standardise, and whiten where that is not enough."""
    if options.scale is not None:
        return make_surface(reduced, options.scale, drop_dependent=True)
    surface = make_surface(reduced, "standard", drop_dependent=True)
    # z² has a mean above 0, which ties its θⱼ to θ₀. Whitening unties them.
    tied_to_huge_intercept = reduced.raw.degree > 1 and has_large_mean(reduced, HUGE_MEAN)
    if (
        is_ill_conditioned(surface, options)
        or drops_nonzero_columns(surface)
        or tied_to_huge_intercept
    ):
        return make_surface(reduced, "whiten")
    return surface


def has_large_mean(reduced: ReducedTable, deviations: float) -> bool:
    """Whether there is an intercept, and y's mean is over `deviations` times its σ from 0."""
    return reduced.raw.intercept and abs(reduced.y_mean) > deviations * reduced.y_deviation


def choose_start(reduced: ReducedTable) -> list[float]:
    """Zeros; but θ₀ starts at y's mean if that is far off."""
    start = [0.0] * term_count(reduced.raw)
    if has_large_mean(reduced, LARGE_MEAN):
        start[0] = reduced.y_mean
    return start


def choose_batch_rate(surface: CostSurface, options: Options) -> Options:
    """The options, with a rate for updates that see every row."""
    smallest, largest = eigenvalue_range(surface)
    # 2 / (smallest + largest) is the fastest rate. 1.8 leaves room to round it to two digits.
    fastest = 1.8 / (smallest + largest)
    half_way = 0.5 / smallest  # no further in one update, so that a reader can watch the path
    eta = min(fastest, half_way)
    return options._replace(rate=tidy(eta / options.convention.factor(options.m)))


def choose_stochastic_rate(
    surface: CostSurface, options: Options, start: Vector, X: Matrix
) -> Options:
    """The options, with a rate that is safe for every batch and a decay that calms the jitter."""
    if options.convention.takes_mean and len(batch_sizes(options)) > 1:
        # A mean would give the rows of the short last batch more weight. A sum does not.
        options = options._replace(convention=CONVENTIONS["E"])
    smallest, largest = eigenvalue_range(surface)
    no_overshoot = 1 / min(eigenvalue_bound(X, options.batch_size), largest)
    # An epoch shrinks the error by about exp(−η·smallest). Past exp(−6), more η adds only jitter.
    eta = min(no_overshoot, 6 / smallest)
    rate = tidy(eta / options.convention.factor(options.batch_size))
    if options.decay is not None:
        return options._replace(rate=rate)
    # With decay = η·smallest / p, dividing the rate by d divides the start's error by dᵖ.
    # A low p calms the jitter soonest, and 1.5 is enough unless the start is very far away.
    tolerances_away = distance_to_optimum(surface, start) / stochastic_tolerance(surface.reduced)
    p = max(1.5, math.log(1 + tolerances_away, TOTAL_DECAY))
    return options._replace(rate=rate, decay=tidy(eta * smallest / p))


def choose_rate(surface: CostSurface, options: Options, start: Vector, X: Matrix) -> Options:
    """The options, with a rate that works."""
    sees_every_row = batch_sizes(options) == [options.m]
    if sees_every_row:
        return choose_batch_rate(surface, options)
    return choose_stochastic_rate(surface, options, start, X)


def suggested_options(surface: CostSurface, asked: Options) -> Options:
    """Options that work, for a user whose own rate failed. The scale changes only if it must."""
    asked = asked._replace(decay=None)
    if asked.is_stochastic:
        return asked._replace(rate=tidy(safe_rate(table_rows(surface).X, asked) / 2))
    smallest, largest = eigenvalue_range(surface)
    if UPDATES_PER_CONDITION * largest > smallest * update_budget(asked, term_count(surface.terms)):
        surface = choose_surface(surface.reduced, asked._replace(scale=None))
        asked = asked._replace(scale=surface.scale)
    return choose_batch_rate(surface, asked)
