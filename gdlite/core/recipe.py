"""Choosing the scaling and the learning rate, when the user gives no rate.

Along an eigenvector of the Hessian with the eigenvalue λ, an update shrinks the error by 1 − η·λ.
The largest λ keeps η small, and the smallest then sets the pace. The number of updates grows with

    the condition number = largest eigenvalue / smallest eigenvalue

The recipe: standardise; whiten if the condition number is still high; take a rate that suits both
eigenvalues; and for stochastic and mini-batch descent, let it decay so that the jitter dies down.
"""

from __future__ import annotations

import math

from gdlite.core.batches import batch_sizes
from gdlite.core.condensing import Condensed
from gdlite.core.conventions import CONVENTIONS
from gdlite.core.eigenvalues import RESOLUTION
from gdlite.core.features import term_count
from gdlite.core.options import Options
from gdlite.core.stability import eigenvalue_bound, safe_rate
from gdlite.core.stopping import noisy_tolerance, patience
from gdlite.core.surface import Surface, gap, make_surface, table_rows
from gdlite.formulas import Matrix, Vector
from gdlite.numerals import tidy

BATCH_CONDITION = 1000  # above this, batch descent would need tens of thousands of updates
NOISY_CONDITION = 10  # the noisy methods bear less, as their rate must also decay
UPDATES_PER_CONDITION = 40  # batch descent needs at most so many for each unit of the number
RATE_DIVISOR = 150  # the start's error should be gone when decay has divided the rate by this
FAR_Y = 10  # y is far from 0 if its mean is so many deviations away
VERY_FAR_Y = 1e4  # then the rounding of θ₀ would blur any θⱼ that is tied to it


def eigenvalue_range(surface: Surface) -> tuple[float, float]:
    """The Hessian's smallest and largest eigenvalue, both above 0 so that they can divide."""
    smallest, largest = surface.eigenvalues
    largest = largest or 1.0  # on a flat cost, any rate will do
    return max(smallest, RESOLUTION * largest), largest


def would_crawl(surface: Surface, options: Options) -> bool:
    """Whether the condition number is more than this method can bear."""
    if options.noisy:
        max_condition = float(NOISY_CONDITION)
    else:
        updates = patience(options, term_count(surface.terms))
        max_condition = min(BATCH_CONDITION, updates / UPDATES_PER_CONDITION)
    smallest, largest = eigenvalue_range(surface)
    return largest / smallest > max_condition


def hides_columns(surface: Surface) -> bool:
    """Whether a column was dropped that a run with a typed rate would use.

    No flags could then repeat this run. They can under whitening, which always drops such columns.
    """
    if not surface.dropped or surface.scale == "whiten":
        return False
    untouched = make_surface(surface.condensed, surface.scale)
    return untouched.few_rows != surface.few_rows


def choose_surface(condensed: Condensed, options: Options) -> Surface:
    """Use the user's scale. Failing that, standardise, and whiten where that is not enough."""
    if options.scale is not None:
        return make_surface(condensed, options.scale, drop_dependent=True)
    surface = make_surface(condensed, "standard", drop_dependent=True)
    # z² has a mean above 0, which ties its θⱼ to θ₀. Whitening unties them.
    tied_to_huge_intercept = condensed.raw.degree > 1 and is_far(condensed, VERY_FAR_Y)
    if would_crawl(surface, options) or hides_columns(surface) or tied_to_huge_intercept:
        return make_surface(condensed, "whiten")
    return surface


def is_far(condensed: Condensed, deviations: float) -> bool:
    """Whether the intercept has to cover so many of y's deviations to reach its mean."""
    return condensed.raw.intercept and abs(condensed.y_mean) > deviations * condensed.y_deviation


def choose_start(condensed: Condensed) -> list[float]:
    """Zeros; but θ₀ starts at y's mean if that is far off."""
    start = [0.0] * term_count(condensed.raw)
    if is_far(condensed, FAR_Y):
        start[0] = condensed.y_mean
    return start


def choose_batch_rate(surface: Surface, options: Options) -> Options:
    """The options, with a rate for updates that see every row."""
    smallest, largest = eigenvalue_range(surface)
    # 2 / (smallest + largest) is the fastest rate. 1.8 leaves room to round it to two digits.
    fastest = 1.8 / (smallest + largest)
    half_way = 0.5 / smallest  # no further in one update, so that a reader can watch the path
    eta = min(fastest, half_way)
    return options._replace(rate=tidy(eta / options.convention.factor(options.m)))


def choose_noisy_rate(surface: Surface, options: Options, start: Vector, X: Matrix) -> Options:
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
    tolerances_away = gap(surface, start) / noisy_tolerance(surface.condensed)
    p = max(1.5, math.log(1 + tolerances_away, RATE_DIVISOR))
    return options._replace(rate=rate, decay=tidy(eta * smallest / p))


def choose_rate(surface: Surface, options: Options, start: Vector, X: Matrix) -> Options:
    """The options, with a rate that works."""
    sees_every_row = batch_sizes(options) == [options.m]
    if sees_every_row:
        return choose_batch_rate(surface, options)
    return choose_noisy_rate(surface, options, start, X)


def suggest(surface: Surface, asked: Options) -> Options:
    """Options that work, for a user whose own rate failed. The scale changes only if it must."""
    asked = asked._replace(decay=None)
    if asked.noisy:
        return asked._replace(rate=tidy(safe_rate(table_rows(surface).X, asked) / 2))
    smallest, largest = eigenvalue_range(surface)
    if UPDATES_PER_CONDITION * largest > smallest * patience(asked, term_count(surface.terms)):
        surface = choose_surface(surface.condensed, asked._replace(scale=None))
        asked = asked._replace(scale=surface.scale)
    return choose_batch_rate(surface, asked)
